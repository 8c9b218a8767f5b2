"""One connection to the store: opening, migrating, transactions and typed errors."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from passalong.core import clock, lock, sign_in, trace
from passalong.core.errors import PassalongError, StoreBusy, StoreDamaged, StoreUnavailable
from passalong.core.home import Home
from passalong.core.settings import Settings
from passalong.store import connections
from passalong.store.migrations import MIGRATIONS

FILE = "memory.db"
MISSING = "The store {path} had gone, so an empty one was started. Restore it, or `passalong import` an export."
ERASURES_FILE = "forgotten.json"
WITNESS = "memory.created"
_LONG_WAIT, _LONG_LOG = 20, 4 << 20


def has_store(home: Home) -> bool:
    """Whether there is a store to open."""
    return os.path.exists(home.file(FILE))


class Store:
    """`wait` is how many seconds a write waits for another writer. With `keep_open`, closing it keeps its connection.

    `was_missing` is true for the opening that had to replace a store that had disappeared.
    Shared memory stays out of every read until `shared_readable` is set by a check with the server.
    """

    def __init__(self, home: Home, wait: float = _LONG_WAIT, keep_open: bool = False) -> None:
        self.home, self.path = home, home.file(FILE)
        self.settings = Settings.load(home)
        self.shared_readable = False
        self.was_missing = self._create_file()
        if self.was_missing:
            trace.note_failure(home, "store", MISSING.format(path=self.path))
        self._in_transaction = False
        self._keep_open = keep_open
        try:
            self._db, self._stamp = connections.take(self.path, reuse=keep_open)
        except sqlite3.Error as error:
            raise self._typed(error) from error
        try:
            self.set_wait(wait)
            if self.value("PRAGMA user_version") != len(MIGRATIONS):
                self._migrate()
            self.use_account(sign_in.account(home))
        except BaseException:
            self._keep_open = False
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection, undoing an unfinished transaction."""
        connections.give_back(self.path, self._db, self._stamp, self._keep_open)

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Run a statement and return all of its rows."""
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._typed(error) from error

    def column(self, sql: str, *values: object) -> list[Any]:
        """The first value of each row."""
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        return next(iter(self.column(sql, *values)), None)

    def run(self, sql: str, *values: object) -> None:
        """Run a statement for its effect."""
        self.rows(sql, *values)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values."""
        try:
            self._db.executemany(sql, rows)
        except sqlite3.Error as error:
            raise self._typed(error) from error

    def insert(self, table: str, **fields: Any) -> int:
        """Add a row and return its key."""
        names = ", ".join(f'"{name}"' for name in fields)
        self.run(f"INSERT INTO {table} ({names}) VALUES ({slots(fields)})", *fields.values())
        return int(self.value("SELECT last_insert_rowid()"))

    def update(self, table: str, where: str, *values: object, **fields: Any) -> None:
        """Set fields in the rows that match."""
        changes = ", ".join(f'"{name}" = ?' for name in fields)
        self.run(f"UPDATE {table} SET {changes} WHERE {where}", *fields.values(), *values)

    def meta(self, name: str) -> str:
        """A note that the store keeps about itself, or nothing."""
        return self.value("SELECT value FROM meta WHERE name = ?", name) or ""

    @property
    def created(self) -> str:
        """When this store was started or recovered. Empty if version 0.1 started it."""
        return self.meta("created")

    def set_meta(self, name: str, value: str) -> None:
        """Change a note that the store keeps about itself."""
        self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)

    def drop_meta(self, name: str) -> None:
        """Delete a note that the store keeps about itself."""
        self.run("DELETE FROM meta WHERE name = ?", name)

    def use_account(self, account: str) -> None:
        """Read and write for a team account, or for a stand-in's if it is known. Empty means this machine alone."""
        self.account: str = account and (self.meta(f"account {account}") or account)
        known = self.rows("SELECT team, email FROM accounts WHERE id = ?", self.account) if account else []
        self.team, self.email = map(str, known[0] if known else ("", ""))

    @contextmanager
    def acting_for(self, account: str, shared_readable: bool = False) -> Iterator[None]:
        """A block that reads and writes for another account, or that sees the team's memory unchecked."""
        usual_account, usually_readable = self.account, self.shared_readable
        self.use_account(account)
        self.shared_readable = shared_readable
        try:
            yield
        finally:
            self.use_account(usual_account)
            self.shared_readable = usually_readable

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A block that takes the write lock at once and commits whole. A nested block joins the outer one."""
        if self._in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        self._in_transaction = True
        try:
            yield
            self.run("COMMIT")
        finally:
            self._in_transaction = False
            self._db.rollback()
        self._limit_log()

    def restore_erasures(self) -> None:
        """Give a new store the erased ids and forgotten statements of the one that it replaces."""
        try:
            with open(self.home.file(ERASURES_FILE), "rb") as file:
                copy = json.load(file)
        except (FileNotFoundError, ValueError):
            return  # Nothing was ever erased, or a power cut left the file empty.
        with self.transaction():
            self.run_many("INSERT OR IGNORE INTO erased VALUES (?)", ([record] for record in copy["erased"]))
            self.run_many("INSERT OR IGNORE INTO forgotten VALUES (?, ?, ?, ?, ?)", copy["forgotten"])

    def set_wait(self, seconds: float) -> None:
        """Change how long a write waits for another writer."""
        self.run(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    def empty_log(self) -> bool:
        """Move the log into the store's file. False if another process delayed that. No other code may checkpoint.

        SQLite up to 3.51.2 can lose commits if a writer restarts the log just as a checkpoint begins. Only a log that
        has been copied whole is restarted, so checkpoints take turns, and each first adds a page that is not copied.
        """
        if not self._log_size():
            return True
        with suppress(StoreBusy), lock.holding(self.home, "checkpoint", self.value("PRAGMA busy_timeout") / 1000):
            self.set_meta("checkpoint", os.urandom(8).hex())
            emptied = not self.value("PRAGMA wal_checkpoint(TRUNCATE)")
            connections.note_own_change(self.path)
            return emptied
        return False

    def _limit_log(self) -> None:
        """Empty a long log if nobody is in the way. A connection that is in a hurry, as a hook's is, leaves it."""
        if self._log_size() > _LONG_LOG and (wait := self.value("PRAGMA busy_timeout") / 1000) >= _LONG_WAIT:
            self.set_wait(0)
            try:
                self.empty_log()
            finally:
                self.set_wait(wait)

    def _log_size(self) -> int:
        return os.path.getsize(log) if os.path.exists(log := f"{self.path}-wal") else 0

    def _create_file(self) -> bool:
        if os.path.exists(self.path) and os.path.getsize(self.path):
            return False
        try:
            self.home.folder()
            if os.path.exists(self.home.file(WITNESS)):
                self._drop_orphaned_log()
            # SQLite gives its log and its index the mode of this file.
            os.close(os.open(self.path, os.O_WRONLY | os.O_CREAT, 0o600))
        except OSError as error:
            raise StoreUnavailable(
                f"The store {self.path} cannot be created: {error.strerror}. Fix that, or set PASSALONG_HOME."
            ) from error
        return os.path.exists(self.home.file(WITNESS)) and not os.path.getsize(self.path)

    def _drop_orphaned_log(self) -> None:
        """The service may still hold the log of a store that was deleted. The new store must not share it."""
        with lock.holding(self.home, "checkpoint", _LONG_WAIT):
            if not os.path.exists(self.path):
                for suffix in ("-wal", "-shm"):
                    Path(self.path + suffix).unlink(missing_ok=True)
                Path(self.path).touch(0o600)

    def _migrate(self) -> None:
        self._use_log()
        with self.transaction():
            version = self.value("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise StoreUnavailable(f"{self.path} was written by a newer passalong. Upgrade this one.")
            for migration in MIGRATIONS[version:]:
                for statement in migration.split(";\n"):
                    self.run(statement)
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")
            if not version:
                self.set_meta("created", clock.now())
                self.restore_erasures()
        if version:
            self.empty_log()  # What a migration deleted leaves the file too.
        os.close(os.open(self.home.file(WITNESS), os.O_WRONLY | os.O_CREAT, 0o600))

    def _use_log(self) -> None:
        # Changing the journal mode ignores the busy timeout, and two agents may create the store at once.
        for _ in range(50):
            try:
                return self.run("PRAGMA journal_mode = WAL")
            except StoreBusy:
                time.sleep(0.02)
        return self.run("PRAGMA journal_mode = WAL")

    def _typed(self, error: sqlite3.Error) -> PassalongError | sqlite3.Error:
        code, store = getattr(error, "sqlite_errorcode", 0) & 0xFF, f"The store {self.path}"
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
            return StoreBusy(f"{store} is locked by another process. Try again in a moment.")
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return StoreDamaged.at(self.path)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return StoreUnavailable(f"{store} cannot be written: the disk is full or failing. Free some space.")
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            return StoreUnavailable(f"{store} is read-only or cannot be opened. Check its permissions.")
        return type(error)(*error.args)


def slots(values: Iterable[object]) -> str:
    """One `?` for each value."""
    return ", ".join("?" for _ in values)
