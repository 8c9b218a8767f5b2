"""The hook's one boundary: whatever happens, the client gets a valid reply, in time, and exit status 0."""

from __future__ import annotations

import _thread
import json
import os
import sys
import time

from passalong.clients.base import Client
from passalong.clients.registry import client_named, real_sender
from passalong.core import trace
from passalong.core.connections import connections
from passalong.core.errors import BadInput
from passalong.core.events import ChatStarted, Event, PromptSubmitted, ToolCalled, TurnEnded
from passalong.core.home import Home
from passalong.service.hooks.answer import Answer

PAYLOAD_LIMIT = 64 * 1024 * 1024
# Clients give up on us after 10 seconds. A tool call may wait for a cold model.
_DEADLINE, _TOOL_DEADLINE = 6, 30


class _Call:
    """What is known so far of one run of the hook, from which either thread can answer."""

    def __init__(self) -> None:
        self.home = Home.find()
        self.client = Client()
        self.payload: dict[str, object] = {}
        self.events: list[Event] = []
        self.answer = Answer()
        self._answering = _thread.allocate_lock()

    def serve(self, arguments: list[str]) -> None:
        self.client = named = client_named(arguments[0] if arguments else "")
        self.payload = _payload()
        self.client = real_sender(named, self.payload, os.environ)
        doubled = self.client is not named and self.client.doubles_borrowed_hooks
        if doubled and self.client.name in connections(self.home):
            return  # Its own hook is answering the same event.
        self.events = self.client.events(self.payload, os.environ)
        if self.events:
            from passalong.service.hooks.events import handle

            handle(self.home, self.client, self.events, self.answer)

    def watch(self) -> None:
        time.sleep(_DEADLINE)
        if self._calls_tool():
            time.sleep(_TOOL_DEADLINE - _DEADLINE)
        self.finish("The hook ran out of time.")

    def finish(self, failure: str = "") -> None:
        self._answering.acquire()  # Never released: the second thread to come waits for the exit.
        try:
            if failure:
                self._report(failure)
            reply = self.answer.reply(self.client)
            for line in (*self.client.lines_before(reply), self.client.render(self.payload, reply)):
                sys.stdout.write(json.dumps(line) + "\n")
            sys.stdout.flush()
        finally:
            # Closing the store would checkpoint its log, which is the worker's job and costs an fsync.
            os._exit(0)

    def _report(self, cause: str) -> None:
        # Only these events can show the user a line, so only they use up a chat's one warning.
        seen = [e for e in self.events if isinstance(e, ChatStarted | PromptSubmitted | TurnEnded)]
        chat = seen[0].origin.chat if seen else None if self.events else ""
        if trace.note_failure(self.home, self.client.name or "hook", cause, chat):
            self.answer.notices.append(f"Memory is not working. {cause} `passalong doctor` says more.")
        if self._calls_tool():
            self.answer.context, self.answer.failed = [cause], True

    def _calls_tool(self) -> bool:
        return any(isinstance(event, ToolCalled) for event in self.events)


def run(arguments: list[str]) -> None:
    """Answer the payload on standard input for the client named in `arguments`, and exit."""
    call = _Call()
    _thread.start_new_thread(call.watch, ())
    try:
        call.serve(arguments)
    except BaseException as error:
        call.finish(trace.describe(error))
    call.finish()


def _payload() -> dict[str, object]:
    content = sys.stdin.buffer.read(PAYLOAD_LIMIT + 1)
    if len(content) > PAYLOAD_LIMIT:
        raise BadInput(f"The client sent more than {PAYLOAD_LIMIT >> 20} MB.")
    try:
        payload = json.loads(content.decode(json.detect_encoding(content), "replace"))
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise BadInput("The client sent something other than a JSON object.")
    return payload
