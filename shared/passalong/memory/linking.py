"""Listing projects, linking and unlinking them, and noticing the ones that should perhaps be linked."""

import os
from dataclasses import dataclass

from passalong.core.errors import BadInput
from passalong.core.git import Checkout
from passalong.core.memory import EVERYWHERE, UNFILED
from passalong.core.project import Project
from passalong.memory import disabled_projects, projects
from passalong.store import checkouts, forgotten, memories, project_links
from passalong.store import projects as project_rows
from passalong.store.database import Store


@dataclass(frozen=True)
class Listed:
    """`memories` counts the current ones under this id. `linked` are the other ids whose memories it is handed."""

    id: str
    folder: str
    memories: int
    enabled: bool
    linked: tuple[str, ...]


def listing(store: Store) -> list[Listed]:
    """Every project that has been seen."""
    known = [one for one in projects.every(store) if one != EVERYWHERE]
    return [
        Listed(
            one,
            project_rows.root_of(store, one) or "",
            memories.count_standing(store, [one], -1),
            not disabled_projects.is_off_by_id(store, one),
            tuple(other for other in project_links.reach(store, one)[1:] if other in known),
        )
        for one in known
    ]


def link(store: Store, one: Project, other: Project) -> None:
    """Make two projects one. Each memory keeps the id under which it was filed, so that this can be undone."""
    if {one.id, other.id} & {EVERYWHERE, UNFILED}:
        raise BadInput("Only projects can be linked. `passalong edit ID --project` moves a memory.")
    _require_two(one, other)
    with store.transaction():
        project_links.settle(store, one.id, other.id, apart=False)
        for project, second in ((one, other), (other, one)):
            projects.ensure(store, project.id)
            forgotten.move(store, project.id, second.id)


def unlink(store: Store, project: Project, other: Project | None) -> list[str]:
    """Part a project from one other, or from all, for good. Returns the ids that it was parted from."""
    _require_two(project, other)
    with store.transaction():
        neighbours = project_links.neighbours(store, project.id)
        if other and other.id not in neighbours and other.id in project.linked:
            raise BadInput(f"They are linked through another project. Run `passalong projects unlink {other.id}`.")
        parted = [other.id] if other else [one for one in neighbours if one not in project.spellings]
        for one in parted:
            project_links.settle(store, project.id, one, apart=True)
    return parted


def _require_two(one: Project, other: Project | None) -> None:
    if other and one.id == other.id:
        raise BadInput(f"Both of these mean {one.id}. `passalong projects` lists the ids.")


def stranded(store: Store, here: Project) -> dict[str, int]:
    """The unlinked projects that seem to be this repository under another address, each with its count of memories."""
    checkout = Checkout.around(here.root) if here.in_git else None
    if checkout is None:
        return {}
    remotes = {address for remote in checkout.remotes for address in (remote.address, *remote.spellings)}
    were_here = {seen.project for seen in checkouts.at(store, here.root)}
    found = {}
    for other in projects.every(store):
        if other in (*here.ids, EVERYWHERE) or project_links.are_apart(store, here.id, other):
            continue
        root = project_rows.root_of(store, other) or ""
        has_left = other in were_here or root == here.root or not os.path.isdir(root)
        commits = memories.latest_commits(store, other)
        if other in remotes or any(checkout.has_commit(one, besides_first=not has_left) for one in commits):
            found[other] = memories.count_standing(store, [other], -1)
    return {other: number for other, number in found.items() if number}
