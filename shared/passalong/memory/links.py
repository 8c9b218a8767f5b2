"""Keeping memory true: a repeat adds a source, a reversal replaces, an unclear conflict shows both."""

from __future__ import annotations

from passalong.core.memory import SHARED, VERIFIED, Memory
from passalong.core.statement import text_digest
from passalong.filters.relation import CONFLICT, REPEAT, REVERSAL, relation
from passalong.memory.access import author
from passalong.memory.search import Query, by_words
from passalong.store import memories
from passalong.store.database import Store

_NEIGHBOURS = 12


def related(store: Store, memory: Memory) -> list[tuple[str, Memory]]:
    """(relation, other) for the current memories of its project that this one bears on, repeats first."""
    hits = by_words(store, Query(memory.text, projects=(memory.project,), limit=_NEIGHBOURS, unasked=True)).hits
    twins = memories.select(store, "digest = ?", text_digest(memory.text))
    found: dict[str, tuple[str, Memory]] = {}
    for other in (*twins, *memories.by_keys(store, [hit.key for hit in hits]).values()):
        shown = memories.get(store, other.repeats) if other.repeats else other
        if not shown or shown.replaced_by or shown.project != memory.project or memory.id in (other.id, shown.id):
            continue
        earlier, later = sorted((other, memory), key=lambda one: one.created)
        kind = REPEAT if other in twins else relation(earlier.text, later.text)
        if kind and (kind != REPEAT or shown.kind == memory.kind):
            found.setdefault(shown.id, (kind, shown))
    return sorted(found.values(), key=lambda pair: pair[0] != REPEAT)


def link(store: Store, memory: Memory, others: list[tuple[str, Memory]]) -> Memory:
    """Tie a stored memory to those that it is `related` to, and return the one that now shows its words."""
    shown = memory
    if others and others[0][0] == REPEAT:
        shown = _merge(store, memory, others[0][1])
    for kind, other in others:
        if kind == REPEAT:
            continue
        last_said = max(source.created for source in (other, *memories.linked(store, "repeats", other.id)))
        old, new = (other, shown) if last_said <= memory.created else (shown, other)
        if kind == REVERSAL and _may_replace(store, new, old):
            memories.change(store, old.id, replaced_by=new.id)
        elif kind in (REVERSAL, CONFLICT) and other.conflicts_with != shown.id:
            memories.change(store, shown.id, conflicts_with=other.id)
    return memories.select_any(store, "id = ?", shown.id)[0]


def link_late(store: Store, memory: Memory, kind: str, earlier: Memory) -> None:
    """Tie a memory to an earlier one that has only now arrived from another machine."""
    if kind == REPEAT and memory.pinned:
        return
    for repeat in memories.linked(store, "repeats", memory.id) if kind == REPEAT else ():
        memories.change(store, repeat.id, repeats=earlier.id)
    link(store, memory, [(kind, earlier)])


def unlink(store: Store, memory: Memory) -> None:
    """Undo a memory's ties before it is erased, hidden or reworded. Its best repeat takes its place."""
    memory = memories.select_any(store, "id = ?", memory.id)[0]
    repeats = memories.select_any(store, "repeats != '' AND repeats = ?", memory.id)
    heir = min(repeats, key=lambda one: (one.evidence not in VERIFIED, one.created), default=None)
    _hand_over(store, memory, heir)
    if memory.repeats or memory.replaced_by or memory.conflicts_with:
        memories.change(store, memory.id, repeats="", replaced_by="", conflicts_with="")


def _merge(store: Store, memory: Memory, shown: Memory) -> Memory:
    if memory.evidence in VERIFIED and shown.evidence not in VERIFIED:
        _hand_over(store, shown, memory)
        memory, shown = shown, memory
    memories.change(store, memory.id, repeats=shown.id, conflicts_with="")
    return shown


def _hand_over(store: Store, memory: Memory, heir: Memory | None) -> None:
    successor = heir.id if heir else ""
    if heir:
        ties = {name: getattr(memory, name) for name in ("replaced_by", "conflicts_with", "pinned")}
        memories.change(store, heir.id, repeats="", **ties)
    for tie, target in (
        ("repeats", successor),
        ("conflicts_with", successor),
        ("replaced_by", successor or memory.replaced_by),
    ):
        for other in memories.select_any(store, f"{tie} != '' AND {tie} = ?", memory.id):
            memories.change(store, other.id, **{tie: target})


def _may_replace(store: Store, new: Memory, old: Memory) -> bool:
    """An agent's word does not overrule the user's, nor one person's the team's."""
    outranked = old.evidence in VERIFIED and new.evidence not in VERIFIED
    return not outranked and (old.kind != SHARED or (new.kind == SHARED and old.author == author(store)))
