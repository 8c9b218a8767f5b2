"""Links between memories: a repeat adds a source, a reversal replaces, and an unclear conflict shows both."""

from dataclasses import replace

from passalong.core import clock
from passalong.core.errors import Declined
from passalong.core.frame import SHORT_ID
from passalong.core.memory import EVERYWHERE, SHARED, STATED, VERIFIED, Memory
from passalong.core.statement import text_digest
from passalong.memory.chats.caller import author
from passalong.memory.recall.search import Query, by_words
from passalong.memory.saving import binding
from passalong.store import memories, memory_writes, project_links
from passalong.store.database import Store
from passalong.text.relations import REPEAT, REVERSAL, relation, sought_words

_NEIGHBOURS, _RIVALS = 12, 24


def related(store: Store, memory: Memory) -> list[tuple[str, Memory]]:
    """(relation, other) for each current memory of the project that this one repeats, reverses or disputes."""
    # "We switched to pnpm" shares no word with "Use npm", and chatter brings neighbours of its own.
    searches = ((memory.text, _NEIGHBOURS), (sought_words(memory.text), _RIVALS))
    projects = project_links.reach(store, memory.project)
    queries = [Query(text, projects=projects, limit=limit, unasked=True) for text, limit in searches if text]
    hits = [hit for query in queries for hit in by_words(store, query).hits]
    twins = memories.with_digest(store, text_digest(memory.text))
    found: dict[str, tuple[str, Memory]] = {}
    for other in (*twins, *memories.by_keys(store, [hit.key for hit in hits]).values()):
        shown = memories.get(store, other.repeats) if other.repeats else other
        if not shown or shown.replaced_by or shown.project not in projects or memory.id in (other.id, shown.id):
            continue
        earlier, later = (memory, other) if _said_after(other, memory) else (other, memory)
        if not binding.share_a_place(*((memory, shown) if earlier is memory else (shown, memory))):
            continue
        kind = REPEAT if other in twins else relation(binding.claim(earlier), binding.claim(later))
        if kind and (kind != REPEAT or shown.kind == memory.kind):
            found.setdefault(shown.id, (kind, shown))
    return sorted(found.values(), key=lambda pair: pair[0] != REPEAT)


def can_tie(store: Store, old: Memory, new: Memory) -> bool:
    """Whether a new memory speaks of the project, the folder and the branch in which an old one holds."""
    is_in_project = new.project == EVERYWHERE or old.project in project_links.reach(store, new.project)
    return is_in_project and binding.share_a_place(old, new)


def link(store: Store, memory: Memory, others: list[tuple[str, Memory]]) -> Memory:
    """Tie a stored memory to those that it is `related` to, and return the one that now shows its words."""
    shown = memory
    if others and others[0][0] == REPEAT:
        shown = _merge(store, memory, others[0][1])
    for kind, other in others:
        if kind == REPEAT:
            continue
        is_newer = any(_said_after(one, memory) for one in (other, *memories.linked(store, "repeats", other.id)))
        if kind == REVERSAL:
            supersede(store, *((shown, other) if is_newer else (other, shown)))
        else:
            _dispute(store, memories.stored(store, other.id), memories.stored(store, shown.id))
    return memories.stored(store, shown.id)


def supersede(store: Store, old: Memory, new: Memory) -> bool:
    """Retire `old` in favour of `new`, which takes over its pin. Call it within a transaction, with both stored.

    False if `new` may not replace it: the two are then tied as a conflict. A memory neither replaces
    nor disputes what holds in another place, and a memory that is replaced already stays as it is.
    """
    old, new = _showing(store, old), _showing(store, new)
    if old.id == new.id or old.replaced_by or new.replaced_by or not can_tie(store, old, new):
        return old.replaced_by == new.id
    allowed = _may_replace(store, new, old)
    _retire(store, old, new, allowed=allowed)
    return allowed


def restore(store: Store, memory: Memory, *, keep_both: bool = False) -> tuple[Memory, Memory | None]:
    """Make a replaced memory current. Returns it and the one that stood in its place, as they are afterwards.

    That one is replaced in its turn, or disputed if it is the team's. With `keep_both` it is left as it is.
    """
    with store.transaction():
        memory = _showing(store, memory)
        if not memory.replaced_by:
            raise Declined(f"{memory.id[:SHORT_ID]} has not been replaced, so there is nothing to restore.")
        if not memories.is_own(store, memory.id):
            raise Declined(f"Only its author, {memory.author}, can restore this shared memory. Remember it again.")
        successor = _successor(store, memory)
        memory_writes.change(store, memory.id, replaced_by="")
        if successor is None:
            return memories.stored(store, memory.id), None
        for one, other in ((memory, successor), (successor, memory)):
            if one.conflicts_with == other.id:
                memory_writes.change(store, one.id, conflicts_with="")
        if not keep_both:
            # To restore it is the user's own word, whatever backed it before.
            _retire(store, successor, memory, allowed=_may_replace(store, replace(memory, evidence=STATED), successor))
        return memories.stored(store, memory.id), memories.stored(store, successor.id)


def link_late(store: Store, memory: Memory, kind: str, earlier: Memory) -> None:
    """Tie a memory to an earlier one that has only now arrived from another machine."""
    if kind == REPEAT and memory.pinned:
        return
    for repeat in memories.linked(store, "repeats", memory.id) if kind == REPEAT else ():
        memory_writes.change(store, repeat.id, repeats=earlier.id)
    link(store, memory, [(kind, earlier)])


def unlink(store: Store, memory: Memory) -> None:
    """Undo a memory's ties before it is erased, hidden or reworded. Its best repeat takes its place."""
    memory = memories.stored(store, memory.id)
    repeats = memories.tied_to(store, "repeats", memory.id)
    heir = min(repeats, key=lambda one: (one.evidence not in VERIFIED, one.created), default=None)
    _hand_over(store, memory, heir)
    if memory.repeats or memory.replaced_by or memory.conflicts_with:
        memory_writes.change(store, memory.id, repeats="", replaced_by="", conflicts_with="")


def _retire(store: Store, old: Memory, new: Memory, *, allowed: bool) -> None:
    if not allowed:
        _dispute(store, memories.stored(store, old.id), memories.stored(store, new.id))
        return
    memory_writes.change(store, old.id, replaced_by=new.id, pinned=False)
    if old.pinned:
        memory_writes.change(store, new.id, pinned=True)


def _successor(store: Store, memory: Memory) -> Memory | None:
    """The current memory at the end of a chain of replacements."""
    seen = {memory.id}
    while memory.replaced_by:
        following = memories.get(store, memory.replaced_by)
        if following is None or (memory := _showing(store, following)).id in seen:
            return None
        seen.add(memory.id)
    return memory


def _showing(store: Store, memory: Memory) -> Memory:
    """The memory that shows these words: itself, or the one that it repeats."""
    memory = memories.stored(store, memory.id)
    return (memories.get(store, memory.repeats) if memory.repeats else None) or memory


def _said_after(stored: Memory, arriving: Memory) -> bool:
    """Whether one memory was said after another. If a date lies in the future, the order of saving decides."""
    return arriving.created < stored.created <= clock.now()


def _dispute(store: Store, old: Memory, new: Memory) -> None:
    """Tie two memories as a conflict. Each can point at one rival, so a second tie is kept on the other side."""
    if old.conflicts_with == new.id or new.conflicts_with == old.id:
        return
    if _has_rival(store, new) and memories.is_own(store, old.id) and not _has_rival(store, old):
        old, new = new, old
    memory_writes.change(store, new.id, conflicts_with=old.id)


def _has_rival(store: Store, memory: Memory) -> bool:
    rival = memories.get(store, memory.conflicts_with)
    return bool(rival and not rival.replaced_by)


def _merge(store: Store, memory: Memory, shown: Memory) -> Memory:
    if memory.evidence in VERIFIED and shown.evidence not in VERIFIED:
        _hand_over(store, shown, memory)
        memory, shown = shown, memory
    memory_writes.change(store, memory.id, repeats=shown.id, conflicts_with="")
    return shown


def _hand_over(store: Store, memory: Memory, heir: Memory | None) -> None:
    successor = heir.id if heir else ""
    if heir:
        ties = {name: getattr(memory, name) for name in ("replaced_by", "conflicts_with", "pinned")}
        memory_writes.change(store, heir.id, repeats="", **ties)
    for tie, target in (
        ("repeats", successor),
        ("conflicts_with", successor),
        ("replaced_by", successor or memory.replaced_by),
    ):
        for other in memories.tied_to(store, tie, memory.id):
            memory_writes.change(store, other.id, **{tie: target})


def _may_replace(store: Store, new: Memory, old: Memory) -> bool:
    """An agent's word does not overrule the user's, nor one person's the team's."""
    outranked = old.evidence in VERIFIED and new.evidence not in VERIFIED
    return not outranked and (old.kind != SHARED or (new.kind == SHARED and old.author == author(store)))
