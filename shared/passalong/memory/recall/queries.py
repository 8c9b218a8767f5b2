"""Searching memories and history on request."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from passalong.core.memory import VERIFIED, Excerpt, Memory
from passalong.memory import disabled_projects
from passalong.memory.chats.caller import Caller
from passalong.memory.recall import places, retellings
from passalong.memory.recall.items import Item, describe
from passalong.memory.recall.search import HISTORY, Hit, Query, Ranker, Ranking, focus
from passalong.store import history, memories, project_links, projects
from passalong.store.database import Store
from passalong.text import project_names

# A score above this makes a match no surer, and so puts no other further behind.
CERTAIN = 0.8
_NOTED_WEIGHT, _REPORT_WEIGHT = 0.85, 0.4
# A match from here goes before better ones from elsewhere, unless it is this much weaker than the best.
_WEAK = 0.4
# A loose match is shown only if it is among this many best.
_LOOSE = 3
_ONLY_LOOSE = "Nothing matched clearly. These are the nearest, and may be unrelated."
_CANDIDATES, _EXCERPT_CANDIDATES = 40, 100
# Each further excerpt of a chat counts this much less, so that one long chat does not fill the page.
_SAME_CHAT = 0.5
# A memory was kept on purpose and is known to be current, so it goes before an excerpt that matches a little better.
_MEMORY_WEIGHT = 1.15


@dataclass(frozen=True)
class Found:
    """`results` holds memories and excerpts of past chats in the one order in which they are shown."""

    results: tuple[Item | Excerpt, ...]
    ranking: Ranking
    remarks: tuple[str, ...] = ()

    @property
    def items(self) -> list[Item]:
        return [result for result in self.results if isinstance(result, Item)]

    @property
    def excerpts(self) -> list[Excerpt]:
        return [result for result in self.results if isinstance(result, Excerpt)]


def search(store: Store, caller: Caller, text: str, limit: int, rank: Ranker, project: str = "") -> Found:
    """Memories of one project or of all, a named project's and this one's first, ranked together with past chats."""
    query = Query(
        text, projects=project_links.reach(store, project) if project else (), limit=max(_CANDIDATES, limit * 2)
    )
    ranking = rank(store, query)
    hits = ranking.hits
    if not project and len(hits) >= _CANDIDATES and projects.has_names(store, besides=caller.scope):
        hits += rank(store, replace(query, projects=caller.scope)).hits  # Other projects may have crowded this one out.
    scored = [(memory, hit) for memory, hit in current(store, hits) if is_open(store, memory, project)]
    clear = [memory for memory, hit in scored if hit.strong]
    floor = _WEAK * max((hit.score for _, hit in scored), default=0)
    shown = [(m, hit) for place, (m, hit) in enumerate(scored) if hit.strong or (place < _LOOSE and hit.score >= floor)]
    clear_elsewhere = any(memory.project not in caller.scope for memory in clear)
    here = [(memory, hit) for memory, hit in shown if memory.project in caller.scope and hit.score >= floor]
    near = [memory for memory, hit in here if hit.strong or not clear_elsewhere]
    near.sort(key=lambda memory: -places.fit(memory, caller, text))
    named = [] if project else named_by(store, caller, text, rank, unasked=False)
    best = {memory.id: memory for memory in (*named, *near, *(memory for memory, _ in shown))}
    items = [describe(store, memory, caller.project) for memory in list(best.values())[:limit]]
    past = _excerpts(store, replace(query, table=HISTORY, limit=max(_EXCERPT_CANDIDATES, limit * 2)), rank)
    doubtful = (items or past) and not (named or clear or any(hit.strong for _, hit in past))
    merits = {m.id: (hit.strong, _MEMORY_WEIGHT * (hit.score + hit.lift)) for m, hit in scored}
    merits |= {memory.id: (True, math.inf) for memory in named}
    return Found(_merged(items, merits, past[:limit]), ranking, (_ONLY_LOOSE,) if doubtful else ())


def _merged(
    items: Sequence[Item], merits: Mapping[str, tuple[bool, float]], past: Sequence[tuple[Excerpt, Hit]]
) -> tuple[Item | Excerpt, ...]:
    """Both lists as one: a memory goes before the first excerpt that matches less well, or that it was made from.

    `merits` holds (whether it is a clear match, score) by memory id.
    """
    results: list[Item | Excerpt] = []
    waiting = list(items)
    for excerpt, hit in past:
        ahead = [i for i in waiting if merits[i.memory.id] >= (hit.strong, hit.score) or _is_made_from(i, excerpt)]
        waiting = [item for item in waiting if item not in ahead]
        results += [*ahead, excerpt]
    return (*results, *waiting)


def _is_made_from(item: Item, excerpt: Excerpt) -> bool:
    return any((source.chat, source.turn) == (excerpt.chat, excerpt.turn) and source.turn for source in item.sources)


def current(store: Store, hits: Sequence[Hit]) -> list[tuple[Memory, Hit]]:
    """The visible, current memory behind each hit, best first. A repeat stands for the memory that shows it."""
    by_key = memories.by_keys(store, [hit.key for hit in hits])
    found: dict[str, tuple[Memory, Hit]] = {}
    for hit in hits:
        memory = by_key.get(hit.key)
        memory = memories.get(store, memory.repeats) if memory and memory.repeats else memory
        if memory and not memory.replaced_by:
            weighted = hit if memory.evidence in VERIFIED else replace(hit, score=hit.score * _NOTED_WEIGHT)
            found.setdefault(memory.id, (memory, weighted))
    if len(found) < 2:
        return list(found.values())
    reported = {memory.id for memory, _ in found.values() if retellings.is_report(memory.text)}
    ranked = [(memory, _as_report(hit) if memory.id in reported else hit) for memory, hit in found.values()]
    ranked.sort(key=lambda pair: -pair[1].score)
    said = [(m.text, m.created, m.evidence not in VERIFIED or m.id in reported) for m, _ in ranked]
    return [ranked[position] for position in retellings.originals_first(said)]


def named_by(store: Store, caller: Caller, text: str, rank: Ranker, unasked: bool) -> list[Memory]:
    """The best memories of the other projects that a text names."""
    if not projects.has_names(store, besides=caller.scope):
        return []
    rows = projects.named(store, project_names.named_in(focus(text)))
    ours = {name for name, project, memory in rows if project in caller.scope and memory is None}
    others = [(p, memory) for name, p, memory in rows if name not in ours and p not in caller.scope]
    whole = {project for project, memory in others if memory is None}
    single = {memory for _, memory in others if memory}
    if not others:
        return []
    hits = rank(store, Query(text, projects=tuple({project for project, _ in others}), unasked=unasked)).hits
    theirs = [(memory, hit) for memory, hit in current(store, hits) if memory.project in whole or memory.id in single]
    found = [memory for memory, hit in theirs if hit.strong] or [memory for memory, _ in theirs[:_LOOSE]]
    # "Do it as we did in X" may share no word with what we did there.
    for project in sorted(whole - {memory.project for memory in found}):
        found += memories.standing(store, [project], limit=3)
    return [memory for memory in found if is_open(store, memory)]


def is_open(store: Store, record: Memory | Excerpt, only: str = "") -> bool:
    """Whether a project's records may be returned: it is not switched off, and is the `only` one if that is given."""
    is_wanted = not only or record.project in project_links.reach(store, only)
    return is_wanted and not disabled_projects.is_off_by_id(store, record.project)


def _as_report(hit: Hit) -> Hit:
    return replace(hit, score=min(hit.score, CERTAIN) * _REPORT_WEIGHT)


def _excerpts(store: Store, query: Query, rank: Ranker) -> list[tuple[Excerpt, Hit]]:
    if not store.settings.history:
        return []
    hits = rank(store, query).hits[: query.limit]
    by_key = history.by_keys(store, {hit.key + step for hit in hits for step in (0, 1)})
    # A prompt that was answered from memory is a part of that report. Its reply is the next excerpt.
    reported = {
        (e.chat, e.turn) for e in by_key.values() if e.role == "agent" and e.turn and retellings.is_report(e.text)
    }
    ranked, seen = [], dict[str, int]()
    for hit in hits:
        if (excerpt := by_key.get(hit.key)) and is_open(store, excerpt, *query.projects[:1]):
            hit = _as_report(hit) if (excerpt.chat, excerpt.turn) in reported else hit
            seen[excerpt.chat] = earlier = seen.get(excerpt.chat, -1) + 1
            ranked.append((excerpt, replace(hit, score=hit.score * _SAME_CHAT**earlier)))
    ranked.sort(key=lambda pair: -pair[1].score)
    order = retellings.originals_first([(e.text, e.created, e.role == "agent") for e, _ in ranked])
    return [ranked[position] for position in order][: None if any(hit.strong for _, hit in ranked) else _LOOSE]
