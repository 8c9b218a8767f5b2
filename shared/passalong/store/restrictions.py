"""What each chat forbids, in small files beside the database, so that it holds while that is locked or gone.

A restricted chat has a folder. A file named after a flag, `VEILED`, `FORKED` or `COPIED` holds "on" or "off" and the
time of that change. `CHECKSUMS` lists the checksums of the secrets typed in the chat.
"""

import os
from collections.abc import Collection

from passalong.core.home import Home, write_atomically

FOLDER = "restrictions"
VEILED, FORKED, COPIED, CHECKSUMS = "veiled", "forked", "copied", "marks"
_USED = "marks-used"
_LONGEST_ID = 100


def folder_of(home: Home, agent: str, chat: str) -> str:
    """A chat's folder, which may not exist. Ids are written in hex, since a client may send any text."""
    return home.file(FOLDER, f"{agent.encode().hex()[:40]}-{chat.encode()[-_LONGEST_ID:].hex()}")


def folders(home: Home, agent: str = "", changed_since: float = 0) -> list[str]:
    """The folders of one client's chats, or of all, that changed after a Unix time."""
    prefix = os.path.basename(folder_of(home, agent, "")) if agent else ""
    paths = (home.file(FOLDER, name) for name in _names(home.file(FOLDER)) if name.startswith(prefix))
    return [path for path in paths if os.path.getmtime(path) >= changed_since]


def switches(folder: str) -> dict[str, tuple[bool, str]]:
    """For each flag that was ever changed: whether it is on, and since when."""
    found = {name: _words(folder, name) for name in _names(folder) if name != CHECKSUMS and "." not in name}
    return {name: (words[0] == "on", words[1]) for name, words in found.items() if len(words) == 2}


def switch(folder: str, name: str, on: bool, at: str) -> None:
    """Record a change, unless a later one is recorded already."""
    recorded = switches(folder).get(name, (False, ""))
    if at >= recorded[1] and (on, at) != recorded:
        _create(folder)
        write_atomically(os.path.join(folder, name), f"{'on' if on else 'off'} {at}".encode(), durable=name != _USED)


def secret_checksums(folder: str) -> frozenset[str]:
    """The checksums of a chat's secrets."""
    return frozenset(_words(folder, CHECKSUMS))


def add_secret_checksums(folder: str, new: Collection[str], at: str) -> None:
    """Add checksums, and note when the chat last needed those that it has."""
    if new or secret_checksums(folder):
        _create(folder)
        kept = sorted({*secret_checksums(folder), *new})
        write_atomically(os.path.join(folder, CHECKSUMS), " ".join(kept).encode())
        switch(folder, _USED, True, at)


def last_used(folder: str) -> str:
    """When a chat last needed its checksums, or nothing if it has none."""
    return switches(folder).get(_USED, (False, "0"))[1] if secret_checksums(folder) else ""


def drop_secret_checksums(folder: str) -> None:
    """Delete a chat's checksums."""
    for name in {CHECKSUMS, _USED}.intersection(_names(folder)):
        os.unlink(os.path.join(folder, name))


def _create(folder: str) -> None:
    top, name = os.path.split(folder)
    Home(os.path.dirname(top)).folder(FOLDER, name)


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []


def _words(folder: str, name: str) -> list[str]:
    try:
        with open(os.path.join(folder, name), encoding="ascii", errors="replace") as file:
            return file.read().split()
    except (FileNotFoundError, NotADirectoryError):
        return []
