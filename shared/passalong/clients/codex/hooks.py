"""Codex. Its tool hooks never say whether a command passed, so steps come from the transcript."""

import os
from collections.abc import Iterator, Mapping

from passalong.clients.codex import ABOUT
from passalong.clients.codex.calls import item_steps
from passalong.clients.codex.rewinds import ARCHIVE
from passalong.clients.kit import hook_format, launch, switches
from passalong.clients.kit.fields import at, mapping, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.names import NAME, PLUGIN
from passalong.clients.kit.transcript import PACKED, Extent, Transcript
from passalong.core.events import Event, Origin, Reply, StepFinished


class Hooks(Client):
    """How Codex calls us, and how it is answered."""

    mcp_names = ("codex",)
    chats = ("sessions", "**/*.jsonl")
    mcp_starts_in_project = True
    waits_briefly_for_tools = True
    steps_from_transcript = True
    shows_notices_at_end = True
    answers_prompts = True

    def parse(self, payload: Payload) -> list[Event]:
        origin = hook_format.origin(self.name, payload, "turn_id")
        if text(payload, "hook_event_name") != "PostToolUse":
            return hook_format.chat_events(origin, payload)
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
        # A project's refusal counts even before the project is trusted.
        users = switches.read(self.folder(environment) / "config.toml")
        layers = [*switches.in_project(folder, ABOUT), users]
        prompt_hooks = (key for key in mapping(users, "hooks", "state") if key.startswith(PLUGIN) and "prompt" in key)
        settings: list[tuple[str, ...]] = [("plugins", PLUGIN, "enabled")]
        settings += [("features", name) for name in ("hooks", "codex_hooks", "plugins")]
        settings += [("hooks", "state", key, "enabled") for key in prompt_hooks]
        removed = at(users, "marketplaces", NAME) and not at(users, "plugins", PLUGIN)
        return not removed and all(switches.first(layers, *keys) is not False for keys in settings)

    def transcripts(self, folder: str, pattern: str) -> dict[str, Extent]:
        found: dict[str, Extent] = {}
        for place in (folder, os.path.join(os.path.dirname(folder), ARCHIVE)):
            found |= super().transcripts(place, pattern) | super().transcripts(place, pattern + PACKED)
        return found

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
