"""Searching by meaning."""

import time
from dataclasses import replace

from passalong.core import words
from passalong.embeddings import fusion, indexing, vector_cache
from passalong.embeddings.embedder import Embedder, gist
from passalong.embeddings.model import Model
from passalong.memory.chats.caller import Store
from passalong.memory.recall.search import HISTORY, MEMORIES, Query, Ranking, by_words, focus
from passalong.store import projects, vectors

# A search embeds what was saved a moment ago itself. Of a longer backlog, or for a hook, it takes only the newest.
_SHORT_BACKLOG, _BACKLOG_SECONDS = 500, 1.5
_NEWEST, _NEWEST_SECONDS = 8, 0.03


class Searcher:
    """Holds the vectors in memory, and ranks by them together with words."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._cached = {table: vector_cache.VectorCache(table) for table in (MEMORIES, HISTORY)}

    def load(self, store: Store) -> None:
        """Have the model and the vectors in memory follow the settings and the store."""
        embedder = self._model.embedder(store.settings)
        for table, cached in self._cached.items():
            if embedder and table in indexing.tables(store):
                cached.current(store, embedder.encoder)
            else:
                cached.release()

    def rank(self, store: Store, query: Query, waits: bool) -> Ranking | None:
        """The ranking, or None if the model cannot be loaded. One that `waits` first embeds what was just saved."""
        began = time.perf_counter()
        embedder = self._model.embedder(store.settings)
        waited = (time.perf_counter() - began) * 1000
        focused = replace(query, text=focus(query.text))
        return replace(self._ranking(store, embedder, focused, waits), wait_ms=waited) if embedder else None

    def _ranking(self, store: Store, embedder: Embedder, query: Query, waits: bool) -> Ranking:
        began, text = time.perf_counter(), gist(query.text)
        if reason := _why_by_words(embedder, text):
            return replace(by_words(store, query), neural=reason, rank_ms=(time.perf_counter() - began) * 1000)
        vector, need = embedder.query(text, query.table)
        backlog = vectors.backlog(store, query.table, _SHORT_BACKLOG)
        effort = (backlog, _BACKLOG_SECONDS) if waits and backlog < _SHORT_BACKLOG else (_NEWEST, _NEWEST_SECONDS)
        # Before the saved ones are read: a record that is saved in between is then in both, not in neither.
        fresh = indexing.embed_newest(store, embedder, query.table, *effort)
        encoded = time.perf_counter()
        blocks = [
            *self._cached[query.table].current(store, embedder.encoder),
            vector_cache.Block.of(fresh, len(vector)),
        ]
        within = [key for project in query.projects if (key := projects.key_of(store, project))]
        keys, cosines = vector_cache.cosines(blocks, vector, within if query.projects else None)
        hits = fusion.fuse(store, query, keys, (cosines - embedder.baseline) / (1 - embedder.baseline), need)
        status = "used" if len(fresh) >= backlog else "used, still indexing"
        return Ranking(hits, status, 0, (encoded - began) * 1000, (time.perf_counter() - encoded) * 1000)


def _why_by_words(embedder: Embedder, text: str) -> str:
    if all(map(words.is_identifier, words.tokens(text))):
        return "not needed for exact names"
    return "" if embedder.reads(text) else "not used, since the model does not read this language"
