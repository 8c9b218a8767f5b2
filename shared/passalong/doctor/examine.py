"""Every check, in one list."""

from pathlib import Path

from passalong.core.home import Home
from passalong.doctor import own
from passalong.doctor.finding import Finding, guarded


def examine(home: Home, folder: str | Path) -> list[Finding]:
    """What works and what does not, for a chat in this folder. Nothing is changed."""
    return [
        *guarded("", "store", own.store_health(home)),
        *guarded("", "choices", own.choices(home)),
        *own.failures(home),
        *guarded("", "team", own.team(home)),
    ]
