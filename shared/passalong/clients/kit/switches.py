"""Reading the settings in which a user can switch our plugin, or all hooks, off."""

import json
import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

from passalong.clients.kit.about import About
from passalong.clients.kit.fields import at, mapping

_STRING_OR_EXTRA = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)


def last_changed(home: Path, folder: str, clients: Sequence[About]) -> float:
    """The Unix time at which any of these clients' switches last changed, in a client's own folder or in a project."""
    paths = [home / name for about in clients for name in about.own_switches]
    paths += [place / name for place in _up_to_root(folder) for about in clients for name in about.project_switches]
    return max((path.stat().st_mtime for path in paths if path.exists()), default=0)


def in_project(folder: str, about: About) -> list[dict[str, object]]:
    """The settings in a folder and in those above it, up to its repository's root. The nearest come first."""
    return [read(place / name) for place in _up_to_root(folder) for name in about.project_switches]


def _up_to_root(folder: str) -> list[Path]:
    places = [Path(folder), *Path(folder).parents] if folder else []
    return places[: next((n for n, place in enumerate(places) if (place / ".git").exists()), 0) + 1]


def first(layers: Iterable[object], *keys: str) -> object:
    """A setting in the first layer that has it."""
    return next((value for layer in layers if (value := at(layer, *keys)) is not None), None)


def read(path: Path) -> dict[str, object]:
    """A file's settings. A missing or broken file switches nothing off."""
    try:
        content = path.read_text(encoding="utf-8-sig")
        if path.suffix == ".toml":
            return tomllib.loads(content)
        return mapping(json.loads(_STRING_OR_EXTRA.sub(r"\1", content)))
    except (OSError, ValueError, RecursionError):
        return {}
