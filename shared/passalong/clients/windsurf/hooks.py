"""Windsurf, now Devin Desktop. Its two agents, Devin and Cascade, each have a hook format of their own."""

import re
from collections.abc import Mapping
from dataclasses import replace

from passalong.clients.kit import hook_format
from passalong.clients.kit.fields import at, mapping, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.names import NAME
from passalong.clients.kit.reads import read_steps
from passalong.core import requester
from passalong.core.events import (
    COMPACT,
    ChatStarted,
    Event,
    Origin,
    PromptSubmitted,
    Reply,
    StepFinished,
    ToolAnnounced,
    TurnEnded,
)
from passalong.core.turn import EDIT, SHELL, Step

_OUR_TOOLS = f"mcp__{NAME}__"
_EDIT_TOOLS = ("edit", "write", "apply_patch", "notebook_edit")
_EXIT = re.compile(r"(?:\A|\n)Exit code: (\d{1,3})\s*\Z")
# In Cascade's account of a turn, this opens each of the model's messages.
_MESSAGE = "### Planner Response"


class Hooks(Client):
    """How Windsurf calls us, and how it is answered."""

    mcp_names = ("windsurf", "devin")
    preloads_at_start = False
    doubles_borrowed_hooks = True
    rule_in_context = False
    shows_notices = False

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        # Devin can run Claude Code's hooks.
        return bool(environment.get("DEVIN_PROJECT_DIR")) and "transcript_path" not in payload

    def parse(self, payload: Payload) -> list[Event]:
        return self._cascade(payload) if "agent_action_name" in payload else self._devin(payload)

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        return hook_format.render(payload, Reply(reply.context))

    def _devin(self, payload: Payload) -> list[Event]:
        origin = hook_format.origin(self.name, payload, "prompt_id")
        origin = replace(origin, folder=origin.folder or requester.variables().get("DEVIN_PROJECT_DIR", ""))
        name, tool = text(payload, "hook_event_name"), text(payload, "tool_name")
        if name == "PreToolUse" and tool.startswith(_OUR_TOOLS):
            return [ToolAnnounced(origin, tool.removeprefix(_OUR_TOOLS), mapping(payload, "tool_input"))]
        if name == "PostToolUse":
            return [StepFinished(origin, step) for step in _devin_steps(tool, payload)]
        if name == "PostCompaction":
            return [ChatStarted(origin, COMPACT)]
        return hook_format.chat_events(origin, payload)

    def _cascade(self, payload: Payload) -> list[Event]:
        # Its hooks run in the workspace's root, which no payload names.
        chat, turn = text(payload, "trajectory_id"), text(payload, "execution_id")
        origin = Origin(self.name, chat, turn, requester.folder(), one_way=True)
        name, details = text(payload, "agent_action_name"), mapping(payload, "tool_info")
        if name == "pre_user_prompt":
            return [PromptSubmitted(origin, text(details, "user_prompt"))]
        if name == "pre_mcp_tool_use" and text(details, "mcp_server_name") == NAME:
            return [ToolAnnounced(origin, text(details, "mcp_tool_name"), mapping(details, "mcp_tool_arguments"))]
        if name == "post_run_command":
            return [StepFinished(origin, Step(SHELL, text(details, "command_line")))]
        if name == "post_write_code":
            return [StepFinished(origin, Step(EDIT, text(details, "file_path")))]
        if name == "post_cascade_response":
            return [TurnEnded(origin, text(details, "response").rpartition(_MESSAGE)[2].strip())]
        return []


def _devin_steps(tool: str, payload: Payload) -> list[Step]:
    call, result = text(payload, "tool_use_id"), at(payload, "tool_response")
    output, failed = text(result, "output") or text(result, "error"), at(result, "success") is False
    if tool == "exec":
        # `success` is the tool's. Only the output's last line says that the command passed.
        finished = _EXIT.search(output)
        status, printed = (
            (int(finished[1]), output[: finished.start()]) if finished else (1 if failed else None, output)
        )
        return [Step(SHELL, text(payload, "tool_input", "command"), status, printed, call)]
    if tool in _EDIT_TOOLS:
        return [] if failed else [Step(EDIT, text(payload, "tool_input", "file_path"), id=call)]
    return [] if tool == "ask_user_question" else read_steps(tool, output, call)
