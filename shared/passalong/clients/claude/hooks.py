"""The hooks of Claude Code."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from passalong.clients.claude import ABOUT
from passalong.clients.kit import hook_format, launch, switches
from passalong.clients.kit.fields import at, mapping, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.names import PLUGIN
from passalong.core import requester
from passalong.core.events import Event, Origin, Reply, StepFinished, ToolAnnounced
from passalong.core.turn import ANSWER, EDIT, SHELL, Step

HEADLESS_ENTRYPOINTS = ("sdk-cli", "claude-code-github-action")
_OUR_TOOLS = "mcp__plugin_passalong_memory__"
# A copied row has both: `promptId` names the fork's first turn, and `turnPromptId` still the parent's.
_PROMPT_ID = re.compile(r'"(?:promptId|turnPromptId)": ?"([\w-]+)"')
_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")
_EDIT_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")


class Hooks(Client):
    """How Claude Code calls us, and how it is answered."""

    mcp_names = ("claude-code",)
    chats = ("projects", "*/*.jsonl")
    mcp_starts_in_project = True
    shows_notices_at_end = True
    answers_prompts = True

    def mark_shell(self, payload: Payload, environment: Mapping[str, str]) -> None:
        chat, script = text(payload, "session_id"), environment.get("CLAUDE_ENV_FILE")
        if script and text(payload, "hook_event_name") == "SessionStart" and chat.replace("-", "").isalnum():
            # Claude Code runs this script before each of the model's commands.
            with suppress(OSError), open(script, "a", encoding="utf-8") as file:
                file.write(f"export {ABOUT.chat_variables[0]}={chat}\n")

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        one_shot = environment.get("CLAUDE_CODE_ENTRYPOINT") in HEADLESS_ENTRYPOINTS
        # A run that an editor's chat starts inherits the editor's entry point.
        line = launch.arguments(self.name) if one_shot or origin.started_by else []
        # An app that feeds it message after message has a person in front of it.
        return (one_shot or launch.has_option(line, "-p", "--print")) and not launch.has_option(line, "--input-format")

    def may_be_borrowed(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        # Claude Code always names a transcript, and never dates its payload.
        return "cursor_version" in payload or "timestamp" in payload or "transcript_path" not in payload

    def parse(self, payload: Payload) -> list[Event]:
        origin = hook_format.origin(self.name, payload, "prompt_id")
        origin = replace(origin, folder=origin.folder or requester.variables().get("CLAUDE_PROJECT_DIR", ""))
        name, tool, call = (text(payload, key) for key in ("hook_event_name", "tool_name", "tool_use_id"))
        arguments = mapping(payload, "tool_input")
        if name == "PreToolUse" and tool.startswith(_OUR_TOOLS):
            return [ToolAnnounced(origin, tool.removeprefix(_OUR_TOOLS), arguments, call)]
        if name in ("PostToolUse", "PostToolUseFailure"):
            error = text(payload, "error") if name == "PostToolUseFailure" else None
            found = steps(call, tool, arguments, at(payload, "tool_response"), error)
            return [StepFinished(origin, step) for step in found]
        return hook_format.chat_events(origin, payload)

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        if reply.arguments:  # Its request for approval shows the arguments, and no notice.
            return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": reply.arguments}}
        return hook_format.render(payload, reply)

    def call_id(self, meta: Payload) -> str:
        return text(meta, "claudecode/toolUseId")

    def is_switched_on(self, folder: str, environment: Mapping[str, str]) -> bool:
        users = switches.read(self.folder(environment) / "settings.json")
        managed = [
            switches.read(place / "managed-settings.json") for place in map(Path, _MANAGED) if place.is_absolute()
        ]
        layers = [*managed, *switches.in_project(folder, ABOUT), users]
        enabled = switches.first(layers, "enabledPlugins", PLUGIN)
        uninstalled = enabled is None and "enabledPlugins" in users
        return not (enabled is False or uninstalled or switches.first(layers, "disableAllHooks") is True)

    def copied_turns(self, transcript: str) -> list[str]:
        with open(transcript, encoding="utf-8", errors="replace") as file:
            return list(dict.fromkeys(turn for line in file for turn in _PROMPT_ID.findall(line)))[::-1]


def steps(call: str, tool: str, arguments: object, result: object, error: str | None) -> list[Step]:
    """What a finished tool call amounts to. Hooks and the transcript give the same `result`."""
    if tool in ("Bash", "PowerShell"):
        output = error or "\n".join(filter(None, (text(result, "stdout"), text(result, "stderr"))))
        return [Step(SHELL, text(arguments, "command"), _exit(arguments, result, error), output, call)]
    if tool in _EDIT_TOOLS and error is None:
        return [Step(EDIT, text(arguments, "file_path") or text(arguments, "notebook_path"), id=call)]
    if tool == "AskUserQuestion":
        answers = mapping(result, "answers")
        return [Step(ANSWER, asked, None, text(answers, asked), f"{call}:{n}") for n, asked in enumerate(answers)]
    return []


def _exit(arguments: object, result: object, error: str | None) -> int | None:
    if error is not None:
        code = error.removeprefix("Error: ").partition("\n")[0].removeprefix("Exit code ")
        return int(code) if code.isdecimal() and len(code) < 5 else None
    # The success event also fires for a command sent to the background, and for grep's exit 1.
    if at(result, "backgroundTaskId") or at(result, "interrupted") or at(arguments, "run_in_background"):
        return None
    return 1 if at(result, "returnCodeInterpretation") else 0
