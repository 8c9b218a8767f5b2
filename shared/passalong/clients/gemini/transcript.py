"""Gemini CLI's chats. A message is written again, under the same id, whenever one of its tool calls moves on."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from passalong.clients.gemini import ABOUT, hooks
from passalong.clients.kit.fields import at, content, items, mapping, text
from passalong.clients.kit.transcript import Transcript
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn
from passalong.core.turn import Step

# The client stores these as the user's messages.
_NOT_TYPED = (
    "<session_context>",
    "<hook_context>",
    "<state_snapshot>",
    "I ran the following shell command",
    "Here is the user's editor context",
    "Here is a summary of changes in the user's editor context",
    "System: ",
)


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on, without those that a fork copied. A subagent's chat has none."""
    header, folder = transcript.first_row(), _project_root(transcript.path)
    if text(header, "kind") == "subagent" or not folder:
        return
    origin = Origin(ABOUT.name, text(header, "sessionId"), folder=folder, parent=hooks.parent(transcript.path, folder))
    reader, taken = TurnReader(transcript), set[str]()
    # Every message's id in order, with whether it opened a turn.
    messages: dict[str, bool] = {}
    rewound: tuple[str, ...] = ()
    for row in transcript.rows():
        kind, message = text(row, "type"), text(row, "id")
        if (target := text(row, "$rewindTo")) in messages:
            rewound += tuple(one for one in list(messages)[list(messages).index(target) :] if messages.pop(one))
        elif origin.parent and text(row, "timestamp") < text(header, "startTime"):
            continue
        elif kind == "user" and message not in messages and (prompt := _prompt(row)):
            messages[message] = True
            yield from reader.begin(replace(origin, turn=message), prompt, row.get("timestamp"), rewound=rewound)
            rewound = ()
        elif kind == "gemini":
            messages.setdefault(message, False)
            _take(reader, row, taken)
        elif kind == "error":
            reader.cut_off(content(row, "content"))
    yield from reader.close()


def _take(reader: TurnReader, message: dict[str, object], taken: set[str]) -> None:
    said, calls = content(message, "content"), items(message, "toolCalls")
    reader.remark(said)
    for call in calls:
        if items(call, "result") and text(call, "id") not in taken:
            taken.add(text(call, "id"))
            reader.note_call(text(call, "name"), at(call, "args"))
            for step in _steps(call):
                reader.add(step)
    reader.reply, reader.finished = "" if calls else said, bool(said) and not calls


def _steps(call: object) -> list[Step]:
    response = mapping(items(call, "result")[0], "functionResponse", "response")
    result = {"llmContent": text(response, "output") or text(response, "error"), "error": response.get("error")}
    return hooks.steps(text(call, "name"), mapping(call, "args"), result)


def _prompt(message: dict[str, object]) -> str:
    said = content(message, "displayContent") or content(message, "content")
    return "" if said.lstrip().startswith(_NOT_TYPED) else said.partition(hooks.ATTACHED)[0]


def _project_root(path: str) -> str:
    try:
        return Path(path).parent.with_name(".project_root").read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return ""
