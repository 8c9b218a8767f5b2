"""Codex's rollouts."""

from __future__ import annotations

from collections.abc import Iterator

from passalong.clients.codex import Codex
from passalong.clients.fields import at, content, items, mapping, number, text
from passalong.clients.transcript import Transcript
from passalong.clients.turn_reader import TurnReader
from passalong.core.events import Origin, RecordedTurn
from passalong.core.turn import EDIT, SHELL, Step


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on. A subagent's rollout has none: nobody typed its task."""
    header = mapping(transcript.first_row(), "payload")
    if text(header, "parent_thread_id") or at(header, "source", "subagent"):
        return
    origin = Origin(
        Codex.name,
        chat=text(header, "id"),
        folder=text(header, "cwd"),
        version=text(header, "cli_version"),
        parent=text(header, "forked_from_id"),
    )
    branch, remote = text(header, "git", "branch"), text(header, "git", "repository_url")
    reader = TurnReader(transcript)
    for row in transcript.rows():
        event, item = text(row, "payload", "type"), mapping(row, "payload", "item")
        kind = text(item, "type") if event == "item_completed" else ""
        turn = text(row, "payload", "turn_id")
        if kind == "UserMessage":
            yield from reader.begin(
                origin.replace(turn=turn), content(item, "content"), row.get("timestamp"), branch, remote
            )
        elif kind == "AgentMessage":
            reader.reply = content(item, "content")
        elif kind in ("CommandExecution", "FileChange"):
            if reader.turn_id is None:
                yield from reader.begin(origin.replace(turn=turn), "", row.get("timestamp"), branch, remote)
            for step in _steps(kind, item):
                reader.add(step)
        elif event in ("task_complete", "turn_aborted"):
            reader.reply, reader.finished = reader.reply if event == "task_complete" else "", True
            yield from reader.close()
    yield from reader.close()


def _steps(kind: str, item: dict[str, object]) -> list[Step]:
    call, status = text(item, "id"), text(item, "status")
    if kind == "FileChange":
        changed = mapping(item, "changes") if status == "completed" else {}
        return [Step(EDIT, path, id=f"{call}:{n}") for n, path in enumerate(changed)]
    code = number(item, "exit_code") if status in ("completed", "failed") else None
    return [Step(SHELL, command_line(item.get("command")), code, text(item, "aggregated_output"), call)]


def command_line(command: object) -> str:
    """A command as it was typed, without the `bash -lc` that ran it."""
    words = [text(word) for word in items(command)]
    wrapped = len(words) >= 3 and words[-2].lower() in ("-lc", "-c", "-command")
    return text(command) or (words[-1] if wrapped else " ".join(words))
