"""Which clients `connect` has set up, kept in `connections.json` in the home."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from passalong.core.errors import ConfigUnreadable
from passalong.core.home import Home, write_atomically

FILE = "connections.json"


@dataclass(frozen=True)
class Connection:
    """`since` is the time of the first connect. `environment` holds the variables that locate its folders."""

    since: str
    environment: dict[str, str]
    # The same for each profile of the client that was connected earlier.
    other_profiles: list[dict[str, str]] = field(default_factory=list)
    # The user's files that had no settings before ours, with their text. They outlast `disconnect`.
    empty_files: dict[str, str] = field(default_factory=dict)


def connections(home: Home) -> dict[str, Connection]:
    """The connected clients, by name."""
    path = home.file(FILE)
    try:
        with open(path, encoding="utf-8-sig") as file:
            rows = json.load(file).items()
        return {name: _connection(row) for name, row in rows}
    except FileNotFoundError:
        return {}
    except (ValueError, OSError, LookupError, TypeError, AttributeError) as error:
        raise ConfigUnreadable(f"{path} cannot be read ({error}). Delete it and run `passalong connect`.") from error


def environments(home: Home, client: str) -> list[Mapping[str, str]]:
    """The variables that locate each connected profile of a client, the latest first, or else this process's."""
    connection = connections(home).get(client)
    return [connection.environment, *reversed(connection.other_profiles)] if connection else [os.environ]


def _connection(row: dict[str, Any]) -> Connection:
    others = [dict(environment) for environment in row.get("other_profiles", ())]
    return Connection(row["since"], dict(row["environment"]), others, dict(row.get("empty_files", ())))


def save_connections(home: Home, connected: dict[str, Connection]) -> None:
    """Replace the list of connected clients."""
    home.folder()
    rows = {name: asdict(connection) for name, connection in sorted(connected.items())}
    write_atomically(home.file(FILE), (json.dumps(rows, indent=2) + "\n").encode())
