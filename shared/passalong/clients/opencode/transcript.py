"""OpenCode's chats. An offset counts messages."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from passalong.clients.kit.fields import at, mapping, number, text
from passalong.clients.kit.transcript import Transcript
from passalong.clients.kit.turn_reader import TurnReader
from passalong.clients.opencode import ABOUT, database, hooks
from passalong.core.events import Origin, RecordedTurn


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on, without those that a fork copied from a chat that our plugin marked."""
    chat, folder, version = database.header(transcript.path)
    origin, reader = Origin(ABOUT.name, chat, folder=folder, version=version), TurnReader(transcript)
    for message, facts, parts in database.messages(transcript.path, transcript.offset):
        transcript.start, transcript.offset = transcript.offset, transcript.offset + 1
        said = hooks.words(parts)
        if typed_in := {text(part, "metadata", "passalong", "chat") for part in parts} - {"", chat}:
            yield from reader.close()
            origin = replace(origin, parent=min(typed_in))
        elif text(facts, "role") == "user" and said:
            when = datetime.fromtimestamp(min(max(number(facts, "time", "created") or 0, 0), 10**13) / 1000, UTC)
            # Only `opencode run` puts its argument in quotation marks.
            command = next(filter(None, (at(part, "metadata", "passalong", "typed") for part in parts)), None)
            given = text(command, "arguments") or said
            turn = replace(origin, turn=message, headless=hooks.unquoted(given) != given)
            yield from reader.begin(turn, hooks.typed(said, command), when)
        elif text(facts, "role") == "assistant" and not at(facts, "summary"):
            _take(reader, facts, parts, said)
    yield from reader.close()


def _take(reader: TurnReader, facts: object, parts: list[object], said: str) -> None:
    reader.remark(said)
    for part in parts:
        if text(part, "type") == "tool" and text(part, "state", "status") == "completed":
            state = mapping(part, "state")
            reader.note_call(text(part, "tool"), state.get("input"))
            call = {"tool": text(part, "tool"), "callID": text(part, "callID"), "args": state.get("input")}
            for step in hooks.steps(call, state):
                reader.add(step)
    if at(facts, "error"):
        reader.cut_off(f"{text(facts, 'error', 'name')} {number(facts, 'error', 'data', 'statusCode') or ''}")
    elif hooks.is_final(facts):
        reader.reply, reader.finished = said, True
