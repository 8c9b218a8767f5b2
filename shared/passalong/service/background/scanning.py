"""The second scan for secrets, over every memory and excerpt that the store has not had scanned yet."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

from passalong.core import trace
from passalong.core.errors import StoreBusy
from passalong.core.home import Home
from passalong.core.lock import FileLock
from passalong.core.memory import Excerpt, Memory
from passalong.store import history, memories, projects, scanned
from passalong.store.database import Store
from passalong.text import project_names
from passalong.text.secrets.catalogue import may_hold_token, scan_for

PART = "scan"
_BATCH = 200
_LOCK_SECONDS = 600


def is_due(store: Store) -> bool:
    """Whether a record waits that could hold a token, or more records than are quickly looked through."""
    batches = (scanned.waiting(store, table, _BATCH)[0] for table in scanned.TABLES)
    return any(len(batch) == _BATCH or any(map(may_hold_token, batch)) for batch in batches)


def scan_new(home: Home) -> bool:
    """Redact in place what the catalogue finds. True if it found something, so that a purge and vectors are due.

    The catalogue is loaded only for a record that could hold a token, and never under the store's write lock.
    """
    found = False
    with _holding(home, "scan.lock"), Store(home) as store:
        for table in scanned.TABLES:
            while (batch := scanned.waiting(store, table, _BATCH))[1]:
                records, last = batch
                for record in filter(may_hold_token, records):
                    if _redacted(home, record) != record:
                        _redact(store, table, record.id)
                        found = True
                scanned.advance(store, table, last)
    trace.clear_failure(home, PART)
    return found


def _redacted(home: Home, record: Memory | Excerpt) -> Memory | Excerpt:
    # Here a project's id is what its chats find the record by.
    return scan_for(home).redacted(record).replace(project=record.project)


def _redact(store: Store, table: str, record: str) -> None:
    # A vector that is being made of the old words would otherwise be saved for the new ones.
    with _holding(store.home, "vectors.lock"), store.transaction():
        for now in scanned.current(store, table, record):
            redacted = _redacted(store.home, now)
            if isinstance(redacted, Memory):
                memories.redact(store, redacted)
                projects.add_names(store, project_names.given_by(redacted.text), redacted.project, redacted.id)
            else:
                history.rewrite(store, redacted)


@contextmanager
def _holding(home: Home, name: str) -> Iterator[None]:
    lock = FileLock(os.path.join(home.folder("run"), name))
    if not lock.acquire(_LOCK_SECONDS):
        raise StoreBusy("Another passalong process is still working. Try again in a moment.")
    try:
        yield
    finally:
        lock.release()
