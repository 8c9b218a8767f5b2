"""OpenCode. It has no command hooks: our plugin forwards each callback's arguments, with the session they are in."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from passalong.clients.kit import custom_commands
from passalong.clients.kit.fields import at, content, items, mapping, number, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import Extent
from passalong.clients.opencode import database
from passalong.core import native_commands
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
    TurnsRewound,
)
from passalong.core.turn import ANSWER, EDIT, SHELL, Step

_OUR_TOOLS = "passalong_"


class Hooks(Client):
    """How OpenCode calls us, and how it is answered."""

    mcp_names = ("opencode",)
    chats = ("opencode", "opencode.db")
    is_followed = False
    mcp_starts_in_project = True
    preloads_at_start = False
    rule_in_context = False
    shows_notices_at_end = True

    def parse(self, payload: Payload) -> list[Event]:
        origin, removed = self._origin(payload), tuple(map(text, items(payload, "removed")))
        return [*([TurnsRewound(origin, removed)] if removed else []), *self._events(origin, payload)]

    def _events(self, origin: Origin, payload: Payload) -> list[Event]:
        hook = text(payload, "hook")
        call, output = mapping(payload, "args", "input"), mapping(payload, "args", "output")
        tool, event = text(call, "tool"), text(payload, "args", "type") if hook == "event" else ""
        if hook == "chat.message":
            prompt = typed(words(items(output, "parts")), at(payload, "args", "typed"))
            turn = replace(origin, turn=text(output, "message", "id"))
            return [ChatStarted(origin) if origin.subagent else PromptSubmitted(turn, prompt)]
        if hook == "tool.execute.before" and tool.startswith(_OUR_TOOLS):
            return [ToolAnnounced(origin, tool.removeprefix(_OUR_TOOLS), mapping(output, "args"))]
        if hook == "tool.execute.after":
            return [StepFinished(origin, step) for step in steps(call, output)]
        if event == "session.idle":
            last = mapping(payload, "last")
            final = is_final(at(last, "info"))
            return [TurnEnded(origin, words(items(last, "parts")) if final else "", not at(last, "info", "error"))]
        if event == "session.compacted":
            return [ChatStarted(origin, COMPACT)]
        return []

    def folder(self, environment: Mapping[str, str]) -> Path:
        return Path(environment.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))

    def transcripts(self, folder: str, pattern: str) -> dict[str, Extent]:
        try:
            return database.sessions(os.path.join(folder, pattern))
        except OSError:
            return {}  # It has held no chat yet, or its tables are those of another release.

    def extent(self, transcript: str) -> Extent:
        return database.extent(transcript)

    def is_headless(self, origin: Origin, payload: Payload, environment: Mapping[str, str]) -> bool:
        return text(payload, "command") == "run"

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        return {key: value for key, value in (("context", reply.context), ("notice", reply.notice)) if value}

    def _origin(self, payload: Payload) -> Origin:
        """`chat` is the outermost session. `copiedFrom` is the session in which its last prompt was typed."""
        own = text(payload, "args", "input", "sessionID") or text(payload, "args", "properties", "sessionID")
        chat, source = text(payload, "chat", "id") or own, text(payload, "copiedFrom")
        return Origin(
            self.name,
            chat,
            folder=text(payload, "chat", "directory"),
            version=text(payload, "chat", "version"),
            subagent=own if own != chat else "",
            parent=source if source != chat else "",
        )


def is_final(message: object) -> bool:
    """Whether a message is the agent's answer, with which its turn ends."""
    answered = text(message, "role") == "assistant" and not at(message, "summary")
    return answered and text(message, "finish") not in ("", "tool-calls", "content-filter", "length")


def words(parts: list[object]) -> str:
    """Attached files and our own context are synthetic parts."""
    written = (p for p in parts if text(p, "type") == "text" and not at(p, "synthetic") and not at(p, "ignored"))
    return "\n".join(text(part, "text") for part in written)


def typed(prompt: str, command: object) -> str:
    """What the user typed. `command` is our plugin's note of the command that became this prompt, if one did."""
    if not (name := text(command, "command")):
        return unquoted(prompt)
    return custom_commands.typed_words(f"/{name}", unquoted(text(command, "arguments")), unquoted(prompt))


def unquoted(prompt: str) -> str:
    """`opencode run` puts its argument in quotation marks, where a command would count as a mere quotation."""
    name, _, given = prompt.partition(" ")
    if given and native_commands.called(name):  # With `--command`, it quotes the words that follow ours.
        return f"{name} {unquoted(given)}"
    end = prompt.replace('\\"', "  ").find('"', 1) if prompt.startswith('"') else -1
    if end < 0 or prompt[end + 1 : end + 2] not in ("", "\n"):
        return prompt
    return prompt[1:end].replace('\\"', '"') + prompt[end + 1 :]


def steps(call: Payload, output: Payload) -> list[Step]:
    """What a finished tool call amounts to."""
    tool, call_id, details = text(call, "tool"), text(call, "callID"), mapping(output, "metadata")
    if tool == "bash":
        return [Step(SHELL, text(call, "args", "command"), number(details, "exit"), text(output, "output"), call_id)]
    if tool in ("write", "edit"):
        return [Step(EDIT, text(call, "args", "filePath"), id=call_id)]
    if tool == "apply_patch":
        files = items(details, "files")
        return [Step(EDIT, text(file, "filePath"), id=f"{call_id}:{n}") for n, file in enumerate(files)]
    if tool == "question":
        pairs = zip(items(call, "args", "questions"), items(details, "answers"), strict=False)
        return [
            Step(ANSWER, text(asked, "question"), None, ", ".join(map(text, items(chosen))), f"{call_id}:{n}")
            for n, (asked, chosen) in enumerate(pairs)
            if chosen
        ]
    return read_steps(tool, text(output, "output") or content(output, "content"), call_id)
