"""Withdrawing a memory: it leaves every read and the team server, and stays here so that it can be brought back."""

from passalong.core.errors import Declined
from passalong.core.memory import Memory
from passalong.memory.saving import forgetting, links
from passalong.store import memories, memory_writes
from passalong.store.database import Store


def withdraw(store: Store, memory: Memory, *, with_older: bool = False) -> Memory:
    """Withdraw a memory with its repeats, within the caller's transaction. It may come back under a new id.

    What it replaced is current again, or goes with it if `with_older`.
    """
    if not memories.is_own(store, memory.id):
        raise Declined(f"Only its author, {memory.author}, can withdraw this shared memory.")
    replaced = [old.id for old in memories.linked(store, "replaced_by", memory.id)]
    companions = [
        (tie, withdraw(store, one, with_older=with_older))
        for tie in ("repeats", *["replaced_by"] * with_older)
        for one in memories.linked(store, tie, memory.id)
        if memories.is_own(store, one.id)
    ]
    links.unlink(store, memory)
    withdrawn = memory_writes.withdraw(store, memory.id, replaced)
    for tie, companion in companions:
        memory_writes.change(store, companion.id, **{tie: withdrawn.id})
    return withdrawn


def restore(store: Store, memory: Memory, *, keep_both: bool = False) -> tuple[Memory, Memory | None]:
    """Bring back a withdrawn or a replaced memory. Returns it, and the one that had replaced it, if any."""
    with store.transaction():
        if not memories.is_withdrawn(store, memory.id):
            return links.restore(store, memory, keep_both=keep_both)
        memory_writes.change(store, memory.id, repeats="", replaced_by="")
        _reveal_companions(store, memory)
        forgetting.reveal(store, [memories.stored(store, memory.id)])
        for old in memories.replaced_before_withdrawal(store, memory.id):
            links.supersede(store, old, memory)
        return memories.stored(store, memory.id), None


def _reveal_companions(store: Store, memory: Memory) -> None:
    for tie in ("repeats", "replaced_by"):
        for companion in memories.tied_to(store, tie, memory.id):
            memory_writes.change(store, companion.id, hidden=False)
            _reveal_companions(store, companion)
