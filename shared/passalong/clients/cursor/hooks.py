"""Cursor: the editor, and its command line. It also runs Claude Code's hooks, with these same payloads."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace

from passalong.clients.cursor import ABOUT
from passalong.clients.cursor.transcript import SUBAGENTS, running_prompt
from passalong.clients.kit import switches
from passalong.clients.kit.fields import at, content, items, mapping, number, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.names import NAME
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import parse_row
from passalong.core import requester
from passalong.core.events import (
    COMPACT,
    ChatStarted,
    Event,
    Origin,
    PromptSubmitted,
    Reply,
    ReplyWritten,
    StepFinished,
    ToolAnnounced,
    TurnEnded,
)
from passalong.core.turn import EDIT, SHELL, Step

_TOOL_EVENTS = ("preToolUse", "postToolUse", "postToolUseFailure")
_CONTEXT_EVENTS = ("sessionStart", "beforeSubmitPrompt", *_TOOL_EVENTS)
_EDIT_TOOLS = ("Write", "Edit", "StrReplace", "Delete")


class Hooks(Client):
    """How Cursor calls us, and how it is answered."""

    mcp_names = ("cursor",)
    chats = ("projects", "*/agent-transcripts/**/*.jsonl")
    # The editor does not wait for its start hook, and print mode has no prompt hook.
    preloads_at_start = False
    start_may_be_lost = True
    doubles_borrowed_hooks = True
    rule_in_context = False
    shows_notices = False
    has_several_roots = True
    answers_prompts = True

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        # Its variables are also set for a real Claude Code that was started in its terminal.
        return "cursor_version" in payload

    def parse(self, payload: Payload) -> list[Event]:
        name, origin = text(payload, "hook_event_name"), _origin(payload)
        if name == "sessionStart":
            return [ChatStarted(origin)]
        if name == "preCompact":
            return [ChatStarted(origin, COMPACT)]
        if name == "beforeSubmitPrompt":
            return [PromptSubmitted(origin, text(payload, "prompt"))]
        if name in _TOOL_EVENTS:
            events = _tool_events(name, origin, payload)
            return [*_unheard_prompt(origin, payload), *events] if events else []
        if name == "afterAgentResponse":
            return [ReplyWritten(origin, text(payload, "text"))]
        if name == "stop":
            return [TurnEnded(origin, completed=text(payload, "status") == "completed")]
        if name == "sessionEnd":  # Print mode has no `stop`.
            return [TurnEnded(replace(origin, turn=""), completed=text(payload, "reason") == "completed")]
        return []

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        # Only print mode gives its one turn the chat's id.
        return text(payload, "generation_id") == origin.chat != ""

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        if reply.ends_turn:
            return {"continue": False, "user_message": reply.notice}
        # No tool is ever allowed from here: the event does not name its server, which may be another's.
        name = text(payload, "hook_event_name")
        output: dict[str, object] = {"continue": True} if name == "beforeSubmitPrompt" else {}
        if reply.context and name in _CONTEXT_EVENTS:
            output["additional_context"] = reply.context
        return output

    def is_switched_on(self, folder: str, environment: Mapping[str, str]) -> bool:
        # Its only switch is to take our entries out of the user's hooks.
        hooks = switches.read(self.folder(environment) / "hooks.json")
        return not hooks or NAME in json.dumps(hooks)


def workspace(payload: Payload, project_variable: str, windows: bool) -> str:
    """The open folder that an event is about. The hook's own working folder says nothing."""
    roots = [_native(text(root), windows) for root in items(payload, "workspace_roots") if text(root)]
    arguments = mapping(payload, "tool_input")
    places = [text(payload, "cwd"), *(text(arguments, key) for key in ("cwd", "working_directory"))]
    places += [_file(arguments), *(text(file, "file_path") for file in items(payload, "attachments"))]
    for place in places:
        inside = _comparable(_native(place, windows), windows)
        if around := [root for root in roots if place and inside.startswith(_comparable(root, windows))]:
            return max(around, key=len)
    # The variable may be left over from another window.
    project = _native(project_variable, windows)
    is_open = _comparable(project, windows) in (_comparable(root, windows) for root in roots)
    return roots[0] if roots and not is_open else project or _native(places[0], windows)


def _native(path: str, windows: bool) -> str:
    return path[1:] if windows and path[:1] == "/" and path[2:3] == ":" else path


def _comparable(path: str, windows: bool) -> str:
    return (path.replace("\\", "/").lower() if windows else path).rstrip("/") + "/"


def _file(arguments: object) -> str:
    return text(arguments, "file_path") or text(arguments, "path")


def _origin(payload: Payload) -> Origin:
    chat, turn = text(payload, "conversation_id") or text(payload, "session_id"), text(payload, "generation_id")
    origin = Origin(
        ABOUT.name,
        chat=chat,
        turn="" if turn == chat else turn,
        folder=workspace(payload, requester.variables().get("CURSOR_PROJECT_DIR", ""), os.name == "nt"),
        transcript=text(payload, "transcript_path"),
        version=text(payload, "cursor_version"),
    )
    # Only the place of its transcript ties a subagent to its chat.
    parent, folder = os.path.split(os.path.dirname(origin.transcript))
    return replace(origin, chat=os.path.basename(parent), subagent=chat) if folder == SUBAGENTS else origin


def _tool_events(name: str, origin: Origin, payload: Payload) -> list[Event]:
    tool, call, arguments = text(payload, "tool_name"), text(payload, "tool_use_id"), mapping(payload, "tool_input")
    if name == "preToolUse":
        return [ToolAnnounced(origin, tool.removeprefix("MCP:"), arguments)] if tool.startswith("MCP:") else []
    if tool == "Shell":
        return [StepFinished(origin, Step(SHELL, text(arguments, "command"), *_verdict(name, payload), id=call))]
    if tool in _EDIT_TOOLS and name == "postToolUse":
        return [StepFinished(origin, Step(EDIT, _file(arguments), id=call))]
    output = text(payload, "tool_output")
    read = content(parse_row(output), "content") or output
    return [StepFinished(origin, step) for step in read_steps(tool, read, call)]


def _verdict(name: str, payload: Payload) -> tuple[int | None, str]:
    if name == "postToolUse":
        result = parse_row(text(payload, "tool_output"))
        return number(result, "exitCode"), text(result, "output")
    # A failure does not give its status.
    finished = text(payload, "failure_type") == "error" and not at(payload, "is_interrupt")
    return 1 if finished else None, text(payload, "error_message")


def _unheard_prompt(origin: Origin, payload: Payload) -> list[Event]:
    """Print mode has no prompt hook, and a privacy command must count before a tool's words are written."""
    if origin.turn or origin.subagent or not origin.transcript or not text(payload, "generation_id"):
        return []
    prompt = running_prompt(origin.transcript)
    return [PromptSubmitted(origin, prompt)] if prompt else []
