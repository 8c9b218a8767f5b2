"""Finding a record by its id, listing memories and counting them."""

from collections.abc import Sequence

from passalong.core.errors import BadInput, Declined, NotFound, ServerFailure
from passalong.core.frame import SHORT_ID, bare_id
from passalong.core.memory import Excerpt, Memory
from passalong.memory import disabled_projects
from passalong.store import erasure, history, index, memories, reviews, spool, turns
from passalong.store.database import Store

_SHORTEST_PREFIX = 4

# Entry points may not import store/, so they reach these queries here.
newest, oldest_first, last_saved = memories.newest, memories.oldest_first, memories.last_saved
get, is_own, is_erased = memories.get, memories.is_own, erasure.is_erased
is_withdrawn = memories.is_withdrawn
unreviewed, mark_reviewed = reviews.waiting, reviews.mark
source_turn, reminders_and_saves = history.source_of, turns.reminders_and_saves


def find(store: Store, prefix: str, *, withdrawn_too: bool = False) -> Memory | Excerpt:
    """The one memory or excerpt whose id begins like this."""
    prefix = bare_id(prefix)
    found: list[Memory | Excerpt] = []
    withdrawn: list[Memory] = []
    # Our ids are in lower case. One that was made through the team server's API may not be.
    for spelling in {prefix, prefix.lower()} if len(prefix) >= _SHORTEST_PREFIX and prefix.isascii() else ():
        found += [*memories.with_id_prefix(store, spelling), *history.with_id_prefix(store, spelling)]
        withdrawn += memories.withdrawn_with_id_prefix(store, spelling)
    if withdrawn_too:
        found += withdrawn
    elif withdrawn and not found:
        raise NotFound(f"That memory was withdrawn. `passalong restore {withdrawn[0].id[:SHORT_ID]}` brings it back.")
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


def find_memory(store: Store, prefix: str, *, withdrawn_too: bool = False) -> Memory:
    """As `find`, where an excerpt will not do."""
    found = find(store, prefix, withdrawn_too=withdrawn_too)
    if isinstance(found, Excerpt):
        raise BadInput(f"{found.id} is a piece of a past chat, not a memory. Use `remember` to keep its words.")
    return found


def replaced_by(store: Store, memory: Memory) -> list[Memory]:
    """What a memory replaced."""
    return memories.linked(store, "replaced_by", memory.id)


def revived_by_forgetting(store: Store, records: Sequence[Memory | Excerpt]) -> list[Memory]:
    """The replaced memories that become current again if these records are forgotten."""
    doomed = {record.id for record in records}
    heads = [record for record in records if isinstance(record, Memory) and not record.replaced_by]
    revived: list[Memory] = []
    while heads:
        for older in replaced_by(store, heads.pop()):
            (heads if older.id in doomed else revived).append(older)
    return revived


def counts(store: Store) -> dict[str, int]:
    """How much the store holds, and how much work waits."""
    return {
        "memories": memories.count_current(store),
        "replaced": memories.count_replaced(store),
        "history": index.size(store, index.HISTORY),
        "waiting": turns.ended_count(store) + len(spool.waiting(store.home)),
    }
