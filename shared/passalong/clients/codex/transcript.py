"""Codex's rollouts, in every format that users' folders hold.

Today's have `item_completed` events. Before those, a prompt was a `user_message` event, and before that only a
message with the user's role, which Codex also gives to text of its own.
"""

from collections.abc import Iterator
from dataclasses import replace

from passalong.clients.codex import ABOUT
from passalong.clients.codex.calls import Calls, item_steps
from passalong.clients.codex.hooks import is_exec
from passalong.clients.codex.rewinds import rewound
from passalong.clients.kit.fields import at, content, items, mapping, text
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import Transcript, parse_row
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn
from passalong.core.turn import ANSWER, READ

Row = dict[str, object]

_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_BOOKKEEPING = ("session_meta", "turn_context", "compacted", "token_usage_record", "world_state")
_ROWS = ("event_msg", "response_item", "message", "reasoning", *_BOOKKEEPING, *_CALLS)
_NOT_TYPED = ("# AGENTS.md instructions", "Another language model started", "You were originally given instructions")


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on. A subagent's rollout has none: nobody typed its task."""
    first = transcript.first_row()
    header = mapping(first, "payload") or first
    if text(header, "parent_thread_id") or at(header, "source", "subagent"):
        return
    rollout = _Rollout(transcript, header)
    for row in transcript.rows():
        yield from rollout.read(row)
    yield from rollout.end()


class _Rollout:
    """Gathers one rollout's rows into turns."""

    def __init__(self, transcript: Transcript, header: Row) -> None:
        self._transcript, self._header = transcript, header
        self._reader, self._calls = TurnReader(transcript), Calls()
        self._origin = Origin(
            ABOUT.name,
            chat=text(header, "id") or transcript.path.rpartition(".jsonl")[0][-36:],
            folder=text(header, "cwd"),
            version=text(header, "cli_version"),
            parent=text(header, "forked_from_id"),
        )
        self._has_events = self._has_items = False
        # A message with the user's role, which counts only if no event repeats it.
        self._held: tuple[str, object] | None = None
        self._unanswered: str | None = None

    def read(self, row: Row) -> list[RecordedTurn]:
        """Take in a row, and give the turns that it ends."""
        payload, when = mapping(row, "payload") or row, row.get("timestamp") or self._header.get("timestamp")
        kind = text(payload, "type")
        if text(row, "type") == "turn_context":
            self._origin = replace(self._origin, folder=text(payload, "cwd") or self._origin.folder)
        elif text(row, "type") == "event_msg":
            return self._event(kind, payload, when)
        elif kind == "agent_message" or content(payload, "content").startswith("<subagent_notification>"):
            for step in read_steps("subagent", content(payload, "content"), text(payload, "id") or str(when)):
                self._reader.add(step)
        elif kind == "message" and text(payload, "role") == "user":
            return self._user_role(payload, when)
        elif kind in _CALLS or kind.endswith("_call_output") or text(payload, "role") == "assistant":
            ended = self._release()
            self._response(kind, payload)
            return ended
        elif text(row, "type") not in _ROWS and row != self._header and "record_type" not in row:
            self._transcript.skipped += 1
        return []

    def end(self) -> list[RecordedTurn]:
        """Give the turn that is still open."""
        return [*self._release(), *self._reader.close()]

    def _event(self, kind: str, event: Row, when: object) -> list[RecordedTurn]:
        item, turn = mapping(event, "item") if kind == "item_completed" else {}, text(event, "turn_id")
        kind = text(item, "type") or kind
        if kind in ("UserMessage", "user_message"):
            self._has_events, self._has_items, self._held = True, self._has_items or bool(item), None
            prompt = content(item, "content") or text(event, "message")
            typed = text(event, "kind") in ("", "plain") and prompt != self._unanswered
            return self._begin(prompt, when, turn) if typed else []
        if kind not in (
            "AgentMessage",
            "agent_message",
            "CommandExecution",
            "FileChange",
            "task_complete",
            "turn_aborted",
        ):
            return []
        ended, self._unanswered = self._release(), None
        if kind in ("AgentMessage", "agent_message"):
            self._reader.reply = content(item, "content") or text(event, "message")
            self._reader.remark(self._reader.reply)
        elif item:
            ended += self._begin("", when, turn) if self._reader.turn_id is None else []
            for step in item_steps(item):
                self._reader.add(step)
        else:
            self._reader.reply, self._reader.finished = text(event, "last_agent_message") or self._reader.reply, True
            if kind == "turn_aborted" or event.get("error"):
                self._reader.cut_off(str(event.get("error") or ""))
            ended += self._reader.close()
        return ended

    def _user_role(self, message: Row, when: object) -> list[RecordedTurn]:
        parts = [text(block, "text") for block in items(message, "content")] or [text(message, "content")]
        for part in parts:
            if part.startswith("<environment_context>") and not self._origin.folder:
                self._origin = replace(self._origin, folder=part.partition("<cwd>")[2].partition("</cwd>")[0])
        typed = "\n".join(part for part in parts if part and not _is_inserted(part.lstrip()))
        if not typed or self._has_events or "internal_chat_message_metadata_passthrough" in message:
            return []
        ended, self._held = self._release(), (typed, when)
        return ended

    def _response(self, kind: str, response: Row) -> None:
        self._unanswered = None
        if kind in _CALLS:
            self._calls.begin(response)
            self._reader.note_call(text(response, "name"), parse_row(text(response, "arguments")))
        elif kind != "message":
            for step in self._calls.finish(response):
                if step.kind in (ANSWER, READ) or not self._has_items:
                    self._reader.add(step)
        elif not self._has_items:
            self._reader.reply = content(response, "content")
            self._reader.remark(self._reader.reply)

    def _release(self) -> list[RecordedTurn]:
        held, self._held = self._held, None
        return self._begin(*held, "") if held else []

    def _begin(self, prompt: str, when: object, turn: str) -> list[RecordedTurn]:
        self._unanswered = prompt
        branch, remote = text(self._header, "git", "branch"), text(self._header, "git", "repository_url")
        transcript = self._transcript
        origin = replace(self._origin, turn=turn, headless=is_exec(self._header, transcript.path, transcript.start))
        taken_back = rewound(transcript, origin.chat) if self._has_events else ()
        return self._reader.begin(origin, prompt, when, branch, remote, taken_back)


def _is_inserted(part: str) -> bool:
    return part.startswith(_NOT_TYPED) or (part.startswith("<") and not part.lower().startswith("<private"))
