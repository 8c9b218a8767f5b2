"""Ranking by words. It works in any process, with no model."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from math import log

from passalong.core import words
from passalong.memory.recall import neighbours
from passalong.memory.recall.chatter import is_chatter
from passalong.store import index
from passalong.store.database import Store
from passalong.store.index import HISTORY as HISTORY
from passalong.store.index import MEMORIES as MEMORIES

Ranker = Callable[[Store, "Query"], "Ranking"]

# A pasted log has its human sentence at one end.
_END_CHARACTERS = 1_500
_QUICK_POSTINGS, _THOROUGH_POSTINGS = 1_000, 12_000
# More than this are the times and counters of a pasted log. Being rare, they would crowd out its words.
_MOST_NUMBERS = 12
_K1, _B = 1.2, 0.75
# The share of a query that makes a strong match: of a question or a search, of another prompt, and of chatter.
_SHARE_OF_QUESTION, _SHARE_OF_REMARK, _SHARE_OF_CHATTER = 0.25, 0.35, 0.8
# A name from code that few records hold outweighs any likeness. One such as GitHub or v2 only tips the scale.
_EXACT, _PLAIN_NAME = 1.0, 0.2
_FEW, _FEW_SHARE = 5, 0.01
_MANY_TERMS = 12


@dataclass(frozen=True)
class Query:
    """`projects` limits the search; empty means all. `unasked` is a hook's search: quick, and often silent."""

    text: str
    table: str = MEMORIES
    projects: tuple[str, ...] = ()
    limit: int = 40
    unasked: bool = False


@dataclass(frozen=True)
class Hit:
    """A record's key in its table. `strong` means a clear match, which a hook may offer without being asked.

    Shared words count for more in an excerpt's score than in a memory's. `lift` makes up the difference.
    """

    key: int
    score: float
    strong: bool
    lift: float = 0


@dataclass(frozen=True)
class Match:
    """`share` is a BM25 score, where 1 is a record of average length that holds each of the query's terms.

    `exact` is what the record earns for holding the query's rare identifiers.
    """

    share: float
    exact: float
    strong: bool


NO_MATCH = Match(0, 0, False)


@dataclass(frozen=True)
class Ranking:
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
    """The ranking without a model."""
    found = matches(store, query).items()
    return Ranking(best_first(Hit(key, match.share + match.exact, match.strong) for key, match in found))


def best_first(hits: Iterable[Hit]) -> tuple[Hit, ...]:
    """Hits by score, and then the newest."""
    return tuple(sorted(hits, key=lambda hit: (-hit.score, -hit.key)))


def matches(store: Store, query: Query, others: Collection[int] = ()) -> dict[int, Match]:
    """The records that match by words. Excerpts, `others` among them, also gain from their neighbours and dates."""
    found = _by_terms(store, query)
    if query.table == HISTORY:
        shares = {key: match.share for key, match in found.items()}
        for key, gain in neighbours.gains(store, focus(query.text), shares, others).items():
            match = found.get(key, NO_MATCH)
            found[key] = Match(match.share + gain, match.exact, match.strong or gain >= _SHARE_OF_QUESTION)
    return found


def _by_terms(store: Store, query: Query) -> dict[int, Match]:
    """BM25 over the records that hold the query's rarest terms."""
    text = focus(query.text)
    terms = words.key_terms(text) or ([] if query.unasked else list(dict.fromkeys(words.terms(text))))
    postings = _QUICK_POSTINGS if query.unasked else _THOROUGH_POSTINGS
    if sum(map(str.isdigit, terms)) > _MOST_NUMBERS:
        terms = [term for term in terms if not term.isdigit()]
    found = index.candidates(store, query.table, terms, query.projects, postings, query.limit)
    if not found.terms:
        return {}
    counts = {term: found.frequencies.get(term, 1) for term in terms}
    weights = {term: log(1 + (found.total - count + 0.5) / (count + 0.5)) for term, count in counts.items()}
    whole = sum(weights.values())
    few = max(_FEW, _FEW_SHARE * found.total)
    names = {
        term: _PLAIN_NAME if len(token) < 4 or (token.isalpha() and len(token) <= 10) else _EXACT
        for term, token in words.identifiers(text).items()
        if term in counts and counts[term] <= few
    }
    # An English model cannot make up for strictness in Russian or Chinese.
    lenient = not query.unasked or "?" in text or not "".join(terms).isascii()
    enough_share = _SHARE_OF_QUESTION if lenient else _SHARE_OF_REMARK
    is_long = query.unasked and len(terms) >= _MANY_TERMS
    average = sum(map(len, found.terms.values())) / len(found.terms)
    result = {}
    for key, held in found.terms.items():
        shared = weights.keys() & held
        damping = _K1 * (1 - _B + _B * len(held) / average)
        share = sum(weights[t] * (n := held.count(t)) * (_K1 + 1) / (n + damping) for t in shared) / whole
        exact = sum(names[term] / len(names) for term in shared & names.keys())
        telling = sum(len(term) > 1 for term in shared)
        covers = sum(map(weights.__getitem__, shared)) >= enough_share * whole and (telling or not query.unasked)
        # A long prompt shares a few terms with any record, so it must hold a good part of this one, or a rare name.
        enough_terms = max(3, len(set(held)) // 3) if is_long else min(3, 2 + len(terms) // _MANY_TERMS)
        named = exact and (not is_long or any(names.get(term) == _EXACT for term in shared))
        result[key] = Match(share, exact, bool(named or covers or telling >= enough_terms))
    if query.unasked and any(match.strong for match in result.values()) and is_chatter(text):
        for key, match in result.items():
            nearly_all = len(terms) > 1 and match.share >= _SHARE_OF_CHATTER
            result[key] = Match(match.share, match.exact, nearly_all or match.exact > _PLAIN_NAME)
    return result
