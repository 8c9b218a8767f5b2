"""Erasing and hiding what was kept."""

from __future__ import annotations

from passalong.core import clock, words
from passalong.core.errors import Declined
from passalong.core.memory import Excerpt, Memory
from passalong.core.statement import contains
from passalong.memory import links, turn_life
from passalong.store import accounts, erasure, history, index, memories, outbox, turns
from passalong.store.database import Store

_SEARCHED_TERMS = 12


def forget(store: Store, record: Memory | Excerpt) -> bool:
    """Erase a memory with its repeats and its traces in history, or one excerpt. False while copies may remain."""
    with store.transaction():
        if isinstance(record, Excerpt):
            history.erase(store, "id = ?", record.id)
        else:
            if not memories.is_own(store, record.id) and accounts.current(store).role != "admin":
                raise Declined(f"Only its author, {record.author}, or an admin can forget this shared memory.")
            for memory in (*own_repeats(store, record), record):
                account = store.account if memories.account_of(store, memory.id) else ""
                forget_words(store, memory)
                erase(store, [memory])
                outbox.add(store, account, outbox.FORGET_WORDS, [memory.id])
    return purge(store)


def own_repeats(store: Store, memory: Memory) -> list[Memory]:
    """The repeats that go with a memory. A teammate's repeat is their own statement, and stays."""
    return [repeat for repeat in memories.linked(store, "repeats", memory.id) if memories.is_own(store, repeat.id)]


def forget_words(store: Store, memory: Memory) -> None:
    """Erase a memory's words wherever else we hold them, and bar them from coming back."""
    erasure.note_forgotten(store, memory.text, clock.now())
    history.erase(store, "turn_key = (SELECT turn_key FROM memories WHERE id = ?)", memory.id)
    for key in index.holding_all(store, index.HISTORY, words.key_terms(memory.text)[:_SEARCHED_TERMS]):
        if contains(history.select_any(store, "key = ?", key)[key].text, memory.text):
            history.erase(store, "key = ?", key)
    for turn in turns.unfinished(store):
        said = (
            turn.prompt,
            turn.reply,
            *(f"{step.subject} {step.output}" for step in turns.steps(store, turn)),
        )
        if any(contains(text, memory.text) for text in said):
            turn_life.refuse(store, turn)
    for turn in turns.of_memory(store, memory.id):
        turn_life.refuse(store, turn)


def erase(store: Store, doomed: list[Memory]) -> None:
    """Delete memories, leaving their repeats and what they replaced standing."""
    for memory in doomed:
        links.unlink(store, memory)
        memories.erase(store, memory.id)


def hide(store: Store, hidden: list[Memory]) -> None:
    """Take memories out of every read, until they are revealed or erased."""
    for memory in hidden:
        links.unlink(store, memory)
        memories.hide(store, memory.id)


def reveal(store: Store, hidden: list[Memory]) -> None:
    """Bring hidden memories back."""
    for memory in hidden:
        memories.change(store, memory.id, hidden=False)
        links.link(store, memory, links.related(store, memory))


def erase_history(store: Store) -> bool:
    """Erase all history. False while copies may remain."""
    if history.exists(store):
        with store.transaction():
            history.erase_all(store)
    return purge(store)


def purge_if_due(store: Store) -> None:
    """Purge only if a record has gone since the last time."""
    if any(store.meta(f"purge {table}") for table in (index.MEMORIES, index.HISTORY)):
        purge(store)


def purge(store: Store) -> bool:
    """Make deleted text leave the files. False if another process delayed that: the worker tries again."""
    return erasure.purge(store)
