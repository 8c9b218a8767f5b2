"""Loading a client's checks."""

from pathlib import Path

from passalong.clients.connect import as_connected
from passalong.clients.kit.checks import Setup
from passalong.clients.kit.machine import Machine
from passalong.clients.registry import NAMES, part
from passalong.core.home import Home


def setup_of(home: Home, name: str, machine: Machine, folder: Path) -> Setup:
    """A connected client, as a chat in this folder would find it."""
    setup: Setup = part(name, "checks").Checks(as_connected(home, name, machine), folder)
    return setup


def with_hooks() -> list[str]:
    """The names of the clients into which `connect` installs hooks."""
    return [name for name in NAMES if part(name, "checks").Checks.events]
