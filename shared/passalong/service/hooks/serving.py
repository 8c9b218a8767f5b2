"""One run of a hook: a client's payload in, its reply out, within a deadline and whatever goes wrong."""

import json
import threading
import time
from contextlib import ExitStack, suppress
from contextvars import copy_context
from weakref import WeakValueDictionary

from passalong.clients.kit.hooks import NO_CLIENT
from passalong.clients.registry import client_named, hook_events, real_sender
from passalong.core import clock, requester, trace
from passalong.core.connections import connections
from passalong.core.errors import BadInput
from passalong.core.events import ChatStarted, Event, PromptSubmitted, ToolCalled, TurnEnded
from passalong.core.home import Home
from passalong.relay import Message
from passalong.relay.hook import PAYLOAD_LIMIT
from passalong.service import background
from passalong.service.hooks import events
from passalong.service.hooks.answer import Answer

# Counted from the relay's start. Clients give up on us after 10 seconds. A tool call may wait for a cold model.
_DEADLINE, _TOOL_DEADLINE = 7, 30
_LATE = "The hook ran out of time."
_ORDER_SECONDS, _FINISH_SECONDS, _PULSE_SECONDS = 1, 2, 0.5

_chat_locks: WeakValueDictionary[tuple[str, str], threading.Semaphore] = WeakValueDictionary()


def answer(home: Home, request: Message) -> Message:
    """The reply to a hook's request, with what has been found out by the deadline."""
    run = _Run(home, request)
    try:
        run.read()
    except Exception as error:
        run.failure = trace.describe(error)
    else:
        run.start()
    return {"output": run.output(), "finish": run.finish}


class _Run:
    """The work is done on a thread of its own, so that one that hangs cannot hold back the reply."""

    def __init__(self, home: Home, request: Message) -> None:
        self._home, self._request = home, request
        self._client, self._payload, self._events = NO_CLIENT, dict[str, object](), list[Event]()
        self._answer, self.failure = Answer(), ""
        self._answered, self._replied, self._delivered = threading.Event(), threading.Event(), False
        self._thread = threading.Thread(target=copy_context().run, args=(self._work,), daemon=True)

    def read(self) -> None:
        """Find the client and its events."""
        self._client = named = client_named(self._request["client"])
        self._payload = _payload(self._request["payload"])
        self._client = real_sender(named, self._payload, requester.variables())
        doubled = self._client is not named and self._client.doubles_borrowed_hooks
        # A connected client's own hook is answering the same event.
        if not (doubled and self._client.name in connections(self._home)):
            self._events = hook_events(self._client, self._payload, requester.variables())

    def start(self) -> None:
        """Handle the events, and wait for the answer until the deadline."""
        if not self._events:
            return
        self._thread.start()
        deadline = self._request["time"] + (_TOOL_DEADLINE if self._calls_tool() else _DEADLINE)
        while not self._answered.wait(min(_PULSE_SECONDS, deadline - time.time())):
            if time.time() >= deadline:
                self.failure = _LATE
                return
            # A relay that hears nothing takes the service for stalled, and does the work a second time.
            with suppress(KeyError, OSError):
                self._request["ask_for_time"]()

    def output(self) -> bytes:
        """What the client reads."""
        if self.failure:
            self._report(self.failure)
        reply = self._answer.reply(self._client)
        lines = (*self._client.lines_before(reply), self._client.render(self._payload, reply))
        return "".join(json.dumps(line) + "\n" for line in lines).encode()

    def finish(self, delivered: bool) -> None:
        """Record what the chat was handed and told, now that it is known whether the reply arrived."""
        self._delivered = delivered and self.failure != _LATE
        self._replied.set()
        if self._thread.is_alive() and self.failure != _LATE:
            self._thread.join(_FINISH_SECONDS)
        # A service would inherit whatever made this process fail, such as a sandbox.
        if self._events and not self.failure and not background.is_warm(self._home):
            background.wake(self._home)

    def _work(self) -> None:
        origin = self._events[0].origin
        with ExitStack() as cleanup:
            # A chat's events take turns, and the next one sees what this one handed over.
            turn = _chat_locks.setdefault((origin.agent, origin.chat), threading.Semaphore())
            if turn.acquire(timeout=_ORDER_SECONDS):
                cleanup.callback(turn.release)
            delivery = events.Delivery(self._request["id"], clock.stamp(self._request["time"]), cleanup)
            try:
                events.handle(self._home, self._client, self._events, delivery, self._answer)
            except Exception as error:
                self.failure = trace.describe(error)
            self._answered.set()
            if self._replied.wait(_TOOL_DEADLINE) and self._delivered:
                try:
                    self._answer.record_delivery()
                except Exception as error:
                    trace.note_failure(self._home, self._client.name, trace.describe(error))

    def _report(self, cause: str) -> None:
        # Only these events can show the user a line, so only they use up a chat's one warning.
        seen = [e for e in self._events if isinstance(e, ChatStarted | PromptSubmitted | TurnEnded)]
        seen = [e for e in seen if not e.origin.one_way]
        chat = seen[0].origin.chat if seen else None if self._events else ""
        if trace.note_failure(self._home, self._client.name or "hook", cause, chat):
            self._answer.notices.append(f"Memory is not working. {cause} `passalong doctor` says more.")
        if self._calls_tool():
            self._answer.context, self._answer.failed = [cause], True

    def _calls_tool(self) -> bool:
        return any(isinstance(event, ToolCalled) for event in self._events)


def _payload(content: bytes | None) -> dict[str, object]:
    if content is None:
        raise BadInput(_LATE)
    if len(content) > PAYLOAD_LIMIT:
        raise BadInput(f"The client sent more than {PAYLOAD_LIMIT >> 20} MB.")
    try:
        payload = json.loads(content.decode(json.detect_encoding(content), "replace"))
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise BadInput("The client sent something other than a JSON object.")
    return payload
