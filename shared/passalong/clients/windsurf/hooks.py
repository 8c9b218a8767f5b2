"""Windsurf, now Devin Desktop. We give it no hooks, but its Devin agent can run Claude Code's."""

from collections.abc import Mapping
from dataclasses import replace

from passalong.clients.kit import hook_format
from passalong.clients.kit.fields import at, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.core import requester
from passalong.core.events import Event, Reply, StepFinished
from passalong.core.turn import SHELL, Step


class Hooks(Client):
    """How Windsurf calls us, and how it is answered."""

    mcp_names = ("windsurf", "devin")
    shows_notices = False

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        return bool(environment.get("DEVIN_PROJECT_DIR")) and "transcript_path" not in payload

    def parse(self, payload: Payload) -> list[Event]:
        origin = hook_format.origin(self.name, payload, "prompt_id")
        origin = replace(origin, folder=origin.folder or requester.variables().get("DEVIN_PROJECT_DIR", ""))
        if (text(payload, "hook_event_name"), text(payload, "tool_name")) != ("PostToolUse", "exec"):
            return hook_format.chat_events(origin, payload)
        # `success` is the tool's, and is not documented to mean that the command passed.
        result = at(payload, "tool_response")
        status = 1 if at(result, "success") is False else None
        output = text(result, "output") or text(result, "error")
        return [StepFinished(origin, Step(SHELL, text(payload, "tool_input", "command"), status, output))]

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        return hook_format.render(payload, reply)
