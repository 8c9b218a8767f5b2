"""Codex's memories. MEMORY.md has a group for each kind of task, and memory_summary.md what holds everywhere.

Only the lessons are read. The other sections and files index or retell single chats.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from passalong.clients.kit.notes import Note, read
from passalong.core.memory import EVERYWHERE

_GROUP = re.compile(r"^(?=# Task Group\b)", re.MULTILINE)
_LESSONS = re.compile(
    r"^## (?:User preferences|Reusable knowledge|Failures and how to do differently|General Tips) *\n(.*?)(?=^##? |\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_FOLDER = re.compile(r"^applies_to: *cwd=`?(?:\\\\\?\\)?(.+?)`?(?:;|,| and | plus |$)", re.MULTILINE)
_CHAT = re.compile(r"thread_id=([\w-]+)")
_REFERENCE = re.compile(r" *\[Task \d+\]")


def notes(own: Path, known_folders: Collection[str]) -> Iterator[Note]:
    """The notes under Codex's folder `own`. They name their folders themselves."""
    handbook, summary = own / "memories" / "MEMORY.md", own / "memories" / "memory_summary.md"
    for group in _GROUP.split(read(handbook)):
        if not group.startswith("# Task Group"):
            yield Note(handbook, EVERYWHERE, group)
            continue
        folder = found[1] if (found := _FOLDER.search(group)) else ""
        yield Note(handbook, folder, _lessons(group), chats=tuple(_CHAT.findall(group)))
    yield Note(summary, EVERYWHERE, _lessons(read(summary)))


def _lessons(markdown: str) -> str:
    return _REFERENCE.sub("", "\n".join(_LESSONS.findall(markdown)))
