"""Giving a stored memory another project, folder or branch."""

from dataclasses import replace
from typing import Any

from passalong.core.git import Checkout
from passalong.core.memory import Memory
from passalong.core.project import Project
from passalong.memory.recall import branches
from passalong.memory.saving import links
from passalong.store import memories, projects
from passalong.store.database import Store
from passalong.text import project_names


def refile(store: Store, memory: Memory, **place: Any) -> Memory:
    """Move a memory with its repeats, and return it as it then is. Call it within a transaction.

    What it replaced or disputed in the old place holds again, and it is compared with the memories of the new one.
    """
    repeats = memories.tied_to(store, "repeats", memory.id)
    for repeat in repeats:
        if memories.is_own(store, repeat.id):
            store_as(store, replace(repeat, **place))
        else:
            memories.change(store, repeat.id, repeats="")
    moved = replace(memories.stored(store, memory.id), **place)
    store_as(store, moved)
    for tie in ("replaced_by", "conflicts_with"):
        for other in memories.tied_to(store, tie, moved.id):
            if not links.can_tie(store, other, moved):
                memories.change(store, other.id, **{tie: ""})
        if (later := memories.find(store, getattr(moved, tie))) and not links.can_tie(store, moved, later):
            memories.change(store, moved.id, **{tie: ""})
    moved = memories.stored(store, moved.id)
    if not moved.replaced_by:
        for kind, other in links.related(store, moved):
            links.link_late(store, moved, kind, other)
    return memories.stored(store, moved.id)


def store_as(store: Store, memory: Memory) -> None:
    """Store a memory under its new place, with the names that it gives its project."""
    memories.rewrite(store, memory)
    projects.add_names(store, project_names.given_by(memory.text), memory.project, memory.id)


def release_merged(store: Store, here: Project) -> None:
    """Let the rules of branches that the trunk has merged hold in the whole project, in place of what they reverse."""
    bound = [memory for memory in memories.bound_in(store, here.ids) if memory.branch_only]
    if bound and branches.is_trunk(here) and (checkout := Checkout.around(here.root)):
        for memory in bound:
            if memories.is_own(store, memory.id) and branches.has_reached(checkout, memory.branch):
                refile(store, memory, branch_only=False)
