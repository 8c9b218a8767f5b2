"""The hooks of Gemini CLI."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from passalong.clients.gemini import history, prompts
from passalong.clients.kit import hook_format, launch
from passalong.clients.kit.fields import at, content, items, mapping, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import UNNAMED_PARENT, Transcript, parse_row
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
from passalong.core.turn import ANSWER, EDIT, SHELL, Step

_OUR_TOOLS = "mcp_passalong_"
_IMPORTED = "Imported session from "
_NO_REPLY = "[no response text]"
# Its terminal prints "This request failed" after any prompt that a hook ends.
_NOT_A_FAILURE = "(If Gemini says that the request failed, that only means that no model was asked.)"
_TRANSCRIPT_END = 256 * 1024


class Hooks(Client):
    """How Gemini CLI calls us, and how it is answered."""

    mcp_names = ("gemini-cli",)
    chats = ("tmp", "*/chats/session-*.jsonl")
    is_followed = False
    mcp_starts_in_project = True
    # Headless, a start hook's context is glued onto the first prompt, and a resume then drops that prompt.
    preloads_at_start = False
    rule_in_context = False
    shows_notices_at_end = True
    answers_prompts = True

    def parse(self, payload: Payload) -> list[Event]:
        # The hooks report all of a turn, so nothing waits for the transcript.
        origin = replace(hook_format.origin(self.name, payload, ""), transcript="")
        origin = replace(origin, folder=origin.folder or requester.variables().get("GEMINI_PROJECT_DIR", ""))
        name, tool, transcript = (text(payload, key) for key in ("hook_event_name", "tool_name", "transcript_path"))
        arguments = mapping(payload, "tool_input")
        # A fork starts as a resume too, and only its first prompt names the transcript that tells them apart.
        if name == "SessionStart" and text(payload, "source") != "resume":
            return [ChatStarted(origin)]
        if name == "BeforeAgent":
            origin = replace(origin, parent=parent(transcript, origin.folder))
            typed = prompts.of_hook(text(payload, "prompt"), origin.chat, transcript)
            return [*history.events(origin, transcript), PromptSubmitted(origin, typed)]
        if name == "BeforeTool" and tool.startswith(_OUR_TOOLS):
            return [ToolAnnounced(origin, tool.removeprefix(_OUR_TOOLS), arguments)]
        if name == "AfterTool":
            return [StepFinished(origin, step) for step in steps(tool, arguments, mapping(payload, "tool_response"))]
        if name == "AfterAgent":
            ended = TurnEnded(origin, _final_message(text(payload, "prompt_response"), transcript))
            return [ended, ChatStarted(origin, COMPACT)] if history.was_compressed(transcript) else [ended]
        return []

    def folder(self, environment: Mapping[str, str]) -> Path:
        return Path(environment.get("GEMINI_CLI_HOME") or os.path.expanduser("~"), ".gemini")

    def find_transcript(self, chat: str, environment: Mapping[str, str]) -> str:
        # The name has only the start of the id, and resuming a chat can leave an empty file beside its own.
        found = self.transcripts(str(self.folder(environment) / self.chats[0]), self.chats[1])
        named = [path for path in found if path.endswith(f"-{chat[:8]}.jsonl")]
        own = [path for path in named if text(Transcript(path).opening()[0], "sessionId") == chat]
        return max(own, key=found.__getitem__, default="")

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        return launch.has_option(launch.arguments(self.name), "-p", "--prompt")

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        if reply.ends_turn:
            return hook_format.render(payload, replace(reply, notice=f"{reply.notice}\n{_NOT_A_FAILURE}"))
        output: dict[str, object] = {"systemMessage": reply.notice} if reply.notice else {}
        if reply.context and (name := text(payload, "hook_event_name")) in ("BeforeAgent", "AfterTool"):
            output["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": reply.context}
        return output


def steps(tool: str, arguments: Payload, response: Payload) -> list[Step]:
    """What a finished tool call amounts to."""
    result = content(response, "llmContent").removeprefix("<untrusted_context>\n")
    result = result.removesuffix("\n</untrusted_context>")
    if tool == "run_shell_command":
        code, output = _ending(result)
        unfinished = at(arguments, "is_background") or (at(response, "error") and not code)
        return [Step(SHELL, text(arguments, "command"), None if unfinished else code, output)]
    if at(response, "error"):
        return []
    if tool in ("write_file", "replace"):
        return [Step(EDIT, text(arguments, "file_path"))]
    if tool == "ask_user":
        answers = mapping(parse_row(result), "answers")
        asked = {str(n): text(question, "question") for n, question in enumerate(items(arguments, "questions"))}
        return [Step(ANSWER, asked[n], None, text(answers, n)) for n in asked if text(answers, n)]
    return read_steps(tool, result)


def _ending(result: str) -> tuple[int | None, str]:
    """A command's status and output. Only one that ran to its end has a process group line; success has no code."""
    rest, _, last = result.rpartition("\n")
    if not (result.startswith("Output: ") and last.startswith("Process Group PGID: ")):
        return None, result
    output = rest.removeprefix("Output: ")
    rest, _, last = output.rpartition("\n")
    if rest and last.startswith("Background PIDs: "):
        output = rest
        rest, _, last = output.rpartition("\n")
    if rest and last.startswith("Signal: "):
        return None, rest
    if rest and last.startswith("Exit Code: "):
        code = last.removeprefix("Exit Code: ")
        return int(code) if code.isdecimal() and len(code) < 5 else None, rest
    return 0, output


def parent(transcript: str, folder: str) -> str:
    """The chat that `--session-file` copied into this one. The row after the header names its file."""
    _, row = Transcript(transcript).opening()
    if text(row, "type") != "info" or not text(row, "content").startswith(_IMPORTED):
        return ""
    header, _ = Transcript(os.path.join(folder, text(row, "content").removeprefix(_IMPORTED))).opening()
    return text(header, "sessionId") or UNNAMED_PARENT


def _final_message(response: str, transcript: str) -> str:
    """The hook joins all that the agent said in the turn, early guesses included. The transcript ends with the last."""
    try:
        end = Transcript(transcript, max(0, os.path.getsize(transcript) - _TRANSCRIPT_END))
        messages = [row for row in end.rows() if text(row, "type") in ("user", "gemini")]
    except (OSError, ValueError):
        messages = []
    if not messages:
        return response.removeprefix(_NO_REPLY)
    last = messages[-1]
    return content(last, "content") if text(last, "type") == "gemini" and not items(last, "toolCalls") else ""
