"""The test decision of `passalong verify`, which stays on this machine and only for as long as the check runs."""

from __future__ import annotations

import os

from passalong.core.memory import CHECK_MARK, Memory
from passalong.memory.saving import forgetting, links
from passalong.store import handoffs, memories
from passalong.store.database import Store

_RUNNING = "running check"


def new_mark() -> str:
    """A word that no one else will write."""
    return CHECK_MARK + os.urandom(4).hex()


def is_awaited(store: Store, text: str) -> bool:
    """Whether a text is part of the check that is running."""
    return bool(mark := store.meta(_RUNNING)) and mark in text


def await_mark(store: Store, mark: str) -> None:
    """Accept memories with this mark."""
    store.set_meta(_RUNNING, mark)


def saved(store: Store, mark: str) -> list[Memory]:
    """The memories with this mark, oldest first."""
    return memories.local_containing(store, mark)


def readers(store: Store, mark: str) -> list[tuple[str, str]]:
    """(client, chat) for each chat that was handed a memory with this mark."""
    return handoffs.readers_of(store, mark)


def end(store: Store) -> None:
    """Remove the check's memories, leaving no entry on the forgotten list, and accept no more."""
    with store.transaction():
        for memory in saved(store, mark) if (mark := store.meta(_RUNNING)) else ():
            links.unlink(store, memory)
            memories.drop(store, memory.id)
        store.drop_meta(_RUNNING)
    forgetting.purge(store)
