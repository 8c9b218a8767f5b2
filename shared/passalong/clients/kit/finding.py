"""What a check reports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from passalong.core.errors import PassalongError
from passalong.core.trace import describe

Level = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class Finding:
    """`client` is empty where it is about passalong itself. Every warning and problem has a `fix`."""

    client: str
    area: str
    level: Level
    message: str
    fix: str = ""


def healthy(findings: Iterable[Finding]) -> bool:
    """Whether none is a problem."""
    return all(finding.level != "problem" for finding in findings)


def from_error(client: str, area: str, error: PassalongError | OSError) -> Finding:
    """An error as a problem. Our errors end with the next step."""
    cause, _, step = describe(error).rpartition(". ")
    if not cause:
        return Finding(client, area, "problem", step, "Fix that, then run `passalong doctor` again.")
    return Finding(client, area, "problem", f"{cause}.", step)


def guarded(client: str, area: str, check: Iterable[Finding]) -> Iterator[Finding]:
    """A check's findings, and the error that cut it short as one more."""
    try:
        yield from check
    except (PassalongError, OSError) as error:
        yield from_error(client, area, error)


def when(stamp: str) -> str:
    """A stored time, to the second."""
    return f"{stamp[:10]} {stamp[11:19]} UTC"
