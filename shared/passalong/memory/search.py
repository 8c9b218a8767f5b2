"""Ranking by words. It works in any process, with no model."""

from __future__ import annotations

from math import log

from passalong.core import words
from passalong.core.record import Record
from passalong.store import index
from passalong.store.database import Store
from passalong.store.index import HISTORY as HISTORY
from passalong.store.index import MEMORIES as MEMORIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Ranker = Callable[[Store, "Query"], "Ranking"]

# A pasted log has its human sentence at one end.
_END_CHARACTERS = 1_500
_QUICK_POSTINGS, _THOROUGH_POSTINGS = 1_000, 12_000
_K1, _B = 1.2, 0.75


class Query(Record):
    """`projects` limits the search; empty means all. `unasked` is a hook's search: quick, and often silent."""

    text: str
    table: str = MEMORIES
    projects: tuple[str, ...] = ()
    limit: int = 40
    unasked: bool = False


class Hit(Record):
    """A record's key in its table. `strong` means that it bears on the query enough to be offered unasked."""

    key: int
    score: float
    strong: bool


class Ranking(Record):
    """Best first. A hit is only a key: whoever reads it checks again that the record may be seen."""

    hits: tuple[Hit, ...]
    neural: str = "not used"
    wait_ms: float = 0
    encode_ms: float = 0
    rank_ms: float = 0


def focus(text: str) -> str:
    """The part of a long query that is searched for."""
    return text if len(text) <= 2 * _END_CHARACTERS else f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"


def by_words(store: Store, query: Query) -> Ranking:
    """BM25 over the records that hold the query's rarest terms."""
    text = focus(query.text)
    terms = words.key_terms(text) or ([] if query.unasked else list(dict.fromkeys(words.terms(text))))
    postings = _QUICK_POSTINGS if query.unasked else _THOROUGH_POSTINGS
    found = index.candidates(store, query.table, terms, query.projects, postings, query.limit)
    if not found.terms:
        return Ranking(())
    exact = words.identifier_terms(text)
    weights = {
        term: log(1 + (found.total - count + 0.5) / (count + 0.5)) * (2 if term in exact else 1)
        for term, count in found.frequencies.items()
    }
    average = sum(map(len, found.terms.values())) / len(found.terms)
    hits = []
    for key, held in found.terms.items():
        shared = weights.keys() & held
        damping = _K1 * (1 - _B + _B * len(held) / average)
        score = sum(weights[t] * (n := held.count(t)) * (_K1 + 1) / (n + damping) for t in shared)
        telling = [term for term in shared if len(term) > 1]
        strong = bool(shared & exact) or len(telling) >= min(3, 1 + len(terms) // 5)
        hits.append(Hit(key, score, strong))
    return Ranking(tuple(sorted(hits, key=lambda hit: (-hit.score, -hit.key))))
