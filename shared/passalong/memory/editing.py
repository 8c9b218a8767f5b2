"""What the user does to a saved memory: edit it, move it, pin it, share it with the team or forget it."""

import os
import re
from dataclasses import replace
from hashlib import sha256
from typing import Any

from passalong.core import packages
from passalong.core.errors import BadInput, Declined, EditConflict
from passalong.core.frame import SHORT_ID
from passalong.core.memory import DICTATED, EVERYWHERE, SHARED, STATED, Excerpt, Memory
from passalong.core.project import Project
from passalong.core.statement import text_digest
from passalong.memory import disabled_projects
from passalong.memory import projects as known_projects
from passalong.memory.chats.caller import author
from passalong.memory.recall import named_files
from passalong.memory.recording import journal
from passalong.memory.saving import forgetting, keeping, refiling, traces
from passalong.store import history, memories, memory_writes, projects
from passalong.store.database import Store
from passalong.store.forgotten import Forgotten
from passalong.text.private_tags import without_private

_BRANCH = re.compile(r"(?!-)[^\s~^:?*\[\\]{1,250}")


def edit(store: Store, memory: Memory, text: str) -> Memory:
    """Reword a memory. It becomes the user's own statement, and no source of the old words backs it.

    An edited capture or note keeps its chat and has a category, so making that chat private still erases it.
    """
    text = checked_wording(text)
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
            memory_writes.change(store, rival.id, conflicts_with="")
        known_projects.store_memory(store, edited)
        edited = memories.find(store, memory.id) or edited
    _finish_erasing(store)
    return edited


def checked_wording(text: str) -> str:
    """An edit's words as they would be stored, or a refusal."""
    if without_private(text) != text:
        raise BadInput(
            "An edit cannot hold a <private> tag, since the words after it would be left out. Nothing was changed. "
            "Leave those words out yourself, or write the tag without its angle brackets."
        )
    return keeping.checked_text(text)


def move(store: Store, memory: Memory, project: Project | None, folder: str | None, branch: str | None) -> Memory:
    """Change where a memory holds. None leaves a part as it is, and an empty folder or branch means any."""
    memory = memories.get(store, memory.repeats) or memory
    if not memories.is_own(store, memory.id):
        raise Declined(f"Only its author, {memory.author}, can move this shared memory.")
    place: dict[str, Any] = {}
    if project and project.id != memory.project:
        disabled_projects.refuse_if_off(store, project.id)
        files = () if project.id == EVERYWHERE else named_files.as_they_are(project.root, memory.text)
        place = {"project": project.id, "files": files, "commit": "", **_folder_fields("", ""), **_branch_fields("")}
    target = place.get("project", memory.project)
    if (folder or branch) and target == EVERYWHERE:
        raise BadInput("A memory for every project has no folder or branch. Give --project too. Nothing was changed.")
    root = (project.root if project else projects.root_of(store, target)) or ""
    place |= ({} if folder is None else _folder_fields(root, folder)) | (
        {} if branch is None else _branch_fields(branch)
    )
    with store.transaction(), store.acting_for(store.account, shared_readable=True):
        known_projects.ensure(store, target)
        return refiling.refile(store, memory, **place) if place else memory


def version(memory: Memory) -> str:
    """A mark that changes when a memory is reworded or replaced."""
    return sha256(f"{memory.replaced_by} {memory.text}".encode(errors="replace")).hexdigest()[:16]


def edit_as_seen(store: Store, memory: Memory, seen: str, text: str) -> Memory:
    """As `edit`, unless the memory has changed since its `version` was `seen`. The same edit twice is no conflict."""
    if seen != version(memory) and keeping.checked_text(text) != memory.text:
        raise EditConflict("This memory changed while you were editing it, so nothing was saved.")
    return edit(store, memory, text)


def allowed(store: Store, memory: Memory) -> set[str]:
    """Which of edit, pin, restore, promote and forget the user can do to a memory."""
    if memories.is_withdrawn(store, memory.id):
        return {"restore", "forget"}
    is_own, is_current = memories.is_own(store, memory.id), not memory.replaced_by
    actions = {
        "edit": is_own,
        "pin": is_current and not memory.repeats,
        "restore": is_own and not is_current,
        "promote": bool(store.account) and is_current and memory.kind != SHARED,
        "forget": forgetting.may_forget(store, memory),
    }
    return {action for action, possible in actions.items() if possible}


def pin(store: Store, memory: Memory, pinned: bool) -> Memory:
    """Put a memory among those that lead the start block, or let it go."""
    if pinned and memory.replaced_by:
        raise Declined(f"No chat is handed this memory: {memory.replaced_by[:SHORT_ID]} replaced it. Pin that one.")
    with store.transaction():
        memory_writes.change(store, memory.repeats or memory.id, pinned=pinned)
    return replace(memory, pinned=pinned)


def promote(store: Store, memory: Memory) -> Memory:
    """Share a personal memory with the team, for good. Its author and source agent stay."""
    keeping.checked_kind(store, SHARED)
    keeping.require_shareable(memory)
    with store.transaction():
        if memory.kind != SHARED:
            memory_writes.change(store, memory.id, kind=SHARED, author=author(store), repeats="", account=store.account)
        return memories.stored(store, memory.id)


def forget(store: Store, *records: Memory | Excerpt) -> bool:
    """Erase excerpts, and memories with their repeats and traces: all or none. False while files may hold them."""
    with store.transaction():
        for record in records:
            if isinstance(record, Excerpt):
                traces.erase_excerpts(store, history.keys_of(store, record.id))
            elif memory := memories.find(store, record.id):  # A repeat may have gone with an earlier record.
                forgetting.forget_memory(store, memory)
    return _finish_erasing(store)


def _folder_fields(root: str, folder: str) -> dict[str, Any]:
    """A folder is given from the project's top, or as an absolute path. It must exist, if the project's files do."""
    path = os.path.realpath(os.path.join(top := root or os.sep, folder))
    within = packages.relative(top, path)
    if folder and path != top and (not within or (os.path.isdir(root) and not os.path.isdir(path))):
        raise BadInput(f"The project has no folder {folder}. Write it as in apps/web. Nothing was changed.")
    return {"folder": within, "folder_only": bool(within)}


def _branch_fields(branch: str) -> dict[str, Any]:
    if branch and not (_BRANCH.fullmatch(branch) and branch.isprintable()):
        raise BadInput("That is not the name of a branch. Nothing was changed.")
    return {"branch": branch, "branch_only": bool(branch)}


def _finish_erasing(store: Store) -> bool:
    """After words were forgotten: erase them from what waited in the spool too, and purge."""
    journal.drain(store)
    with store.transaction():
        traces.erase_waiting(store, Forgotten.read(store))
    return forgetting.purge(store)
