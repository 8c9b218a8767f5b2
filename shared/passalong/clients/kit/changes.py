"""Changes are planned by reading alone, then applied. A plan is empty when all is as it should be."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from passalong.clients.kit.config.file import ConfigFile
from passalong.core.home import write_atomically

Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Change:
    """One planned step: what the user is told, and the function that does it. `edits` is a file of the user's."""

    description: str
    apply: Callable[[], object]
    edits: Path | None = None


def edit(path: Path, editor: Callable[[str], str]) -> list[Change]:
    """Edit someone's configuration with a function from its text to the new text."""
    planned = ConfigFile.read(path)
    if planned.parse(editor) == planned.text:
        return []
    planned.require_writable()

    def apply() -> None:
        # An earlier change, or the client itself, may have written since the plan was made.
        file = ConfigFile.read(path)
        if (text := file.parse(editor)) != file.text:
            file.write(text)

    return [Change(f"Edit {path}", apply, path)]


def write_file(path: Path, content: bytes, *, executable: bool = False) -> list[Change]:
    """Write a file that is ours alone."""
    if holds(path.parent, {path.name: content}) and (not executable or path.stat().st_mode & 0o100):
        return []
    return [Change(f"Write {path}", lambda: _write(path, content, 0o700 if executable else 0o600))]


def write_folder(folder: Path, files: Files) -> list[Change]:
    """Make a folder that is ours alone hold exactly these files."""
    strays = [p for p in folder.rglob("*") if p.is_file() and p.relative_to(folder).as_posix() not in files]
    if holds(folder, files) and not strays:
        return []

    def apply() -> None:
        for stray in strays:
            stray.unlink()
        for name, content in files.items():
            _write(folder / name, content, 0o600)

    return [Change(f"Write {folder}", apply)]


def delete(path: Path) -> list[Change]:
    """Delete a file or folder that is ours alone."""

    def apply() -> None:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    return [Change(f"Delete {path}", apply)] if path.exists() or path.is_symlink() else []


def holds(folder: Path, files: Files) -> bool:
    """Whether a folder has these files with this content."""
    return all((folder / n).is_file() and (folder / n).read_bytes() == body for n, body in files.items())


def within(folder: str, files: Files) -> dict[str, bytes]:
    """The files that are in a folder, by their paths from there."""
    return {name.removeprefix(f"{folder}/"): body for name, body in files.items() if name.startswith(f"{folder}/")}


def _write(path: Path, content: bytes, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(str(path), content, mode)
