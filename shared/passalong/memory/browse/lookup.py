"""Finding a record by its id, listing memories and counting them."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from passalong.core.errors import BadInput, Declined, NotFound, ServerFailure
from passalong.core.memory import Excerpt, Memory
from passalong.memory import disabled_projects
from passalong.store import history, index, memories, spool, turns
from passalong.store.database import Store, slots

_SHORTEST_PREFIX = 4
_PAGE = 1_000


def find(store: Store, prefix: str) -> Memory | Excerpt:
    """The one memory or excerpt whose id begins like this."""
    prefix = prefix.strip()
    found: list[Memory | Excerpt] = []
    # Our ids are in lower case. One that was made through the team server's API may not be.
    for spelling in {prefix, prefix.lower()} if len(prefix) >= _SHORTEST_PREFIX and prefix.isascii() else ():
        span = ("id >= ? AND id < ?", spelling, f"{spelling}~")
        found += [*memories.select(store, *span), *history.select(store, *span).values()]
    if not found and store.account and not store.shared_readable:
        raise ServerFailure(f"{prefix[:40]!r} is not here, and team memory is unavailable. `passalong sync` says why.")
    if not found:
        raise NotFound(f"No memory has the id {prefix[:40]!r}. `passalong list --all` shows the ids.")
    if len(found) > 1:
        raise BadInput(f"{prefix} may mean {' or '.join(one.id for one in found[:5])}. Give more of the id.")
    return found[0]


def find_readable(store: Store, prefix: str) -> Memory | Excerpt:
    """As `find`, for a model: not in a project that is switched off."""
    found = find(store, prefix)
    if disabled_projects.is_off_by_id(store, found.project):
        raise Declined("passalong is off for the project that this belongs to.")
    return found


def find_memory(store: Store, prefix: str) -> Memory:
    """As `find`, where an excerpt will not do."""
    found = find(store, prefix)
    if isinstance(found, Excerpt):
        raise BadInput(f"{found.id} is a piece of a past chat, not a memory. Use `remember` to keep its words.")
    return found


def newest(store: Store, projects: Collection[str] = (), replaced: bool = False, limit: int = -1) -> list[Memory]:
    """Current memories, or those that were replaced, in some projects or in all."""
    where = "repeats = '' AND replaced_by != ''" if replaced else memories.CURRENT
    within = f" AND project IN ({slots(projects)})" if projects else ""
    return memories.select(store, where + within, *projects, order="created DESC, key DESC", limit=limit)


def oldest_first(store: Store) -> Iterator[Memory]:
    """Every memory, with the repeats and the replaced, a page at a time."""
    last = store.value("SELECT max(key) FROM memories") or 0
    for start in range(0, last + 1, _PAGE):
        yield from memories.select(store, "key >= ? AND key < ?", start, start + _PAGE, order="key")


def replaced_by(store: Store, memory: Memory) -> list[Memory]:
    """What a memory replaced."""
    return memories.linked(store, "replaced_by", memory.id)


def source_turn(store: Store, memory: Memory) -> list[Excerpt]:
    """The prompt and reply that a memory came from, where history has them."""
    found = history.select(store, "turn_key = (SELECT turn_key FROM memories WHERE id = ?)", memory.id)
    if not found and memory.turn:  # Records from another machine have no turn here.
        where = "chat = ? AND agent = ? AND turn = ? AND turn_key IS NULL"
        found = history.select(store, where, memory.chat, memory.agent, memory.turn)
    return list(found.values())


def counts(store: Store) -> dict[str, int]:
    """How much the store holds, and how much work waits."""
    return {
        "memories": memories.count(store, memories.CURRENT),
        "replaced": memories.count(store, "replaced_by != '' AND repeats = ''"),
        "history": index.size(store, index.HISTORY),
        "waiting": turns.ended_count(store) + len(spool.waiting(store.home)),
    }


def last_saved(store: Store, agent: str) -> str:
    """When a client last gave a memory, or nothing."""
    where = "agent = ? AND repeats = '' AND via != 'imported'"
    return next((memory.created for memory in memories.select(store, where, agent, order="created DESC", limit=1)), "")


def reminders_and_saves(store: Store, agent: str) -> tuple[int, int]:
    """How many of a client's turns came with a reminder, and how many notes its model has saved."""
    return turns.reminders_and_saves(store, agent)
