"""DSH, the DeepSeek Harness. Our plugin passes on its events as they are, with the session's header."""

from collections.abc import Mapping
from dataclasses import replace

from passalong.clients.dsh import ABOUT
from passalong.clients.kit import switches
from passalong.clients.kit.fields import at, content, items, mapping, number, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.names import NAME
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import Transcript, parse_row
from passalong.core.events import (
    COMPACT,
    NEW,
    RESUME,
    ChatStarted,
    Event,
    Origin,
    PromptSubmitted,
    Reply,
    StepFinished,
    ToolCalled,
    TurnEnded,
)
from passalong.core.turn import ANSWER, EDIT, SHELL, Step

_EXIT = "[exit code: "
_UNFINISHED = (
    "started background job ",
    "[still running after ",
    "[timed out after ",
    "[stopped: ",
    "[killed by signal: ",
    "[shell killed by signal: ",
    "[shell exited",
    "Your command timed out after ",
)


class Hooks(Client):
    """How DSH calls us, and how it is answered."""

    mcp_names = ("dsh",)
    chats = ("sessions", "*/*/session*.jsonl*")
    # Only a model step takes a message. By then the first prompt may have said not to use memory.
    preloads_at_start = False
    # Its chat view hides the messages that plugins add.
    shows_notices = False

    def parse(self, payload: Payload) -> list[Event]:
        source = replace(
            origin(mapping(payload, "header")),
            turn=text(payload, "opener"),
            transcript=text(payload, "transcript"),
            version=text(payload, "version"),
        )
        name, tool, arguments = text(payload, "event"), text(payload, "name"), mapping(payload, "arguments")
        if name == "agent/created" and not source.subagent:
            return [ChatStarted(source, RESUME if text(payload, "source") == RESUME else NEW)]
        if name == "compaction/end" and not at(payload, "error"):
            return [ChatStarted(source, COMPACT)]
        if name == "agent/pre-step":
            # A subagent's task also comes as the user's message.
            prompt = content(payload, "message", "content")
            return [ChatStarted(source) if source.subagent else PromptSubmitted(source, prompt)]
        if name == "tools/result":
            found = steps(text(payload, "callId"), tool, arguments, mapping(payload, "result"))
            return [StepFinished(source, step) for step in found]
        if name == "turn/end":
            completed = text(payload, "reason", "kind") == "completed"
            return [TurnEnded(source, final_words(at(payload, "message")), completed)]
        if name == "tool":
            return [ToolCalled(source, tool, arguments)]
        return []

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        return text(payload, "profile") == "headless"

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        return {"text": reply.context, "failed": reply.failed} if reply.context else {}

    def is_switched_on(self, folder: str, environment: Mapping[str, str]) -> bool:
        import yaml  # Heavy, and a hook that runs without the service rarely needs it.

        try:  # This loader builds no objects.
            patch = yaml.load((self.folder(environment) / "cordis.patch.yml").read_bytes(), yaml.BaseLoader)
        except (OSError, yaml.YAMLError):
            return True
        ours = [row for top in items(patch) for row in (top, *items(top, "insert")) if text(row, "id") == NAME]
        return bool(ours) and str(switches.first(reversed(ours), "disabled") or "false").lower() == "false"

    def forked_from(self, transcript: str) -> Origin | None:
        parent = origin(Transcript(transcript).first_row()).parent
        return Origin(self.name, parent) if parent else None


def origin(header: object) -> Origin:
    """The chat that a session's header names. One process serves chats in many folders."""
    own, parent, folder = text(header, "id"), text(header, "parentSession"), text(header, "cwd")
    if text(header, "origin") != "subagent":
        return Origin(ABOUT.name, own, folder=folder, parent=parent)
    # The parent of a subagent's subagent is no chat.
    nested = (number(header, "delegationDepth") or 1) > 1
    return Origin(ABOUT.name, "" if nested else parent, folder=folder, subagent=own)


def words(message: object) -> str:
    """An assistant message's text without its reasoning."""
    return "\n".join(text(block, "text") for block in items(message, "content") if text(block, "type") == "text")


def final_words(message: object) -> str:
    """As `words`, unless the message goes on to call a tool."""
    return "" if any(text(block, "type") == "tool-call" for block in items(message, "content")) else words(message)


def steps(call: str, tool: str, arguments: object, result: object) -> list[Step]:
    """What a finished tool call amounts to. `isError` means that it never ran; a failed command lacks it."""
    output, ran = content(result, "content"), not at(result, "isError")
    if tool in ("bash", "pwsh"):
        return [Step(SHELL, text(arguments, "command"), _exit(output) if ran else None, output, call)]
    if ran and tool in ("edit", "write", "str_replace_editor") and text(arguments, "command") != "view":
        return [Step(EDIT, text(arguments, "file_path") or text(arguments, "path"), id=call)]
    if ran and tool == "ask_user_question":
        asked = {text(question, "id"): text(question, "question") for question in items(arguments, "questions")}
        return [
            Step(ANSWER, asked.get(text(answer, "id"), ""), None, chosen, f"{call}:{n}")
            for n, answer in enumerate(items(parse_row(output), "answers"))
            if (chosen := ", ".join(filter(None, map(text, (*items(answer, "selected"), at(answer, "custom"))))))
        ]
    return read_steps(tool, output, call) if ran else []


def _exit(output: str) -> int | None:
    """The log, and the persistent shell, give a status only as a line that DSH adds to the output."""
    lines = output.split("\n")
    if any(line.startswith(_UNFINISHED) for line in lines):
        return None
    for line in reversed(lines):
        code = line.removeprefix(_EXIT).removesuffix("]")
        if line.startswith(_EXIT) and code.removeprefix("-").isdecimal() and len(code) < 12:
            return int(code)
    return 0 if output else None
