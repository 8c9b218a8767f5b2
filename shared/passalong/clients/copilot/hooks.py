"""GitHub Copilot: the CLI, and VS Code, which reads the same hook file. Replies and edits come from the transcript."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from zlib import crc32

from passalong.clients.copilot import ABOUT
from passalong.clients.kit import hook_format, launch, switches
from passalong.clients.kit.fields import mapping, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.transcript import UNNAMED_PARENT, Transcript, parse_row
from passalong.core import requester
from passalong.core.events import (
    COMPACT,
    ChatStarted,
    ConversationCopied,
    Event,
    Origin,
    Reply,
    StepFinished,
    ToolAnnounced,
)
from passalong.core.turn import SHELL, Step

# As the CLI and as VS Code name our server's tools.
_OUR_TOOLS = ("passalong-", "mcp_passalong_")
_STATUS = re.compile(r"<[^<>\n]*?shellId:? ([^\s<>]+)([^<>\n]*)>\s*\Z")
_COMPLETED = re.compile(r" completed with exit code (-?\d{1,10})")
_TRANSCRIPT = "events.jsonl"
_SAID = ("session.start", "user.message", "assistant.message")


class Hooks(Client):
    """How GitHub Copilot calls us, and how it is answered."""

    mcp_names = ("copilot", "github-copilot", "visual studio code")
    chats = ("session-state", f"*/{_TRANSCRIPT}")
    mcp_starts_in_project = True
    steps_from_transcript = True
    # The start hook runs beside the first prompt's, so it cannot know that this prompt declines memory.
    preloads_at_start = False
    rule_in_context = False
    doubles_borrowed_hooks = True
    shows_notices_at_end = True

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        # VS Code sets no variable of its own, but no other client that runs those hooks dates its payload.
        return "timestamp" in payload and bool(_event_name(payload)) and "cursor_version" not in payload

    def parse(self, payload: Payload) -> list[Event]:
        name, tool = _event_name(payload), text(payload, "tool_name")
        origin = self._origin(payload)
        if name == "PreToolUse":
            ours = [tool.removeprefix(prefix) for prefix in _OUR_TOOLS if tool.startswith(prefix)]
            return [ToolAnnounced(origin, tool, mapping(payload, "tool_input")) for tool in ours]
        if name == "PostToolUse" and (command := text(payload, "tool_input", "command")):
            step, _ = shell_step(Step(SHELL, command), text(payload, "tool_result", "text_result_for_llm"))
            return [StepFinished(origin, step)] if step.id else []
        if name == "PreCompact":
            return [ChatStarted(origin, COMPACT)]
        if name in ("SessionStart", "UserPromptSubmit") and not text(payload, "transcript_path"):
            origin = replace(origin, parent=parent_of(origin.transcript))
        events = hook_format.chat_events(origin, {**payload, "hook_event_name": name})
        return [*_copied(origin), *events] if name == "UserPromptSubmit" and not origin.subagent else events

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        return launch.has_option(launch.arguments(self.name), "-p", "--prompt")

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        # VS Code reads only the nested keys, and the CLI only those at the top.
        output = hook_format.render({"hook_event_name": _event_name(payload)}, reply)
        nested = mapping(output, "hookSpecificOutput")
        return output | {key: value for key, value in nested.items() if key != "hookEventName"}

    def lines_before(self, reply: Reply) -> list[dict[str, object]]:
        # The CLI drops `systemMessage` but keeps a progress line on screen. VS Code would reject the extra line.
        lines = reply.notice.splitlines() if requester.variables().get("COPILOT_CLI") else []
        return [{"type": "progress", "message": line} for line in lines]

    def is_switched_on(self, folder: str, environment: Mapping[str, str]) -> bool:
        ours, users = (switches.read(self.folder(environment) / name) for name in ABOUT.own_switches)
        return switches.first([ours, *switches.in_project(folder, ABOUT), users], "disableAllHooks") is not True

    def last_said(self, transcript: str) -> str:
        rows = Transcript(transcript).rows_backward() if os.path.basename(transcript) == _TRANSCRIPT else ()
        return next((text(row, "timestamp") for row in rows if text(row, "type") in _SAID), "")

    def _origin(self, payload: Payload) -> Origin:
        origin = hook_format.origin(self.name, payload, "")
        origin = replace(origin, folder=origin.folder or requester.variables().get("COPILOT_PROJECT_DIR", ""))
        if transcript := text(payload, "transcriptPath"):
            return replace(origin, chat=os.path.basename(os.path.dirname(transcript)))
        chat = text(payload, "parent_agent_id") or origin.chat
        folder = os.path.join(self.folder(requester.variables()), self.chats[0], chat)
        if chat and os.path.isdir(folder):
            return replace(origin, chat=chat, transcript=origin.transcript or os.path.join(folder, _TRANSCRIPT))
        # Only a chat has a folder: this parent is itself a subagent.
        return replace(origin, chat="") if text(payload, "parent_agent_id") else origin


def shell_step(step: Step, result: str, code: int | None = None) -> tuple[Step, str]:
    """A command with its result, and the shell that ran it."""
    status = _STATUS.search(result, max(0, len(result) - 500))
    if not status:
        return replace(step, exit=code, output=result.rstrip()), ""
    shell = status[1].rstrip(".")
    if completed := _COMPLETED.fullmatch(status[2]):
        code = int(completed[1]) if code is None else code
        # A hook is not told the call's id, so it and the transcript both name a finished command by its result.
        step = replace(step, id=f"{shell}:{code}:{crc32(step.subject.encode())}")
    return replace(step, exit=code, output=result[: status.start()].rstrip()), shell


def parent_of(transcript: str) -> str:
    """The chat that /fork copied into this one. A fork's header is newer than the rows that follow it."""
    header, row = Transcript(transcript).opening()
    if not "" < text(row, "timestamp") < text(header, "data", "startTime"):
        return ""
    own = f"({text(header, 'data', 'sessionId')})"
    with open(transcript, "rb") as file:
        notes = (text(parse_row(line), "data", "message") for line in file if b'"fork"' in line)
        note = next((note for note in notes if note.startswith("Forked from") and own in note), "")
    # Forked from "name" (parent) as "name (fork)" (own).
    bracketed = (part.partition(")")[0] for part in note.partition(own)[0].split("("))
    return next((part for part in bracketed if len(part) == 36 and part.count("-") == 4), UNNAMED_PARENT)


def copied_until(header: object) -> str:
    """VS Code opens a fork's transcript with the copied turns, dated before its header. Empty for the CLI."""
    return text(header, "timestamp") if text(header, "data", "vscodeVersion") else ""


def _copied(origin: Origin) -> list[Event]:
    """The conversation with which VS Code has begun this chat, if this is the first prompt since."""
    transcript = Transcript(origin.transcript)
    header, first = transcript.opening()
    if not "" < text(first, "timestamp") < (until := copied_until(header)):
        return []
    said = (row for row in transcript.rows_backward() if text(row, "type") == "user.message")
    # The prompt of this hook may have been written already.
    rows = [row for row in islice(said, 2) if text(row, "timestamp") < until]
    typed = [text(row, "data", "content") for row in (*rows, *said)] if rows else []
    return [ConversationCopied(origin, tuple(reversed(typed)), until)] if typed else []


def _event_name(payload: Payload) -> str:
    # The CLI sends this one event in its other format, which has no name.
    return text(payload, "hook_event_name") or ("SubagentStart" if "agentName" in payload else "")
