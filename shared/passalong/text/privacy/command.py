"""A privacy command, once heard."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    """A request to set a privacy flag, or to `lift` it.

    `certain` is clear enough to erase for good. `alone` is about the previous turn too: the prompt holds
    nothing else, or it points back.
    """

    flag: str
    lift: bool = False
    certain: bool = False
    alone: bool = False

    def applied_to(self, flags: Iterable[str]) -> set[str]:
        """These flags once the command is obeyed."""
        return set(flags) - {self.flag} if self.lift else {*flags, self.flag}
