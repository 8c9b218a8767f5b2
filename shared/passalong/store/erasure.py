"""Making deleted text leave the files, and remembering what must not come back."""

from __future__ import annotations

from passalong.core.statement import digest, lead, plain_words
from passalong.store.database import Store
from passalong.store.index import HISTORY, MEMORIES


def purge(store: Store) -> bool:
    """Rewrite the indexes that lost records and empty the log. False if a reader kept the log in use."""
    for table in (MEMORIES, HISTORY):
        if store.meta(f"purge {table}"):
            with store.transaction():
                store.run(f"INSERT INTO {table}_index ({table}_index) VALUES ('optimize')")
                store.set_meta(f"purge {table}", "")
    return not store.value("PRAGMA wal_checkpoint(TRUNCATE)")


def note_erased(store: Store, record: str) -> None:
    """Bar a record's id from every later import and delivery."""
    store.run("INSERT OR IGNORE INTO erased VALUES (?)", record)


def pardon(store: Store, record: str) -> None:
    """Let a record come back whose erasure the server refused."""
    store.run("DELETE FROM erased WHERE id = ?", record)


def is_erased(store: Store, record: str) -> bool:
    """Whether a record with this id was erased."""
    return bool(store.value("SELECT 1 FROM erased WHERE id = ?", record))


def note_forgotten(store: Store, text: str, at: str) -> None:
    """Keep a one-way digest by which the text can be recognised, alone or inside another."""
    words = plain_words(text)
    store.run("INSERT OR REPLACE INTO forgotten VALUES (?, ?, ?, ?)", digest(words), lead(words[0]), len(words), at)


class Forgotten:
    """The forgotten statements, read once for many checks."""

    def __init__(self, store: Store) -> None:
        self._by_lead: dict[int, list[tuple[str, int, str]]] = {}
        for row in store.rows("SELECT * FROM forgotten"):
            self._by_lead.setdefault(row["lead"], []).append((row["digest"], row["length"], row["at"]))

    def within(self, text: str, said: str = "") -> bool:
        """Whether the text holds a statement that was forgotten after the time it was `said`."""
        words = plain_words(text) if self._by_lead else []
        return any(
            said <= at and (length > 2 or length == len(words)) and digest(words[i : i + length]) == known
            for i, word in enumerate(words)
            for known, length, at in self._by_lead.get(lead(word), ())
        )
