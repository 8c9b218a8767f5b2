"""The turns that a Codex user took back. Older versions note a rollback; today's go on in a new file."""

from pathlib import Path

from passalong.clients.kit.fields import mapping, number, text
from passalong.clients.kit.transcript import Transcript

# The folder beside `sessions` into which `codex archive` moves a chat's files. It has no folders for dates.
ARCHIVE = "archived_sessions"


def rewound(transcript: Transcript, chat: str) -> tuple[str, ...]:
    """The ids of the turns taken back between the prompt in the current row and the one before it."""
    taken: list[str] = []
    owed, prompted = 0, False
    for row in transcript.rows_backward(transcript.start):
        event = mapping(row, "payload") if text(row, "type") == "event_msg" else {}
        kind = text(event, "item", "type") or text(event, "type")
        if kind == "thread_rolled_back":
            owed += number(event, "num_turns") or 0
        elif kind in ("UserMessage", "user_message"):
            if owed <= 0:
                return tuple(taken)
            prompted = True
        elif kind == "task_started" and prompted:
            taken.append(text(event, "turn_id"))
            owed, prompted = owed - 1, False
    return (*taken, *_left_in_earlier_files(Path(transcript.path), chat))


def _left_in_earlier_files(path: Path, chat: str) -> list[str]:
    """A file's header says how much of an earlier one still counts. Its name ends in an id that grows with time."""
    own = path.name.partition(chat)[2] if chat else ""
    if not own.startswith("_") or len(path.parents) < 4:
        return []
    files = (path.parent if path.parent.name == ARCHIVE else path.parents[3]).rglob("rollout-*.jsonl*")
    earlier = [file for file in files if chat in file.name and file.name.partition(chat)[2] < own]
    kept: dict[Path, int] = {}
    current: Path | None = path
    while current:
        base = mapping(Transcript(str(current)).first_row(), "payload", "history_base")
        named = text(base, "thread_id")
        current = next((file for file in earlier if named and f"{named}.jsonl" in file.name and file not in kept), None)
        if current:
            kept[current] = max(number(base, "end_byte_offset") or 0, 0)
    rows = (row for file in earlier for row in Transcript(str(file), kept.get(file, 0)).rows())
    return [text(row, "payload", "turn_id") for row in rows if text(row, "payload", "type") == "task_started"]
