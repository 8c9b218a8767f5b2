"""Codex. Its tool hooks never say whether a command passed, so steps come from the transcript."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping

from passalong.clients.kit import hook_format, launch
from passalong.clients.kit.fields import mapping, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.transcript import Transcript
from passalong.core.events import Event, Origin, RecordedTurn, Reply, StepFinished


class Codex(Client):
    name = "codex"
    title = "Codex"
    mcp_names = ("codex",)
    mcp_starts_in_project = True
    waits_briefly_for_tools = True
    steps_from_transcript = True
    shows_notices_at_end = True

    def parse(self, payload: Payload) -> list[Event]:
        origin = hook_format.origin(self.name, payload, "turn_id")
        if text(payload, "hook_event_name") != "PostToolUse":
            return hook_format.chat_events(origin, payload)
        from passalong.clients.codex.calls import item_steps

        call = text(payload, "tool_use_id")
        items = (mapping(event, "item") for event in _latest_turn(origin.transcript))
        item = next((item for item in items if call and text(item, "id") == call), {})
        return [StepFinished(origin, step) for step in item_steps(item)]

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        header = mapping(Transcript(origin.transcript).opening()[0], "payload")
        if not header:  # `--ephemeral` writes no rollout.
            return "exec" in launch.arguments(self.name) and "CODEX_INTERNAL_ORIGINATOR_OVERRIDE" not in environment
        return is_exec(header, origin.transcript)

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        return hook_format.render(payload, reply)

    def caller(self, meta: Payload) -> Origin | None:
        chat, thread, turn = (
            text(meta, "sessionId"),
            text(meta, "threadId"),
            mapping(meta, "x-codex-turn-metadata"),
        )
        if not chat:
            return None
        subagent = thread if thread != chat else ""
        return Origin(self.name, chat, text(turn, "turn_id"), version=text(turn, "codex_version"), subagent=subagent)

    def is_switched_on(self, folder: str, environment: Mapping[str, str]) -> bool:
        from passalong.clients.kit import switches

        return switches.codex(os.path.dirname(self.transcript_pattern(environment)[0]), folder)

    def transcript_pattern(self, environment: Mapping[str, str]) -> tuple[str, str]:
        folder = environment.get("CODEX_HOME") or os.path.expanduser("~/.codex")
        return os.path.join(folder, "sessions"), "**/*.jsonl"

    def turns(self, transcript: Transcript) -> Iterator[RecordedTurn]:
        from passalong.clients.codex.transcript import turns

        return turns(transcript)

    def forked_from(self, transcript: str) -> Origin | None:
        parent = text(Transcript(transcript).first_row(), "payload", "forked_from_id")
        return Origin(self.name, parent) if parent else None


def is_exec(header: object, transcript: str, end: int | None = None) -> bool:
    """Whether `codex exec` runs the turn at this offset. An SDK gives its own name, and a person may resume a run."""
    if text(header, "originator") != "codex_exec":
        return False
    start = next((event for event in _latest_turn(transcript, end) if "turn_attribution" in event), None)
    return start is None or text(start, "turn_attribution", "turn_trigger") == "exec"


def _latest_turn(transcript: str, end: int | None = None) -> Iterator[dict[str, object]]:
    """The payloads of a rollout's rows, latest first, back to the start of their turn."""
    for row in Transcript(transcript).rows_backward(end):
        yield mapping(row, "payload")
        if text(row, "payload", "type") == "task_started":
            return


CLIENT = Codex()
