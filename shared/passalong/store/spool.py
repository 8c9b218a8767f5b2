"""Files that hold what a hook could not write to the store, until someone can."""

import contextlib
import json
import os
import time
from typing import Any

from passalong.core.home import Home, write_atomically


def put(home: Home, entry: dict[str, object]) -> None:
    """Set an entry aside. It must already have passed the filters."""
    path = os.path.join(home.folder("spool"), f"{time.time_ns()}-{os.getpid()}.json")
    write_atomically(path, json.dumps(entry).encode())


def waiting(home: Home) -> dict[str, Any]:
    """The entries by path, oldest first."""
    folder, entries = home.file("spool"), {}
    for name in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        try:
            if name.endswith(".json"):
                with open(os.path.join(folder, name), "rb") as file:
                    entries[file.name] = json.load(file)
        except (FileNotFoundError, ValueError):
            continue  # Another process has just applied it, or a power cut left it empty.
    return entries


def discard(path: str) -> None:
    """Delete an entry that is now in the store."""
    with contextlib.suppress(FileNotFoundError):
        os.unlink(path)
