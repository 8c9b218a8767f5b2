"""Claude Code's auto memory: for each repository a folder with the index MEMORY.md and one file for each topic."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from passalong.clients.kit.fields import mapping, text
from passalong.clients.kit.notes import Note, read
from passalong.clients.kit.transcript import Transcript
from passalong.core.memory import EVERYWHERE

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
_CHAT = re.compile(r"originSessionId: *[\"']?([\w-]+)")
_INDEX_LINE = re.compile(r"^[-*] +\[[^\]\n]*\]\([^):\n]*\.md\).*$", re.MULTILINE)
_OPENING_ROWS = 20


def notes(own: Path, known_folders: Collection[str]) -> Iterator[Note]:
    """The notes under Claude Code's folder `own`, and wherever `autoMemoryDirectory` has moved them."""
    used = [*known_folders]
    for state in (own / ".claude.json", own.parent / ".claude.json"):
        used += mapping(_json(state), "projects")
    places = {memory: _folder_of(memory.parent, used) for memory in sorted(own.glob("projects/*/memory"))}
    settings = {own / "settings.json": EVERYWHERE}
    for folder in used:
        for name in ("settings.json", "settings.local.json"):
            settings.setdefault(Path(folder, ".claude", name), folder)
    for path, folder in settings.items():
        if moved := text(_json(path), "autoMemoryDirectory"):
            places.setdefault(Path(moved).expanduser(), folder)
    for memory, folder in places.items():
        for path in sorted(memory.glob("*.md")):
            content = read(path)
            front = _FRONT_MATTER.match(content)
            body = _INDEX_LINE.sub("", content[front.end() if front else 0 :])
            yield Note(path, folder, body, bool(front), tuple(_CHAT.findall(front[1] if front else "")))


def _folder_of(project: Path, used: list[str]) -> str:
    """The folder that a project's directory is named after. The name has lost its punctuation, so we compare."""
    for folders in (used, _chat_folders(project)):
        for folder in folders:
            for candidate in map(str, (Path(folder), *Path(folder).parents)):
                if re.sub(r"[^A-Za-z0-9]", "-", candidate) == project.name:
                    return candidate
    return ""


def _chat_folders(project: Path) -> Iterator[str]:
    for path in project.glob("*.jsonl"):
        with suppress(OSError):
            yield from {text(row, "cwd") for row in islice(Transcript(str(path)).rows(), _OPENING_ROWS)}


def _json(path: Path) -> object:
    try:
        return json.loads(read(path))
    except (OSError, ValueError):
        return {}
