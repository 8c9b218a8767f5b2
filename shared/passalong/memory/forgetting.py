"""Erasing and hiding what was kept."""

from __future__ import annotations

from passalong.core import clock, words
from passalong.core.memory import Excerpt, Memory
from passalong.core.statement import contains
from passalong.memory import links
from passalong.store import chats, erasure, history, index, memories, turns
from passalong.store.database import Store

_SEARCHED_TERMS = 12


def forget(store: Store, record: Memory | Excerpt) -> bool:
    """Erase a memory with its repeats and its traces in history, or one excerpt. False while copies may remain."""
    with store.transaction():
        if isinstance(record, Excerpt):
            history.erase(store, "id = ?", record.id)
        else:
            for memory in (*memories.linked(store, "repeats", record.id), record):
                forget_words(store, memory)
                erase(store, [memory])
    return purge(store)


def forget_words(store: Store, memory: Memory) -> None:
    """Erase a memory's words wherever else we hold them, and bar them from coming back."""
    erasure.note_forgotten(store, memory.text, clock.now())
    history.erase(store, "turn_key = (SELECT turn_key FROM memories WHERE id = ?)", memory.id)
    for key in index.holding_all(store, index.HISTORY, words.key_terms(memory.text)[:_SEARCHED_TERMS]):
        if contains(history.select_any(store, "key = ?", key)[key].text, memory.text):
            history.erase(store, "key = ?", key)
    for turn in turns.select(store, turns.WAITING):
        said = (
            turn.prompt,
            turn.reply,
            *(f"{step.subject} {step.output}" for step in turns.steps(store, turn)),
        )
        if any(contains(text, memory.text) for text in said):
            turns.erase_text(store, turn, keep=False)
    for chat in chats.select(store, "proposal != ''"):
        if contains(chat.proposal, memory.text):
            chats.change(store, chat, proposal="")


def erase(store: Store, doomed: list[Memory]) -> None:
    """Delete memories, leaving their repeats and what they replaced standing."""
    for memory in doomed:
        links.unlink(store, memory)
        memories.erase(store, memory.id)


def hide(store: Store, hidden: list[Memory]) -> None:
    """Take memories out of every read, until they are revealed or erased."""
    for memory in hidden:
        links.unlink(store, memory)
        memories.change(store, memory.id, hidden=True)


def reveal(store: Store, hidden: list[Memory]) -> None:
    """Bring hidden memories back."""
    for memory in hidden:
        memories.change(store, memory.id, hidden=False)
        links.link(store, memory, links.related(store, memory))


def erase_history(store: Store) -> bool:
    """Erase all history. False while copies may remain."""
    if index.size(store, index.HISTORY):
        with store.transaction():
            history.erase_all(store)
    return purge(store)


def purge(store: Store) -> bool:
    """Make deleted text leave the files. False if another process delayed that: the worker tries again."""
    return erasure.purge(store)
