"""Checking the store, and replacing a damaged one with what can still be read of it."""

import json
import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from passalong.core.errors import StoreDamaged, StoreUnavailable
from passalong.core.home import Home
from passalong.core.memory import Memory
from passalong.core.statement import text_digest
from passalong.store import index, memories, outbox, pages, scanned, set_aside, vectors
from passalong.store.database import FILE, WITNESS, Store, slots
from passalong.store.migrations import MIGRATIONS

_SEARCHED = (index.MEMORIES, index.HISTORY)
# Tables that are made again from the others, or that nothing needs for long.
_DERIVED = ("sqlite_", "memories_", "history_", "names", "calls", "applied", "imports", "outdated_terms")
_TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}
_ROOM = 256 * 1024
_BATCH = 1_000
_COUNTED = {
    "memories": "memories",
    "excerpts": "history",
    "chats": "chats",
    "chats_with_flags": "chats WHERE flags != ''",
    "forgotten": "forgotten",
}


def is_missing(home: Home) -> bool:
    """Whether there was a store, and it has gone or been emptied."""
    path = home.file(FILE)
    return os.path.exists(home.file(WITNESS)) and not (os.path.exists(path) and os.path.getsize(path))


def check(home: Home) -> None:
    """Raise what is wrong with an existing store. Nothing in it changes."""
    path = Path(home.file(FILE))
    # Closing a writable connection would write the log over the damage, and a read-only one leaves a new log behind.
    mode = "ro" if os.path.exists(f"{path}-wal") else "rw"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)) as database:
            sound = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError as error:
        # Opening the store names any other cause.
        sound = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        sound = False
    if not sound:
        raise StoreDamaged.at(str(path))
    with Store(home, wait=5) as store:
        for table in _SEARCHED:
            try:
                store.run(f"INSERT INTO {table}_index ({table}_index) VALUES ('integrity-check')")
            except sqlite3.Error as error:
                raise StoreDamaged.at(store.path) from error
    try:
        with tempfile.TemporaryFile(dir=home.path) as file:
            file.write(bytes(_ROOM))
    except OSError as error:
        raise StoreUnavailable(
            f"The store {path} cannot grow: its disk is full or read-only ({error.strerror}). Free some space."
        ) from error


def salvage(home: Home, store: Store) -> None:
    """Fill an empty store with every row that can still be read in the home's own."""
    layouts = _layouts()
    older: list[tuple[_Layout, list[object]]] = []
    store.run("PRAGMA foreign_keys = OFF")  # Rows come in the order of their pages.
    with store.transaction():
        for key, values in pages.rows(home.file(FILE), store.value("PRAGMA page_size"), Path(f"{store.path}.pages")):
            layout = next((layout for layout in layouts if layout.fits(key, values)), None)
            if layout and layout.version == len(MIGRATIONS):
                store.run(layout.insert, *layout.row(key, values))
            elif layout:
                older.append((layout, layout.row(key, values)))
        _add_migrated(store, older, layouts)
        store.restore_erasures()
        _drop_unsound(store)
        for table in _SEARCHED:
            _rebuild_index(store, table)
        # The server still has whatever was delivered and is now lost.
        store.update("accounts", "1", cursor="")


def counts(store: Store) -> dict[str, int]:
    """How much of each kind a store holds."""
    return {name: store.value(f"SELECT count(*) FROM {rows}") for name, rows in _COUNTED.items()}


def every_memory(store: Store) -> list[Memory]:
    """All that was saved, hidden and withheld memories too."""
    return memories.select_any(store, "1")


def swap(home: Home, rebuilt: Home) -> str:
    """Put a closed store in the place of the home's own. Returns the new folder of the old files, if there were any."""
    names = [name for name in (f"{FILE}-shm", f"{FILE}-wal", FILE) if os.path.exists(home.file(name))]
    folder = set_aside.new_folder(home) if names else ""
    for name in names:
        os.rename(home.file(name), os.path.join(folder, name))
    os.replace(rebuilt.file(FILE), home.file(FILE))
    return folder


class _Layout:
    """A table's rows, known by the types of their values: the pages that name the tables may be the damaged ones."""

    def __init__(self, version: int, table: str, keyed: bool, columns: list[sqlite3.Row]) -> None:
        self.version, self._keyed = version, keyed
        self._key = next((column["name"] for column in columns if keyed and column["pk"]), "")
        # A table without row ids stores its primary key first.
        self._columns = columns if keyed else sorted(columns, key=lambda column: (not column["pk"], column["pk"]))
        names = ", ".join(f'"{column["name"]}"' for column in self._columns)
        self.insert = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({slots(columns)})"
        self.select = f"SELECT {names} FROM {table}"

    def fits(self, key: int | None, values: list[object]) -> bool:
        if (key is not None, len(values)) != (self._keyed, len(self._columns)):
            return False
        return all(self._allows(column, value) for column, value in zip(self._columns, values, strict=True))

    def row(self, key: int | None, values: list[object]) -> list[object]:
        """The values for `insert`. A page holds a row's key apart from its other values."""
        pairs = zip(self._columns, values, strict=True)
        return [key if column["name"] == self._key else value for column, value in pairs]

    def _allows(self, column: sqlite3.Row, value: object) -> bool:
        if column["name"] == self._key:
            return value is None
        return not column["notnull"] if value is None else type(value) is _TYPES[column["type"]]


def _layouts() -> list[_Layout]:
    """Each table after each migration, the latest first, since a row keeps the columns that it was written with."""
    layouts = []
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        for version, migration in enumerate(MIGRATIONS, 1):
            database.executescript(migration)
            for table, sql in database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall():
                if not table.startswith(_DERIVED):
                    columns = database.execute(f"PRAGMA table_info({table})").fetchall()
                    layouts.append(_Layout(version, table, "WITHOUT ROWID" not in sql, columns))
    return sorted(layouts, key=lambda layout: -layout.version)


def _add_migrated(store: Store, older: list[tuple[_Layout, list[object]]], layouts: list[_Layout]) -> None:
    """Take rows of earlier layouts through the migrations that they have missed, and add them to the store."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        for version, migration in enumerate(MIGRATIONS, 1):
            database.executescript(migration)
            for layout, row in older:
                if layout.version == version:
                    database.execute(layout.insert, row)
        for layout in layouts:
            if layout.version == len(MIGRATIONS):
                store.run_many(layout.insert, database.execute(layout.select))


def _drop_unsound(store: Store) -> None:
    """Delete the rows whose words were altered, and every reference to a row that is lost."""
    for key, text, digest, files in store.rows("SELECT key, text, digest, files FROM memories"):
        if text_digest(text) != digest or not _is_json(files):
            store.run("DELETE FROM memories WHERE key = ?", key)
    for table in _SEARCHED:
        store.run(f"DELETE FROM {table} WHERE id IN (SELECT id FROM erased)")
        # The project follows the text, so zeros in it mean that a long row lost its later pages.
        store.run(f"DELETE FROM {table} WHERE instr(CAST(project AS BLOB), x'00')")
    store.run("DELETE FROM turns WHERE chat NOT IN (SELECT key FROM chats)")
    store.run("DELETE FROM steps WHERE turn NOT IN (SELECT key FROM turns)")
    store.run("DELETE FROM handed WHERE chat NOT IN (SELECT key FROM chats)")
    store.run("DELETE FROM handed WHERE memory NOT IN (SELECT id FROM memories)")
    for table, op in zip(_SEARCHED, (outbox.PUT_MEMORY, outbox.PUT_EXCERPT), strict=True):
        store.update(table, "turn_key NOT IN (SELECT key FROM turns)", turn_key=None)
        store.run(f"DELETE FROM outbox WHERE op = ? AND record NOT IN (SELECT id FROM {table})", op)
    scanned.start_over(store)
    # A memory whose replacement is lost stays replaced: it is no truer than before.
    for link in ("repeats", "conflicts_with"):
        store.update("memories", f"{link} != '' AND {link} NOT IN (SELECT id FROM memories)", **{link: ""})


def _is_json(text: str) -> bool:
    with suppress(ValueError):
        return isinstance(json.loads(text), list)
    return False


def _rebuild_index(store: Store, table: str) -> None:
    index.clear(store, table)
    store.run(f"INSERT OR IGNORE INTO projects (id) SELECT DISTINCT project FROM {table}")
    last = -1
    while rows := store.rows(
        f"SELECT key, project, {vectors.searched_columns(table)} FROM {table} WHERE key > ? ORDER BY key LIMIT ?",
        last,
        _BATCH,
    ):
        index.add(store, table, [(key, project, memories.terms_of(text, about)) for key, project, text, about in rows])
        last = rows[-1][0]
