"""Ranking in the worker, with a deadline after which words alone are matched."""

from __future__ import annotations

import time

from passalong.embeddings import installed
from passalong.memory.chats.caller import Store
from passalong.memory.recall.search import Hit, Query, Ranking, by_words, focus
from passalong.service.background.client import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from passalong.memory.recall.search import Ranker


def ranker(seconds: float, waits_for_model: bool = False) -> Ranker:
    """Ranks by words and meaning in the worker; once `seconds` are spent, or with no model, by words here."""
    deadline = time.monotonic() + seconds

    def rank(store: Store, query: Query) -> Ranking:
        began = time.monotonic()
        status = installed.why_unused(store.home, store.settings)
        if not status:
            request: dict[str, object] = {
                "op": "rank",
                "query": query.replace(text=focus(query.text)).as_dict(),
                "waits": waits_for_model,
            }
            reply = ask(store.home, request, deadline - began, waits_for_model) or {"refused": "not ready in time"}
            if "hits" in reply:
                waited = (time.monotonic() - began) * 1000 - reply["encode_ms"] - reply["rank_ms"]
                return Ranking(**{**reply, "hits": tuple(Hit(*hit) for hit in reply["hits"]), "wait_ms": waited})
            status = reply["refused"]
        asked = time.monotonic()
        ranking = by_words(store, query)
        spent = {"wait_ms": (asked - began) * 1000, "rank_ms": (time.monotonic() - asked) * 1000}
        return ranking.replace(neural=f"{status}, so words alone were matched", **spent)

    return rank
