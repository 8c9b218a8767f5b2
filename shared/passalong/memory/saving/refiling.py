"""Giving a stored memory another project, folder or branch."""

from dataclasses import replace
from typing import Any

from passalong.core import merges
from passalong.core.git import Checkout
from passalong.core.memory import Memory
from passalong.core.project import Project
from passalong.memory import projects
from passalong.memory.saving import links
from passalong.store import memories, memory_writes
from passalong.store.database import Store


def refile(store: Store, memory: Memory, **place: Any) -> Memory:
    """Move a memory with its repeats, and return it as it then is. Call it within a transaction.

    What it replaced or disputed in the old place holds again, and it is compared with the memories of the new one.
    """
    repeats = memories.tied_to(store, "repeats", memory.id)
    for repeat in repeats:
        if memories.is_own(store, repeat.id):
            projects.store_memory(store, replace(repeat, **place))
        else:
            memory_writes.change(store, repeat.id, repeats="")
    moved = replace(memories.stored(store, memory.id), **place)
    projects.store_memory(store, moved)
    for tie in ("replaced_by", "conflicts_with"):
        for other in memories.tied_to(store, tie, moved.id):
            if not links.can_tie(store, other, moved):
                memory_writes.change(store, other.id, **{tie: ""})
        if (later := memories.find(store, getattr(moved, tie))) and not links.can_tie(store, moved, later):
            memory_writes.change(store, moved.id, **{tie: ""})
    moved = memories.stored(store, moved.id)
    if not moved.replaced_by:
        for kind, other in links.related(store, moved):
            links.link_late(store, moved, kind, other)
    return memories.stored(store, moved.id)


def release_merged(store: Store, here: Project) -> None:
    """Let the rules of branches that the trunk has merged hold in the whole project, in place of what they reverse."""
    bound = [memory for memory in memories.bound_in(store, here.ids) if memory.branch_only]
    if bound and merges.is_trunk(here) and (checkout := Checkout.around(here.root)):
        for memory in bound:
            if memories.is_own(store, memory.id) and merges.has_reached(checkout, memory.branch):
                refile(store, memory, branch_only=False)
