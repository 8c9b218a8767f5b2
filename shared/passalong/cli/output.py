"""Printing. Stored text reaches the terminal as text: no escape, no markup."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Annotated

import typer

from passalong.core import requester
from passalong.core.terminal import printable

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# DSH's: "session-" and a UUID. An id that is cut short cannot be pasted into a command.
_LONGEST_CHAT_ID = 44
_PIPE_WIDTH = 100_000


@dataclass(frozen=True)
class Terminal:
    """What a command that runs in the service prints for its relay. `width` is None where that writes to a pipe."""

    width: int | None
    output: io.StringIO
    errors: io.StringIO


_relayed: ContextVar[Terminal | None] = ContextVar("terminal", default=None)


@contextmanager
def captured(width: int | None) -> Iterator[Terminal]:
    """A block whose printing is collected, on this thread alone."""
    token = _relayed.set(terminal := Terminal(width, io.StringIO(), io.StringIO()))
    try:
        yield terminal
    finally:
        _relayed.reset(token)


def say(*lines: str) -> None:
    """Print lines to standard output."""
    for line in lines:
        _print(printable(line))


def warn(*lines: str) -> None:
    """Print lines to standard error."""
    for line in lines:
        print(printable(line), file=relayed.errors if (relayed := _relayed.get()) else sys.stderr)


def as_json(value: object, indent: int | None = None) -> str:
    """JSON that keeps other scripts readable, and holds no control character or line separator."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]", lambda found: f"\\u{ord(found[0]):04x}", text)


def print_json(value: object) -> None:
    """Print one JSON value."""
    _print(as_json(value, indent=2))


def fields(values: Mapping[str, object]) -> None:
    """Print names and values in two columns, leaving out the empty ones."""
    shown = {name: str(value) for name, value in values.items() if value not in ("", None)}
    width = max(map(len, shown), default=0) + 2
    say(*(f"{name:<{width}}" + value.replace("\n", "\n" + " " * width) for name, value in shown.items()))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table whose last column wraps in a terminal. In a pipe, nothing is wrapped."""
    # Only the commands that print a table should wait for this library to load.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False, header_style="" if requester.variables().get("NO_COLOR") else "bold")
    for heading in headings[:-1]:
        grid.add_column(heading, no_wrap=True, max_width=_LONGEST_CHAT_ID, overflow="ellipsis")
    grid.add_column(headings[-1], overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    if relayed := _relayed.get():
        console = Console(
            width=relayed.width or _PIPE_WIDTH,
            force_terminal=bool(relayed.width),
            color_system="standard" if relayed.width else None,
        )
    else:
        console = Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    with console.capture() as drawn:
        console.print(grid)
    _print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def confirm(question: str, default: bool) -> bool | None:
    """The user's answer, or None where there is no terminal to ask in."""
    return typer.confirm(printable(question), default=default, err=True) if sys.stdin.isatty() else None


def _print(text: str) -> None:
    print(text, file=relayed.output if (relayed := _relayed.get()) else sys.stdout)
