"""Making deleted text leave the files, and remembering what must not come back.

The ids and digests of what was erased are copied to a file beside the store, so that they outlast its loss.
"""

import json

from passalong.core.home import write_atomically
from passalong.store import set_aside
from passalong.store.database import ERASURES_FILE, Store
from passalong.store.index import HISTORY, MEMORIES

_COPY_DUE = "copy forgotten"


def purge(store: Store) -> bool:
    """Rewrite the indexes that lost records, delete old copies and empty the log. False if something has to wait."""
    for table in (MEMORIES, HISTORY):
        if store.meta(f"purge {table}"):
            with store.transaction():
                store.run(f"INSERT INTO {table}_index ({table}_index) VALUES ('optimize')")
                store.set_meta(f"purge {table}", "")
    if store.meta(_COPY_DUE):
        with store.transaction():
            _copy_out(store)
    deleted = set_aside.delete_outdated(store)
    return store.empty_log() and deleted


def is_purge_due(store: Store) -> bool:
    """Whether a record has gone since the last purge."""
    return any(store.meta(f"purge {table}") for table in (MEMORIES, HISTORY))


def note_erased(store: Store, record: str) -> None:
    """Bar a record's id from every later import and delivery."""
    store.run("INSERT OR IGNORE INTO erased VALUES (?)", record)
    note_change(store)


def pardon(store: Store, record: str) -> None:
    """Allow an erased record to come back, because the server refused to erase it."""
    store.run("DELETE FROM erased WHERE id = ?", record)
    note_change(store)


def is_erased(store: Store, record: str) -> bool:
    """Whether a record with this id was erased."""
    return bool(store.value("SELECT 1 FROM erased WHERE id = ?", record))


def note_forgotten(store: Store, name: str, at: str) -> None:
    """Record when the memory with this name was forgotten together with its repeats."""
    note_erased(store, f"forgotten {name} {at}")


def forgotten_at(store: Store, name: str) -> str:
    """The latest time that `note_forgotten` has for a name, or nothing."""
    prefix = f"forgotten {name} "
    last = store.value("SELECT max(id) FROM erased WHERE id BETWEEN ? AND ?", prefix, f"{prefix}~")
    return str(last or "").removeprefix(prefix)


def note_change(store: Store) -> None:
    """Have the next purge copy out the erased ids and the forgotten statements."""
    store.set_meta(_COPY_DUE, "1")


def _copy_out(store: Store) -> None:
    copy = {
        "erased": store.column("SELECT id FROM erased"),
        "forgotten": [list(row) for row in store.rows("SELECT * FROM forgotten")],
    }
    if any(copy.values()):
        write_atomically(store.home.file(ERASURES_FILE), json.dumps(copy).encode())
    store.set_meta(_COPY_DUE, "")
