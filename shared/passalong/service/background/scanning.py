"""The second scan for secrets, over every memory and excerpt that the store has not had scanned yet."""

from dataclasses import replace

from passalong.core import lock, optional, trace
from passalong.core.home import Home
from passalong.core.memory import Excerpt, Memory
from passalong.store import history, memory_writes, projects, scanned
from passalong.store.database import Store
from passalong.text import project_names
from passalong.text.secrets.catalogue import may_hold_token, scan_for

PART = "scan"
_BATCH = 200
_LOCK_SECONDS = 600


def is_due(store: Store) -> bool:
    """Whether a record waits that could hold a token, or more records than are quickly looked through."""
    if not optional.SECOND_SCAN.is_installed:
        return False
    batches = (scanned.waiting(store, table, _BATCH)[0] for table in scanned.TABLES)
    return any(len(batch) == _BATCH or any(map(may_hold_token, batch)) for batch in batches)


def scan_new(home: Home) -> bool:
    """Redact in place what the catalogue finds. True if it found something, so that a purge and vectors are due.

    The catalogue is loaded only for a record that could hold a token, and never under the store's write lock.
    Where it is not installed, the records go on waiting for it.
    """
    if not optional.SECOND_SCAN.is_installed:
        return False
    found = False
    with lock.holding(home, "scan", _LOCK_SECONDS), Store(home) as store:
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
    return replace(scan_for(home).redacted(record), project=record.project)


def _redact(store: Store, table: str, record: str) -> None:
    # A vector that is being made of the old words would otherwise be saved for the new ones.
    with lock.holding(store.home, "vectors", _LOCK_SECONDS), store.transaction():
        for now in scanned.current(store, table, record):
            redacted = _redacted(store.home, now)
            if isinstance(redacted, Memory):
                memory_writes.redact(store, redacted)
                projects.add_names(store, project_names.given_by(redacted.text), redacted.project, redacted.id)
            else:
                history.rewrite(store, redacted)
