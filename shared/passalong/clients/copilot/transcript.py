"""Copilot's event logs. VS Code writes the same rows without results, so it gives replies and no exit codes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from passalong.clients.copilot import ABOUT
from passalong.clients.copilot.hooks import copied_until, parent_of, shell_step
from passalong.clients.kit.fields import at, items, mapping, number, text
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import Transcript
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn
from passalong.core.turn import ANSWER, EDIT, SHELL, Step

_SHELLS = ("bash", "powershell")
_PATCHED = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)$", re.MULTILINE)
_ANSWER_STARTS = ("User selected: ", "User responded: ")


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on, without those that a fork copied."""
    first = transcript.first_row()
    header = mapping(first, "data")
    origin = Origin(
        ABOUT.name,
        chat=text(header, "sessionId"),
        folder=text(header, "context", "cwd"),
        version=text(header, "copilotVersion"),
        parent=parent_of(transcript.path),
    )
    begun = text(header, "startTime") if origin.parent else copied_until(first)
    reader, calls, branch = TurnReader(transcript), _Calls(), text(header, "context", "branch")
    for row in transcript.rows():
        kind, data = text(row, "type"), mapping(row, "data")
        if not kind:
            transcript.skipped += 1
        elif text(row, "timestamp") < begun:
            continue
        elif kind == "tool.execution_start":
            calls.start(data)
        elif kind == "tool.execution_complete":
            for step in calls.finish(data):
                reader.add(step)
        elif row.get("agentId"):
            continue  # A subagent's commands count; its task and its answer do not.
        elif kind == "user.message" and _is_typed(data):
            turn = replace(origin, turn=text(data, "messageId"))
            yield from reader.begin(turn, text(data, "content"), row.get("timestamp"), branch)
        elif kind == "assistant.message":
            reader.remark(text(data, "content"))
            reader.finished = not items(data, "toolRequests")
            reader.reply = text(data, "content") if reader.finished else ""
        elif kind in ("abort", "session.error"):
            reader.cut_off(f"{text(data, 'errorType')} {text(data, 'message')}")
        elif kind == "session.context_changed":
            origin, branch = replace(origin, folder=text(data, "cwd") or origin.folder), text(data, "branch")
    yield from reader.close()


def _is_typed(message: dict[str, object]) -> bool:
    return text(message, "source") in ("", "user") and not message.get("isAutopilotContinuation")


class _Calls:
    """Pairs each result with its call, and a long command's status with the call that started it."""

    def __init__(self) -> None:
        self._started: dict[str, dict[str, object]] = {}
        self._running: dict[str, Step] = {}

    def start(self, call: dict[str, object]) -> None:
        """Note a tool call that has begun."""
        self._started[text(call, "toolCallId")] = call

    def finish(self, end: dict[str, object]) -> list[Step]:
        """The steps that a finished tool call amounts to."""
        call_id = text(end, "toolCallId")
        call = self._started.pop(call_id, None)
        tool, arguments = text(call, "toolName"), at(call, "arguments")
        result = text(end, "result", "detailedContent") or text(end, "result", "content")
        if tool in _SHELLS:
            return [self._shell(Step(SHELL, text(arguments, "command"), id=call_id), end, result)]
        if tool.removeprefix("read_") in _SHELLS and (started := self._running.pop(text(arguments, "shellId"), None)):
            step = self._shell(started, end, result)
            return [step] if step.exit is not None else []
        if not end.get("success"):
            return []
        if tool in ("create", "edit", "apply_patch"):
            self._running.clear()  # What is still running has not seen this change, and cannot prove it.
            paths = _PATCHED.findall(text(arguments) or text(arguments, "input")) or [text(arguments, "path")]
            return [Step(EDIT, path.strip(), id=f"{call_id}:{n}") for n, path in enumerate(paths)]
        if tool == "ask_user" and result.startswith(_ANSWER_STARTS):
            asked = text(arguments, "question") or text(arguments, "message")
            return [Step(ANSWER, asked, None, result.partition(": ")[2], call_id)]
        return read_steps(tool, text(end, "result", "content"), call_id)

    def _shell(self, step: Step, end: dict[str, object], result: str) -> Step:
        step, shell = shell_step(step, result, number(end, "shellExecution", "exitCode"))
        if shell and step.exit is None:
            self._running[shell] = step
        return step
