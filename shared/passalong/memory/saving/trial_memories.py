"""The made-up memory of `passalong verify`. It stays on this machine, and only while the check runs."""

import os

from passalong.core.memory import CODE_WORD_PREFIX, Memory
from passalong.memory.saving import forgetting, links
from passalong.store import handoffs, memories, memory_writes
from passalong.store.database import Store

_RUNNING = "running check"


def new_code_word() -> str:
    """A random word by which the check recognises its own memory."""
    return CODE_WORD_PREFIX + os.urandom(4).hex()


def is_awaited(store: Store, text: str) -> bool:
    """Whether a text is part of the check that is running."""
    return bool(code_word := store.meta(_RUNNING)) and code_word in text


def await_code_word(store: Store, code_word: str) -> None:
    """Accept memories with this code word."""
    store.set_meta(_RUNNING, code_word)


def saved(store: Store, code_word: str) -> list[Memory]:
    """The memories with this code word, oldest first."""
    return memories.local_containing(store, code_word)


def readers(store: Store, code_word: str) -> list[tuple[str, str]]:
    """(client, chat) for each chat that was handed a memory with this code word."""
    return handoffs.readers_of(store, code_word)


def end(store: Store) -> None:
    """Remove the check's memories, leaving no entry on the forgotten list, and accept no more."""
    with store.transaction():
        for memory in saved(store, code_word) if (code_word := store.meta(_RUNNING)) else ():
            links.unlink(store, memory)
            memory_writes.drop(store, memory.id)
        store.drop_meta(_RUNNING)
    forgetting.purge(store)
