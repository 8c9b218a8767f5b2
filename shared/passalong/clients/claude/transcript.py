"""Claude Code's transcripts, in which most rows with the user's role are not the user's words."""

import os
from collections.abc import Iterator

from passalong.clients.claude import ABOUT
from passalong.clients.claude.hooks import HEADLESS_ENTRYPOINTS, steps
from passalong.clients.kit.fields import at, content, items, mapping, text
from passalong.clients.kit.reads import read_steps
from passalong.clients.kit.transcript import Transcript
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn
from passalong.core.turn import Step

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
            for call in used.values():
                reader.note_call(text(call, "name"), at(call, "input"))
                if text(call, "name") == "ExitPlanMode":
                    reader.remark(text(call, "input", "plan"))
            _note_reply(reader, row, bool(used))
        elif kind == "user" and (results := [b for b in blocks if text(b, "type") == "tool_result"]):
            for result in results:
                for step in _steps(calls.pop(text(result, "tool_use_id"), None), result, row):
                    reader.add(step)
        elif kind == "user" and content(row, "message", "content").startswith(_INTERRUPTED):
            reader.cut_off()
        else:
            if (prompt := _prompt(row)) is not None:
                origin, rewound = _origin(row, transcript), _rewound(row, transcript)
                yield from reader.begin(origin, prompt, row.get("timestamp"), text(row, "gitBranch"), rewound=rewound)
            for step in _report(row):
                reader.add(step)
    yield from reader.close()


def _steps(call: object, result: object, row: dict[str, object]) -> list[Step]:
    call_id, tool, output = text(call, "id"), text(call, "name"), content(result, "content")
    error = output if at(result, "is_error") else None
    found = steps(call_id, tool, at(call, "input"), mapping(row, "toolUseResult") or {"stdout": output}, error)
    return found if found or error is not None else read_steps(tool, output, call_id)


def _report(row: dict[str, object]) -> list[Step]:
    """What a background subagent found. It comes as a message, not as a tool's result."""
    said = content(row, "attachment", "prompt") or content(row, "message", "content")
    return read_steps("Agent", said, text(row, "uuid")) if "<task-notification>" in said else []


def _rewound(prompt: dict[str, object], transcript: Transcript) -> tuple[str, ...]:
    """After a rewind, a prompt follows the same message as an earlier one. That one's branch was taken back."""
    if text(prompt, "type") != "user" or "parentUuid" not in prompt:
        return ()
    wanted, passed = _parent(prompt), []
    fork = {wanted}
    for row in transcript.rows_backward(transcript.start):
        if not text(row, "uuid") or row.get("isSidechain"):
            continue
        if text(row, "uuid") != wanted:
            turn = _turn_id(row) if _prompt(row) is not None else ""
            passed.append((text(row, "uuid"), _parent(row), _is_message(row), turn))
        elif _is_message(row):
            break
        else:
            fork.add(wanted := _parent(row))
    branch: dict[str, str] = {}
    for uuid, parent, is_message, turn in reversed(passed):
        if parent in branch or (parent in fork and is_message and turn):
            branch[uuid] = turn
        elif parent in fork and not is_message:
            fork.add(uuid)
    return tuple(dict.fromkeys(turn for turn in branch.values() if turn not in ("", _turn_id(prompt))))


def _parent(row: dict[str, object]) -> str:
    return text(row, "parentUuid") or text(row, "logicalParentUuid")


def _is_message(row: dict[str, object]) -> bool:
    return text(row, "type") in ("user", "assistant") or text(row, "subtype") == "compact_boundary"


def _turn_id(row: dict[str, object]) -> str:
    # A fork gives every copied row the `promptId` of its own first prompt (2.1.358).
    return text(row, "turnPromptId") or text(row, "promptId") or text(row, "uuid")


def _prompt(row: dict[str, object]) -> str | None:
    """The text of a row that opens a turn. Client-inserted text within it is filtered later."""
    if text(row, "attachment", "type") == "queued_command":  # Typed while the agent was working.
        return content(row, "attachment", "prompt") if text(row, "attachment", "commandMode") == "prompt" else None
    if text(row, "type") != "user" or any(row.get(flag) for flag in _NOT_TYPED):
        return None
    return content(row, "message", "content") if text(row, "origin", "kind") in ("", "human") else ""


def _note_reply(reader: TurnReader, row: dict[str, object], uses_tools: bool) -> None:
    if row.get("isApiErrorMessage") or text(row, "message", "stop_reason") == "refusal":
        reader.cut_off(text(row, "error"))
    elif uses_tools:
        reader.remark(content(row, "message", "content"))
        reader.reply, reader.finished = "", False
    elif (said := content(row, "message", "content")) and text(row, "message", "model") != "<synthetic>":
        reader.remark(said)
        reader.reply, reader.finished = said, text(row, "message", "stop_reason") == "end_turn"


def _origin(row: dict[str, object], transcript: Transcript) -> Origin:
    # A fork's copied rows may still name the parent; the file's name is the chat's id.
    name = os.path.splitext(os.path.basename(transcript.path))[0]
    return Origin(
        ABOUT.name,
        chat=name if name.count("-") == 4 else text(row, "sessionId") or name,
        turn=_turn_id(row),
        folder=text(row, "cwd"),
        version=text(row, "version"),
        headless=text(row, "entrypoint") in HEADLESS_ENTRYPOINTS,
    )
