"""Codex. Its tool hooks never say whether a command passed, so steps come from the transcript."""

from __future__ import annotations

import os

from passalong.clients import hook_format
from passalong.clients.base import Client
from passalong.clients.fields import mapping, text
from passalong.clients.transcript import Transcript
from passalong.core.events import Event, Origin, RecordedTurn, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from passalong.clients.base import Payload


class Codex(Client):
    name = "codex"
    title = "Codex"
    mcp_names = ("codex",)
    mcp_starts_in_project = True
    steps_from_transcript = True
    shell_chat_variable = "CODEX_SESSION_ID"

    def parse(self, payload: Payload) -> list[Event]:
        return hook_format.chat_events(hook_format.origin(self.name, payload, "turn_id"), payload)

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

    def transcript_pattern(self, environment: Mapping[str, str]) -> tuple[str, str]:
        folder = environment.get("CODEX_HOME") or os.path.expanduser("~/.codex")
        return os.path.join(folder, "sessions"), "**/*.jsonl"

    def turns(self, transcript: Transcript) -> Iterator[RecordedTurn]:
        from passalong.clients.codex_transcript import turns

        return turns(transcript)

    def forked_from(self, transcript: str) -> Origin | None:
        parent = text(Transcript(transcript).first_row(), "payload", "forked_from_id")
        return Origin(self.name, parent) if parent else None


CLIENT = Codex()
