"""Gemini CLI's chats. A message is written again, under the same id, whenever one of its tool calls moves on."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from passalong.clients.gemini import ABOUT, history, hooks, prompts
from passalong.clients.kit.fields import at, content, items, mapping, text
from passalong.clients.kit.transcript import Transcript
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn
from passalong.core.turn import Step


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on, without those that were copied into it. A subagent's chat has none."""
    header, folder = transcript.first_row(), _project_root(transcript.path)
    if text(header, "kind") == "subagent" or not folder:
        return
    origin = Origin(ABOUT.name, text(header, "sessionId"), folder=folder, parent=hooks.parent(transcript.path, folder))
    reader, taken = TurnReader(transcript), set[str]()
    before = history.History(transcript.path).before
    for row in transcript.rows():
        kind, message = text(row, "type"), text(row, "id")
        if origin.parent and text(row, "timestamp") < text(header, "startTime"):
            continue
        if kind == "user" and (changes := before.pop(message, None)):
            turn, when = replace(origin, turn=message), row.get("timestamp")
            rewound, copied = changes.rewound(origin).turns, changes.copied(origin)
            yield from reader.begin(turn, prompts.of_row(row), when, rewound=rewound, copied=copied)
        elif kind == "gemini" and not history.is_copied_answer(row):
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


def _project_root(path: str) -> str:
    try:
        return Path(path).parent.with_name(".project_root").read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return ""
