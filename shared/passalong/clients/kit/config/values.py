"""Reading a client's configuration, in which any file may be absent and any value of another type."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config import jsonc, toml
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.fields import at, items, mapping, text

# Our own hook line hands the launcher's path to the shell as $0.
_CALLS_US = re.compile(r"""(?=.*passalong).*(?:passalong(?:\.cmd|\.exe)?|\$0)['"]* (?:hook|mcp)\b""", re.DOTALL)
_LINE_KEYS = ("command", "bash", "powershell")


def read(path: Path) -> dict[str, Any]:
    """A JSON or TOML file's values. A broken file is an error that names it."""
    return ConfigFile.read(path).parse(toml.load if path.suffix == ".toml" else jsonc.load) if path.exists() else {}


def winner(paths: Iterable[Path], *keys: str) -> tuple[object, Path | None]:
    """A setting in the first of these files that has it, and that file."""
    return next(((value, path) for path in paths if (value := at(read(path), *keys)) is not None), (None, None))


def argv_of(server: object) -> tuple[str, ...]:
    """An MCP server's program and arguments."""
    parts = items(server, "command") or [at(server, "command"), *items(server, "args")]
    return tuple(map(text, parts)) if text(parts[0]) else ()


def server_in(path: Path, *keys: str) -> list[ConfiguredCommand]:
    """The command of the MCP server under these keys, if it is there."""
    entry = at(read(path), *keys)
    environment = {name: str(value) for name, value in mapping(entry, "env").items()}
    return [ConfiguredCommand(argv_of(entry), path, environment)] if argv_of(entry) else []


def hook_lines(hooks: object) -> Iterator[str]:
    """Every command line under a client's `hooks`, however they are grouped."""
    if isinstance(hooks, list):
        yield from (line for each in hooks for line in hook_lines(each))
    elif line := next(filter(None, (text(hooks, key) for key in _LINE_KEYS)), ""):
        yield " ".join((line, *map(text, items(hooks, "args"))))
    else:
        yield from (line for each in mapping(hooks).values() for line in hook_lines(each))


def calls_us(line: str) -> bool:
    """Whether a command line runs our hook or our MCP server."""
    return bool(_CALLS_US.match(line))
