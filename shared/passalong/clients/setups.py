"""Loading a client's checks."""

from pathlib import Path

from passalong.clients.connect import profiles
from passalong.clients.kit.checks import Setup
from passalong.clients.kit.machine import Machine
from passalong.clients.registry import NAMES, part
from passalong.core.home import Home


def setups_of(home: Home, name: str, machine: Machine, folder: Path) -> list[Setup]:
    """Each connected profile of a client, as a chat in this folder would find it."""
    return [part(name, "checks").Checks(profile, folder) for profile in profiles(home, name, machine)]


def setup_of(home: Home, name: str, machine: Machine, folder: Path) -> Setup:
    """The profile that this shell means if it is connected, or else the one that was connected last."""
    return setups_of(home, name, machine, folder)[0]


def with_hooks() -> list[str]:
    """The names of the clients into which `connect` installs hooks."""
    return [name for name in NAMES if part(name, "checks").Checks.events]
