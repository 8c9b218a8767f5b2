"""Answering a search in the worker, where the model is."""

from __future__ import annotations

import threading
import time
from typing import TYPE_CHECKING

from passalong.core import trace, words
from passalong.core.errors import PassalongError
from passalong.core.home import Home
from passalong.embeddings import fusion, indexing, vector_cache
from passalong.embeddings.embedder import Embedder, gist
from passalong.memory.chats.caller import Store, has_store
from passalong.memory.recall.search import HISTORY, MEMORIES, Query, Ranking, by_words
from passalong.store import projects, vectors

if TYPE_CHECKING:
    from passalong.embeddings.model import Model
    from passalong.service.background.listener import Request

_AT_ONCE = 4
# A search embeds what was saved a moment ago itself. Of a longer backlog, or for a hook, it takes only the newest.
_SHORT_BACKLOG, _BACKLOG_SECONDS = 500, 1.5
_NEWEST, _NEWEST_SECONDS = 8, 0.03
_LATE = "not ready in time"


class Searcher:
    """Loads the model and the vectors in the background, from the moment it is made."""

    def __init__(self, home: Home, model: Model) -> None:
        self._home, self._model = home, model
        self._held = {table: vector_cache.Held(table) for table in (MEMORIES, HISTORY)}
        self._places = threading.Semaphore(_AT_ONCE)
        self._stale = threading.Event()
        self._stale.set()
        threading.Thread(target=self._keep_fresh, daemon=True).start()

    def refresh(self) -> None:
        """Have memory follow the store and the choice of model. Nothing waits for it."""
        self._stale.set()

    def rank(self, request: Request) -> dict[str, object]:
        """A `Ranking` as JSON, or the reason why the sender must rank by words itself."""
        deadline = time.monotonic() + request["seconds"]
        query = Query(**request["query"])
        with Store(self._home) as store:
            if not request["waits"] and not self._model.is_loaded(store.settings):
                self.refresh()
                return {"refused": "still loading"}
            embedder = self._model.embedder(store.settings)
            if embedder is None:
                return {"refused": "the model cannot be loaded"}
            if not self._places.acquire(timeout=max(deadline - time.monotonic(), 0)):
                return {"refused": _LATE}
            try:
                if time.monotonic() >= deadline:
                    return {"refused": _LATE}
                ranking = self._ranking(store, embedder, query, request["waits"])
            finally:
                self._places.release()
        return {**ranking.as_dict(), "hits": [(hit.key, hit.score, hit.strong) for hit in ranking.hits]}

    def _ranking(self, store: Store, embedder: Embedder, query: Query, waits: bool) -> Ranking:
        began, text = time.perf_counter(), gist(query.text)
        if reason := _why_by_words(embedder, text):
            return by_words(store, query).replace(neural=reason, rank_ms=(time.perf_counter() - began) * 1000)
        vector, need = embedder.query(text, query.table)
        backlog = vectors.backlog(store, query.table, _SHORT_BACKLOG)
        effort = (backlog, _BACKLOG_SECONDS) if waits and backlog < _SHORT_BACKLOG else (_NEWEST, _NEWEST_SECONDS)
        # Before the saved ones are read: a record that is saved in between is then in both, not in neither.
        fresh = indexing.embed_newest(store, embedder, query.table, *effort)
        encoded = time.perf_counter()
        blocks = [*self._held[query.table].current(store, embedder.encoder), vector_cache.Block.of(fresh, len(vector))]
        within = [key for project in query.projects if (key := projects.key_of(store, project))]
        keys, cosines = vector_cache.cosines(blocks, vector, within if query.projects else None)
        hits = fusion.fuse(store, query, keys, (cosines - embedder.baseline) / (1 - embedder.baseline), need)
        status = "used" if len(fresh) >= backlog else "used, still indexing"
        return Ranking(hits, status, 0, (encoded - began) * 1000, (time.perf_counter() - encoded) * 1000)

    def _keep_fresh(self) -> None:
        while self._stale.wait():
            self._stale.clear()
            try:
                if has_store(self._home):
                    self._load()
            except PassalongError:
                continue  # The jobs meet the same store, and report what is wrong with it.
            except Exception as error:
                trace.note_failure(self._home, "model", trace.describe(error))

    def _load(self) -> None:
        with Store(self._home) as store:
            embedder = self._model.embedder(store.settings)
            for table, vectors_held in self._held.items():
                if embedder and table in indexing.tables(store):
                    vectors_held.current(store, embedder.encoder)
                else:
                    vectors_held.release()


def _why_by_words(embedder: Embedder, text: str) -> str:
    if all(map(words.is_identifier, words.tokens(text))):
        return "not needed for exact names"
    return "" if embedder.reads(text) else "not used, since the model does not read this language"
