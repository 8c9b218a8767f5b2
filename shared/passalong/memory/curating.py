"""Correcting what is remembered: edit, pin and promote."""

from __future__ import annotations

from passalong.core.errors import Declined
from passalong.core.frame import SHORT_ID
from passalong.core.memory import DICTATED, EVERYWHERE, SHARED, STATED, Memory
from passalong.core.statement import contains
from passalong.filters import project_names
from passalong.memory import files, forgetting, keeping
from passalong.memory.access import author
from passalong.store import memories, projects
from passalong.store.database import Store


def edit(store: Store, memory: Memory, text: str) -> Memory:
    """Reword a memory. It becomes the user's own statement, and sources for the old words no longer back it."""
    text = keeping.checked_text(text)
    if text == memory.text:
        return memory
    if not memories.is_own(store, memory.id):
        raise Declined(f"Only its author, {memory.author}, can edit this shared memory. Remember a correction instead.")
    root = projects.root_of(store, memory.project) or ""
    named = () if memory.project == EVERYWHERE else files.as_they_are(root, text)
    edited = memory.replace(
        text=text, files=named, evidence=STATED, via=DICTATED, proof="", conflicts_with="", about=""
    )
    with store.transaction():
        if not contains(text, memory.text):
            forgetting.erase(store, forgetting.own_repeats(store, memory))
        for rival in memories.linked(store, "conflicts_with", memory.id):
            memories.change(store, rival.id, conflicts_with="")
        memories.rewrite(store, edited)
        projects.add_names(store, project_names.given_by(text), memory.project, memory.id)
        edited = memories.select_any(store, "id = ?", memory.id)[0]
    forgetting.purge(store)
    return edited


def pin(store: Store, memory: Memory, pinned: bool) -> Memory:
    """Put a memory at the top of the start block, or let it go."""
    if pinned and memory.replaced_by:
        raise Declined(f"No chat is handed this memory: {memory.replaced_by[:SHORT_ID]} replaced it. Pin that one.")
    with store.transaction():
        memories.change(store, memory.repeats or memory.id, pinned=pinned)
    return memory.replace(pinned=pinned)


def promote(store: Store, memory: Memory) -> Memory:
    """Share a personal memory with the team, for good. Its author and source agent stay."""
    keeping.checked_kind(store, SHARED)
    with store.transaction():
        if memory.kind != SHARED:
            memories.change(store, memory.id, kind=SHARED, author=author(store), repeats="", account=store.account)
        return memories.select_any(store, "id = ?", memory.id)[0]
