"""Codex's tool calls: a call row and later its output, and in today's rollouts an item for a command or a patch."""

import re

from passalong.clients.kit.fields import at, content, items, mapping, number, text
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import parse_row
from passalong.core.turn import ANSWER, EDIT, SHELL, Step

_SHELLS = ("shell", "shell_command", "exec_command", "container.exec", "local_shell_call")
_STATUS = re.compile(r"(?m)^(?:Exit code: |Process exited with code )(-?\d{1,5})\r?$")
_SESSION = re.compile(r"(?m)^Process running with session ID (\d{1,12})")
_PATCHED = re.compile(r"(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$")
# Today's models call their tools from a script.
_READ_IN_SCRIPT = re.compile(r"\btools\.(?!exec_command|write_stdin|apply_patch|update_plan|mcp__memory__)(\w+)")


class Calls:
    """Pairs each output with its call."""

    def __init__(self) -> None:
        self._open: dict[str, dict[str, object]] = {}
        self._running: dict[str, str] = {}

    def begin(self, call: dict[str, object]) -> None:
        """Note a call."""
        self._open[text(call, "call_id")] = call

    def finish(self, result: dict[str, object]) -> list[Step]:
        """What a call amounts to, now that its output is here."""
        call_id = text(result, "call_id")
        call = self._open.pop(call_id, {})
        tool = text(call, "name") or text(call, "type")
        arguments = parse_row(text(call, "arguments")) or mapping(call, "action")
        raw = content(result, "output") or text(result, "output", "content")
        if tool == "request_user_input":
            return _answers(call_id, arguments, raw)
        code, output, session = _ending(raw)
        command = command_line(arguments.get("command") or arguments.get("cmd"))
        if tool == "apply_patch" or command.startswith("apply_patch"):
            patch = text(call, "input") or text(arguments, "input") or command
            applied = code == 0 or (code is None and output.startswith("Success"))
            files = _PATCHED.findall(patch) if applied else []
            return [Step(EDIT, path.strip(), id=f"{call_id}:{n}") for n, path in enumerate(files)]
        if tool == "write_stdin":  # The model polls a command that outlived its first wait.
            command = self._running.pop(str(arguments.get("session_id")), "")
        elif tool == "exec":
            return read_steps(next(iter(_READ_IN_SCRIPT.findall(text(call, "input"))), ""), _printed(result), call_id)
        elif tool not in _SHELLS:
            is_ours = text(call, "namespace").rstrip("_") == "mcp__memory" or tool.startswith("mcp__memory__")
            return [] if is_ours else read_steps(tool, raw, call_id)
        if session:
            self._running[session] = command
        return [Step(SHELL, command, code, output, call_id)] if command else []


def item_steps(item: dict[str, object]) -> list[Step]:
    """What a completed item amounts to, if it is a command or a patch."""
    kind, call, status = text(item, "type"), text(item, "id"), text(item, "status")
    if kind == "CommandExecution":
        code = number(item, "exit_code") if status in ("completed", "failed") else None
        return [Step(SHELL, command_line(item.get("command")), code, text(item, "aggregated_output"), call)]
    changed = mapping(item, "changes") if (kind, status) == ("FileChange", "completed") else {}
    return [Step(EDIT, path, id=f"{call}:{n}") for n, path in enumerate(changed)]


def _printed(result: dict[str, object]) -> str:
    """What a script printed. An MCP tool's result is printed as JSON, whose escapes would hide its words."""
    parts = [text(block, "text") for block in items(result, "output")] or [text(result, "output")]
    return "\n".join(content(parse_row(part), "content") or part for part in parts)


def command_line(command: object) -> str:
    """A command as it was typed, without the `bash -lc` that ran it."""
    words = [text(word) for word in items(command)]
    wrapped = len(words) >= 3 and words[-2].lower() in ("-lc", "-c", "-command")
    return text(command) or (words[-1] if wrapped else " ".join(words))


def _ending(raw: str) -> tuple[int | None, str, str]:
    """Status, output and the session of a command that still runs. Only the lines above the output are Codex's."""
    if result := parse_row(raw):
        code = number(result, "metadata", "exit_code") if at(result, "metadata") else number(result, "exit_code")
        return code, text(result, "output"), ""
    header, found, output = raw.partition("Output:\n")
    status, session = _STATUS.search(header), _SESSION.search(header)
    return int(status[1]) if status else None, output if found else raw, session[1] if session else ""


def _answers(call: str, arguments: object, raw: str) -> list[Step]:
    given = mapping(parse_row(raw), "answers")
    return [
        Step(ANSWER, text(question, "question"), None, chosen, f"{call}:{n}")
        for n, question in enumerate(items(arguments, "questions"))
        if (chosen := ", ".join(map(text, items(given, text(question, "id"), "answers"))))
    ]
