"""What the user typed. Gemini CLI adds attached files to a prompt, and replaces a command with its template."""

import json
import os
from pathlib import Path

from passalong.clients.gemini import ABOUT
from passalong.clients.kit import custom_commands, launch
from passalong.clients.kit.fields import at, content, items, text
from passalong.clients.kit.transcript import Transcript
from passalong.core import clock

# The files that a prompt names with @ are appended to it, and are not the user's words.
_ATTACHED = "\n--- Content from referenced files ---"
_HOOK_CONTEXT = "<hook_context>"
# The client stores these as the user's messages.
_NOT_TYPED = (
    "<session_context>",
    _HOOK_CONTEXT,
    "<state_snapshot>",
    "I ran the following shell command",
    "Here is the user's editor context",
    "Here is a summary of changes in the user's editor context",
    "System: ",
)
# After one of these the log goes on under the id of the chat that was left.
_LEAVING = ("/clear", "/new", "/resume", "/chat", "/quit", "/exit")
_LOG_END = 64 * 1024
# A command may wait this long for the user to allow the shell commands in its template.
_LOGGED_SECONDS = 600


def of_hook(prompt: str, chat: str, transcript: str) -> str:
    """The typed words of the prompt that a hook is given."""
    prompt = prompt.partition(_ATTACHED)[0]
    return _command_words(_line(chat, transcript), prompt) or prompt


def of_row(message: dict[str, object]) -> str:
    """The typed words of a user's message in a transcript. Empty if the client wrote it."""
    if any(at(part, "functionResponse") for part in items(message, "content")):
        return ""
    shown, expanded = content(message, "displayContent"), sent(message)
    said = _command_words(shown, expanded) or shown.partition(_ATTACHED)[0] or expanded
    return "" if said.lstrip().startswith(_NOT_TYPED) else said


def sent(message: dict[str, object]) -> str:
    """A user's message as the model got it, without attached files and the context from hooks."""
    parts = [text(part, "text") for part in items(message, "content")] or [text(message, "content")]
    own = (part for part in parts if part and not (part.startswith(_HOOK_CONTEXT) and len(parts) > 1))
    return "\n".join(own).partition(_ATTACHED)[0]


def _command_words(line: str, prompt: str) -> str:
    """What counts as typed if a line was a command that became this prompt. Otherwise nothing."""
    if not line.startswith("/"):
        return ""
    name, *arguments = line.split(maxsplit=1)
    return "" if prompt.lstrip().startswith(name) else custom_commands.typed_words(name, "".join(arguments), prompt)


def _line(chat: str, transcript: str) -> str:
    """The line that the user has just entered, on the command line or in the terminal interface."""
    started = launch.arguments(ABOUT.name)
    if launch.has_option(started, "-p", "--prompt"):
        return launch.value_of(started, "-p", "--prompt")
    if not transcript or launch.has_option(started, "--acp", "--experimental-acp"):
        return ""
    log = [(text(one, "sessionId"), text(one, "message"), text(one, "timestamp")) for one in _log_end(transcript)]
    left = {session for session, line, _ in log if line.partition(" ")[0] in _LEAVING}
    recent = [entry for entry in log if entry[2] >= clock.now(-_LOGGED_SECONDS)]
    entries = [entry for entry in recent if entry[0] == chat or entry[0] in left]
    _, line, when = entries[-1] if entries else ("", "", "")
    if not line.startswith("/") or line.partition(" ")[0] in _LEAVING:
        return ""
    return line if when >= text(Transcript(transcript).opening()[0], "startTime") else ""


def _log_end(transcript: str) -> list[object]:
    """The last entries of the project's log of entered lines, which is one indented JSON array."""
    try:
        with open(Path(transcript).parent.with_name("logs.json"), "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _LOG_END))
            return items(json.loads(b"[{" + file.read().partition(b"\n  {")[2]))
    except (OSError, ValueError, RecursionError):
        return []
