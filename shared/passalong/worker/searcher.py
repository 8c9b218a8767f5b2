"""Answering a search in the worker, where the model is."""

from passalong.core.home import Home
from passalong.memory.access import Store
from passalong.memory.search import Query, by_words
from passalong.neural.model import Model
from passalong.worker.listener import Request


class Searcher:
    def __init__(self, home: Home, model: Model) -> None:
        self._home, self._model = home, model

    def rank(self, request: Request) -> dict[str, object]:
        """A `Ranking` as JSON, or the reason why the sender must rank by words itself."""
        query = Query(**request["query"])
        with Store(self._home) as store:
            ranking = by_words(store, query.replace(projects=tuple(query.projects)))
        return {**ranking.as_dict(), "hits": [(hit.key, hit.score, hit.strong) for hit in ranking.hits]}
