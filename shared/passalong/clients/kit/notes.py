"""A piece of a client's own memory files."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Note:
    """Some Markdown from `path`. `folder` is its project's folder, `everywhere`, or empty if that is unknown.

    `is_one_statement` says that its paragraphs belong together. `chats` are those that it says it was drawn from.
    """

    path: Path
    folder: str
    markdown: str
    is_one_statement: bool = False
    chats: tuple[str, ...] = ()


def read(path: Path) -> str:
    """A file's text, or nothing if there is no such file."""
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
