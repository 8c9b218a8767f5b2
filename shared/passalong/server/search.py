"""Ranking by words, for callers that have no local store.

Only a term's newest postings are read, so the cost does not grow with the number of memories.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from passalong.core.memory import EVERYWHERE, VERIFIED
from passalong.core.wire import WireMemory
from passalong.core.words import key_terms
from passalong.server import reading, switches
from passalong.server.database import Transaction
from passalong.server.space import Space, both
from passalong.server.tokens import Caller

POSTINGS = 500
_MOST_TERMS = 32
_SPARE_CANDIDATES = 24
_HOME_BONUS, _VERIFIED_BONUS = 1.2, 1.1
# Of the best score. Below it, a memory shares only a common word with the query.
_LEAST_SHARE = 0.25


@dataclass(frozen=True)
class Postings:
    """Positions in one space: of the memories that hold each term, and of those among them that apply here."""

    by_term: dict[str, set[int]]
    at_home: set[int]


def best(
    tx: Transaction, caller: Caller, query: str, limit: int, only: list[str] | None, here: str = ""
) -> list[WireMemory]:
    """The current memories that hold a query's rarest words, those of `here` first. With no query, the newest.

    Projects that the caller has switched off are left out.
    """
    # While its statistics lag behind an upload, PostgreSQL would sort all of a term's rows to find the newest.
    tx.run("personal", "SELECT set_config('enable_sort', 'off', true), set_config('jit', 'off', true)")
    off = switches.projects_off(Space(tx, caller, "personal"))
    if not query.strip():
        within = only or ([here, EVERYWHERE] if here else None)
        return _without_repeats(reading.newest(tx, caller, within, off, limit + _SPARE_CANDIDATES))[:limit]
    terms = key_terms(query)[:_MOST_TERMS]
    postings = {space: _postings(space, terms, only, here, off) for space in both(tx, caller).values()}
    weights = {term: _weight(sum(len(found.by_term[term]) for found in postings.values())) for term in terms}
    scored = [
        (_score(memory, held, weights, here), memory.created, memory)
        for space, found in reversed(postings.items())  # The transaction still has the last one's role.
        for memory, held in _candidates(space, found, weights, limit + _SPARE_CANDIDATES)
    ]
    scored.sort(key=lambda one: one[:2], reverse=True)
    return _without_repeats([memory for score, _, memory in scored if score >= scored[0][0] * _LEAST_SHARE])[:limit]


def _postings(space: Space, terms: list[str], only: list[str] | None, here: str, off: list[str]) -> Postings:
    """Each term's newest memories. Those of `here` are read apart, lest other projects' crowd them out.

    Those of the projects that are `off` are read apart too, to be taken out of what was found in all projects.
    """
    wanted: Sequence[str | None] = only or [here, EVERYWHERE, None]
    rows = space.run(
        f"""SELECT word, project, ARRAY(
                SELECT position FROM {space.schema}.postings
                WHERE space = %(space)s AND project_key = coalesce(md5(project), '') AND term = word
                ORDER BY position DESC LIMIT {POSTINGS}
            ) AS found FROM unnest(%(terms)s::text[]) word, unnest(%(projects)s::text[]) project""",
        terms=terms,
        projects=[*wanted, *off],
    )
    postings = Postings({term: set() for term in terms}, set())
    withheld = {position for row in rows if row["project"] in off for position in row["found"]}
    for row in rows:
        found = set(row["found"]) - withheld
        postings.by_term[row["word"]].update(found)
        postings.at_home.update(found if row["project"] is not None else ())
    return postings


def _weight(count: int) -> float:
    return math.log(1 + 2 * POSTINGS / (1 + count))


def _candidates(
    space: Space, postings: Postings, weights: dict[str, float], limit: int
) -> list[tuple[WireMemory, list[str]]]:
    """The memories with the heaviest postings, each with all its terms."""
    totals: dict[int, float] = defaultdict(float)
    for term, positions in postings.by_term.items():
        for position in positions:
            totals[position] += weights[term]
    for position in postings.at_home:
        totals[position] *= _HOME_BONUS
    if not totals:
        return []
    rows = space.run(
        f"""SELECT found.* FROM unnest(%(positions)s::bigint[]) wanted, LATERAL (
                SELECT body, terms FROM {space.schema}.records WHERE space = %(space)s AND position = wanted LIMIT 1
            ) found""",
        positions=sorted(totals, key=lambda position: (totals[position], position))[-limit:],
    )
    return [(space.memory(row["body"]), row["terms"]) for row in rows]


def _score(memory: WireMemory, held: list[str], weights: dict[str, float], here: str) -> float:
    score = sum(weight for term, weight in weights.items() if term in held)
    score *= _HOME_BONUS if memory.project in (here, EVERYWHERE) else 1
    return score * (_VERIFIED_BONUS if memory.evidence in VERIFIED else 1)


def _without_repeats(memories: list[WireMemory]) -> list[WireMemory]:
    ids = {memory.id for memory in memories}
    return [memory for memory in memories if memory.repeats not in ids]
