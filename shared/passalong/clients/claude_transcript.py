"""Claude Code's transcripts, in which most rows with the user's role are not the user's words."""

from __future__ import annotations

import os
from collections.abc import Iterator

from passalong.clients.claude import Claude, steps
from passalong.clients.fields import at, content, items, mapping, text
from passalong.clients.transcript import Transcript
from passalong.clients.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn

_NOT_TYPED = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isSidechain")
_INTERRUPTED = "[Request interrupted"


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on."""
    reader, calls = TurnReader(transcript), {}
    for row in transcript.rows():
        kind, blocks = text(row, "type"), items(row, "message", "content")
        if not kind:
            transcript.skipped += 1
        elif row.get("isSidechain"):
            continue
        elif kind == "assistant":
            used = {text(b, "id"): b for b in blocks if text(b, "type") == "tool_use"}
            calls.update(used)
            _note_reply(reader, row, bool(used))
        elif kind == "user" and (results := [b for b in blocks if text(b, "type") == "tool_result"]):
            for result in results:
                call = calls.pop(text(result, "tool_use_id"), None)
                output = content(result, "content")
                error = output if at(result, "is_error") else None
                details = mapping(row, "toolUseResult") or {"stdout": output}
                for step in steps(text(call, "id"), text(call, "name"), at(call, "input"), details, error):
                    reader.add(step)
        elif kind == "user" and content(row, "message", "content").startswith(_INTERRUPTED):
            reader.reply, reader.finished = "", True
        elif (prompt := _prompt(row)) is not None:
            yield from reader.begin(_origin(row, transcript), prompt, row.get("timestamp"), text(row, "gitBranch"))
    yield from reader.close()


def _prompt(row: dict[str, object]) -> str | None:
    """The text of a row that opens a turn. Client-inserted text within it is filtered later."""
    if text(row, "attachment", "type") == "queued_command":  # Typed while the agent was working.
        return content(row, "attachment", "prompt") if text(row, "attachment", "commandMode") == "prompt" else None
    if text(row, "type") != "user" or any(row.get(flag) for flag in _NOT_TYPED):
        return None
    return content(row, "message", "content") if text(row, "origin", "kind") in ("", "human") else ""


def _note_reply(reader: TurnReader, row: dict[str, object], uses_tools: bool) -> None:
    if row.get("isApiErrorMessage") or text(row, "message", "stop_reason") == "refusal":
        reader.reply, reader.finished = "", True
    elif uses_tools:
        reader.reply, reader.finished = "", False
    elif (said := content(row, "message", "content")) and text(row, "message", "model") != "<synthetic>":
        reader.reply, reader.finished = said, text(row, "message", "stop_reason") == "end_turn"


def _origin(row: dict[str, object], transcript: Transcript) -> Origin:
    # A fork's copied rows may still name the parent; the file's name is the chat's id.
    name = os.path.splitext(os.path.basename(transcript.path))[0]
    return Origin(
        Claude.name,
        chat=name if name.count("-") == 4 else text(row, "sessionId") or name,
        # A fork gives every copied row the `promptId` of its own first prompt (2.1.358).
        turn=text(row, "turnPromptId") or text(row, "promptId") or text(row, "uuid"),
        folder=text(row, "cwd"),
        version=text(row, "version"),
    )
