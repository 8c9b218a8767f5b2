"""Searching memories and history on request."""

from __future__ import annotations

from passalong.core.memory import VERIFIED, Excerpt, Memory
from passalong.core.record import Record
from passalong.memory.access import Caller
from passalong.memory.items import Item, describe
from passalong.memory.search import HISTORY, Hit, Query, Ranking, focus
from passalong.store import history, memories, projects
from passalong.store.database import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from passalong.memory.search import Ranker

# An original decision outranks an agent's later report of it.
_NOTED_WEIGHT = 0.6
# A match from here goes before better ones from elsewhere, unless it is this much weaker than the best.
_WEAK = 0.4


class Found(Record):
    items: tuple[Item, ...]
    excerpts: tuple[Excerpt, ...]
    ranking: Ranking
    remarks: tuple[str, ...] = ()


def search(store: Store, caller: Caller, text: str, limit: int, rank: Ranker, project: str = "") -> Found:
    """Memories of one project or of all, a named project's and this one's first; then past chats."""
    within = (project,) if project else ()
    ranking = rank(store, Query(text, projects=within, limit=max(40, limit * 2)))
    scored = current(store, ranking.hits)
    if not project and len(ranking.hits) >= 40:  # Other projects may have crowded this one out.
        scored += current(store, rank(store, Query(text, projects=caller.scope, limit=limit * 2)).hits)
    floor = max((hit.score for _, hit in scored), default=0) * _WEAK
    near = [memory for memory, hit in scored if memory.project in caller.scope and hit.score >= floor]
    named = [] if project else named_by(store, caller, text, rank, unasked=False)
    best = {m.id: m for m in (*named, *near, *(memory for memory, _ in scored)) if is_open(store, m, project)}
    items = tuple(describe(store, memory, caller.project) for memory in list(best.values())[:limit])
    return Found(items, _excerpts(store, caller, Query(text, HISTORY, within, limit * 4), limit, rank), ranking)


def current(store: Store, hits: Sequence[Hit]) -> list[tuple[Memory, Hit]]:
    """The visible, current memory behind each hit, best first. A repeat stands for the memory that shows it."""
    by_key = memories.by_keys(store, [hit.key for hit in hits])
    found: dict[str, tuple[Memory, Hit]] = {}
    for hit in hits:
        memory = by_key.get(hit.key)
        memory = memories.get(store, memory.repeats) if memory and memory.repeats else memory
        if memory and not memory.replaced_by:
            weighted = hit if memory.evidence in VERIFIED else hit.replace(score=hit.score * _NOTED_WEIGHT)
            found.setdefault(memory.id, (memory, weighted))
    return sorted(found.values(), key=lambda pair: -pair[1].score)


def named_by(store: Store, caller: Caller, text: str, rank: Ranker, unasked: bool) -> list[Memory]:
    """The best memories of the other projects that a text names."""
    if not projects.has_names(store, besides=caller.scope):
        return []
    from passalong.filters import project_names

    rows = projects.named(store, project_names.named_in(focus(text)))
    ours = {name for name, project, memory in rows if project in caller.scope and memory is None}
    others = [(p, memory) for name, p, memory in rows if name not in ours and p not in caller.scope]
    whole = {project for project, memory in others if memory is None}
    single = {memory for _, memory in others if memory}
    if not others:
        return []
    hits = rank(store, Query(text, projects=tuple({project for project, _ in others}), unasked=unasked)).hits
    found = [memory for memory, _ in current(store, hits) if memory.project in whole or memory.id in single]
    # "Do it as we did in X" may share no word with what we did there.
    for project in sorted(whole - {memory.project for memory in found}):
        where = f"project = ? AND {memories.CURRENT}"
        found += memories.select(store, where, project, order="standing, created DESC", limit=3)
    return [memory for memory in found if is_open(store, memory)]


def is_open(store: Store, record: Memory | Excerpt, only: str = "") -> bool:
    """False for a record of a project that is switched off, or of another than the `only` one."""
    return record.project not in store.settings.disabled_projects and only in ("", record.project)


def _excerpts(store: Store, caller: Caller, query: Query, limit: int, rank: Ranker) -> tuple[Excerpt, ...]:
    if not store.settings.history:
        return ()
    hits = rank(store, query).hits
    by_key = history.by_keys(store, [hit.key for hit in hits])
    found = (by_key[hit.key] for hit in hits if hit.key in by_key)
    return tuple(excerpt for excerpt in found if is_open(store, excerpt, *query.projects))[:limit]
