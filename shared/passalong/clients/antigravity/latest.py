"""The end of an Antigravity transcript, which has the prompt, the steps and the reply that its hooks lack."""

import os
import re
from dataclasses import dataclass

from passalong.clients.kit.fields import at, items, number, text
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import Transcript, parse_row
from passalong.core.turn import EDIT, SHELL, Step

_Row = dict[str, object]
_MESSAGE = "PLANNER_RESPONSE"
_EDIT_TOOLS = ("write_to_file", "replace_file_content", "multi_replace_file_content")
_FINISHED = re.compile(r"(?:(?:Created|Completed) At: .*\n)*\s*The command exited with code (\d{1,3})\.\s*(?:Output:)?")


@dataclass(frozen=True)
class Exchange:
    """A prompt and what followed it. `reply` is the model's last message, unless that called a tool.

    `steps` are the tools that this message called, each with the file or folder that it was about.
    """

    id: str
    prompt: str
    reply: str
    steps: list[tuple[Step, str]]


def latest_exchanges(path: str, look_back: bool) -> list[Exchange]:
    """The last prompt and those that were queued with it, oldest first. `look_back` adds one that was answered."""
    # The file that hooks name shortens long fields.
    whole = os.path.join(os.path.dirname(path), "transcript_full.jsonl")
    found: list[Exchange] = []
    following: list[_Row] = []
    for row in Transcript(whole if path and os.path.isfile(whole) else path).rows_backward():
        if (text(row, "type"), text(row, "source")) == ("USER_INPUT", "USER_EXPLICIT"):
            found.append(_exchange(row, following))
            if len(found) > 1 and following:
                break
            following = []
        elif text(row, "source") == "MODEL":
            if found and not look_back:
                break
            following.append(row)
    return found[::-1]


def _exchange(prompt: _Row, following: list[_Row]) -> Exchange:
    # A row is written when its step ends, so tools that run at once can be out of order.
    rows = sorted(following, key=lambda row: number(row, "step_index") or 0)
    last = max((index for index, row in enumerate(rows) if text(row, "type") == _MESSAGE), default=len(rows))
    message, *results = rows[last:] or [{}]
    calls = items(message, "tool_calls")
    # Only its place ties a result to its call. With one missing, a command could get another's exit code.
    paired = zip(calls, results, strict=True) if len(calls) == len(results) else ()
    steps = [step for call, result in paired for step in _steps(call, result)]
    return Exchange(_id(prompt), text(prompt, "content"), "" if calls else text(message, "content"), steps)


def _id(row: _Row) -> str:
    # A step's number is used again after an undo.
    return f"{number(row, 'step_index') or 0}@{text(row, 'created_at')}"


def _steps(call: object, result: _Row) -> list[tuple[Step, str]]:
    tool, output, name = text(call, "name"), text(result, "content"), _id(result)
    if tool == "run_command":
        finished = _FINISHED.match(output)
        status, printed = (int(finished[1]), output[finished.end() :]) if finished else (None, output)
        return [(Step(SHELL, _argument(call, "CommandLine"), status, printed.strip(), name), _argument(call, "Cwd"))]
    if tool in _EDIT_TOOLS:
        file = _argument(call, "TargetFile")
        return [] if at(result, "status") == "ERROR" else [(Step(EDIT, file, id=name), file)]
    read = [] if tool == "ask_question" else read_steps(_argument(call, "ServerName") or tool, output, name)
    return [(step, _argument(call, "AbsolutePath")) for step in read]


def _argument(call: object, name: str) -> str:
    """A tool's argument. The shortened transcript encodes each as JSON a second time."""
    value = text(call, "args", name)
    return (value.startswith('"') and text(parse_row(f'{{"value": {value}}}'), "value")) or value
