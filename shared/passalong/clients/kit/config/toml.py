"""TOML, edited through tomlkit so that comments and layout stay."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import Table

from passalong.clients.kit.config.file import Broken

DOOMED = "passalong removes this header"


def load(text: str) -> dict[str, Any]:
    """The file's values."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise Broken(reason, int(line[1]) if line else text.count("\n") + 1) from error


def remove_key(text: str, keys: Sequence[str]) -> str:
    """Remove a nested key or table, but no comment on a line of its own."""
    value: Any = load(text)
    for key in keys:
        if not isinstance(value, dict) or key not in value:
            return text
        value = value[key]
    if isinstance(value, dict) and value:
        for key in value:
            text = remove_key(text, [*keys, key])
        return remove_key(text, keys)
    document = tomlkit.parse(text)
    parent: Any = document
    for key in keys[:-1]:
        parent = parent[key]
    if not isinstance(table := parent[keys[-1]], Table):
        del parent[keys[-1]]
        return tomlkit.dumps(document)
    # To tomlkit the comments above the next table are part of this one, so only the header may go.
    table.comment(DOOMED)
    return re.sub(rf"(?m)(^\r?\n)?^.*# {DOOMED}\r?\n?", "", tomlkit.dumps(document))
