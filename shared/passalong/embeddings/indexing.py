"""Making the vectors that the store lacks, a few at a time."""

import time

from passalong.embeddings.embedder import Embedder
from passalong.embeddings.well_known_tools import tasks_for
from passalong.store import vectors
from passalong.store.database import Store
from passalong.store.index import HISTORY, MEMORIES

# Judging a turn, or erasing one, waits at most this long for a batch.
_BATCH, _BATCH_SECONDS = 64, 0.25


def tables(store: Store) -> tuple[str, ...]:
    """The tables that are searched, the more urgent first."""
    return (MEMORIES, HISTORY) if store.settings.history else (MEMORIES,)


def embed_some(store: Store, embedder: Embedder) -> bool:
    """Embed the newest records that wait, outside the write lock. False if there were none."""
    for table in tables(store):
        if vectors.model(store, table) != embedder.encoder.fingerprint:
            vectors.start_over(store, table, embedder.encoder.fingerprint)
        if made := embed_newest(store, embedder, table, _BATCH, _BATCH_SECONDS):
            vectors.save(store, table, {key: rows for key, _, rows in made})
            return True
    return False


def embed_newest(
    store: Store, embedder: Embedder, table: str, limit: int, seconds: float
) -> list[tuple[int, int, bytes]]:
    """(key, project's number, vectors) for as many waiting records as there is time for. Nothing is written."""
    deadline, made = time.monotonic() + seconds, []
    for key, project, text, about in vectors.waiting(store, table, limit):
        made.append((key, project, embedder.record(text, about, tasks_for(text) if table == MEMORIES else "")))
        if time.monotonic() > deadline:
            break
    return made
