"""DSH's session logs. A turn goes by the id of the message that opened it, which a fork's copy keeps."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from passalong.clients.dsh import hooks
from passalong.clients.kit.fields import at, content, mapping, number, text
from passalong.clients.kit.transcript import Transcript, parse_row
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core.events import RecordedTurn

_LOG = re.compile(r"session(?:\.v(\d+))?\.jsonl(?:\.zstd)?")


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on. A subagent's log has none: nobody typed its task."""
    if not _is_current(transcript.path):
        return
    origin = hooks.origin(transcript.first_row())
    if origin.subagent:
        return
    origin = replace(origin, chat=origin.chat or os.path.basename(os.path.dirname(transcript.path)))
    reader, calls, opening = TurnReader(transcript), {}, False
    for row in transcript.rows():
        kind, data = text(row, "type"), mapping(row, "data")
        if not kind:
            transcript.skipped += 1
        elif row.get("surfaceOp", "append") != "append":
            continue  # Compaction writes shorter forms of earlier rows.
        elif kind == "turn/start":
            opening = True
        elif kind == "user/message" and ((typed := text(data, "source", "kind") == "user") or opening):
            prompt, opening = content(data, "content") if typed else "", False
            yield from reader.begin(replace(origin, turn=text(data, "id")), prompt, _time(row))
        elif kind == "assistant/message":
            reader.reply = hooks.final_words(at(data, "message"))
            reader.remark(hooks.words(at(data, "message")))
        elif kind == "tool/call":
            calls[text(data, "callId")] = text(data, "name"), parse_row(text(data, "arguments"))
            reader.note_call(*calls[text(data, "callId")])
        elif kind == "tool/result" and (call := text(data, "message", "toolCallId")) in calls:
            for step in hooks.steps(call, *calls.pop(call), at(data, "message")):
                reader.add(step)
        elif kind == "tool/ptc-dispatch":  # A call made from a program that the model wrote.
            for step in hooks.steps(text(data, "subCallId"), text(data, "name"), at(data, "arguments"), data):
                reader.add(step)
        elif kind == "turn/end":
            reader.finished = True
            if text(data, "reason", "kind") != "completed":
                reader.cut_off(str(data.get("reason")))
            yield from reader.close()
    yield from reader.close()


def _is_current(path: str) -> bool:
    """DSH leaves a session's log in place when it rewrites it in a newer format."""
    folder, name = os.path.split(path)
    formats = {log[0]: int(log[1] or 0) for log in map(_LOG.fullmatch, os.listdir(folder or ".")) if log}
    return name in formats and formats[name] == max(formats.values())


def _time(row: dict[str, object]) -> datetime | None:
    milliseconds = number(row, "time") or 0
    return datetime.fromtimestamp(milliseconds / 1000, UTC) if 0 < milliseconds < 10**13 else None
