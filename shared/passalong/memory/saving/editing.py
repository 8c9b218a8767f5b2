"""Correcting what is remembered: edit, pin and promote."""

from __future__ import annotations

from dataclasses import replace

from passalong.core.errors import BadInput, Declined
from passalong.core.frame import SHORT_ID
from passalong.core.memory import DICTATED, EVERYWHERE, SHARED, STATED, Memory
from passalong.core.statement import text_digest
from passalong.memory.chats.caller import author
from passalong.memory.recall import named_files
from passalong.memory.saving import forgetting, keeping
from passalong.store import memories, projects
from passalong.store.database import Store
from passalong.text import project_names
from passalong.text.private_tags import without_private


def edit(store: Store, memory: Memory, text: str) -> Memory:
    """Reword a memory. It becomes the user's own statement, and no source of the old words backs it.

    An edited capture or note keeps its chat and has a category, so making that chat private still erases it.
    """
    if without_private(text) != text:
        raise BadInput(
            "An edit cannot hold a <private> tag, since the words after it would be left out. Nothing was changed. "
            "Leave those words out yourself, or write the tag without its angle brackets."
        )
    text = keeping.checked_text(text)
    if text == memory.text:
        return memory
    if not memories.is_own(store, memory.id):
        raise Declined(f"Only its author, {memory.author}, can edit this shared memory. Remember a correction instead.")
    root = projects.root_of(store, memory.project) or ""
    named = () if memory.project == EVERYWHERE else named_files.as_they_are(root, text)
    edited = replace(memory, text=text, files=named, evidence=STATED, proof="", conflicts_with="", about="")
    if memory.via != DICTATED:
        edited = replace(edited, via=DICTATED, category=memory.category or "edited")
    if text_digest(text) != text_digest(memory.text):
        edited = replace(edited, echo=True, repeats="")
    with store.transaction():
        forgetting.retire_wording(store, memory, text)
        for rival in memories.linked(store, "conflicts_with", memory.id):
            memories.change(store, rival.id, conflicts_with="")
        memories.rewrite(store, edited)
        projects.add_names(store, project_names.given_by(text), memory.project, memory.id)
        edited = memories.find(store, memory.id) or edited
    forgetting.finish(store)
    return edited


def pin(store: Store, memory: Memory, pinned: bool) -> Memory:
    """Put a memory at the top of the start block, or let it go."""
    if pinned and memory.replaced_by:
        raise Declined(f"No chat is handed this memory: {memory.replaced_by[:SHORT_ID]} replaced it. Pin that one.")
    with store.transaction():
        memories.change(store, memory.repeats or memory.id, pinned=pinned)
    return replace(memory, pinned=pinned)


def promote(store: Store, memory: Memory) -> Memory:
    """Share a personal memory with the team, for good. Its author and source agent stay."""
    keeping.checked_kind(store, SHARED)
    with store.transaction():
        if memory.kind != SHARED:
            memories.change(store, memory.id, kind=SHARED, author=author(store), repeats="", account=store.account)
        return memories.select_any(store, "id = ?", memory.id)[0]
