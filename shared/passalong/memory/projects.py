"""Recording projects, following one whose id changes, and looking one up by name."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace

from passalong.core.addresses import normalised_remote
from passalong.core.errors import BadInput, NotFound
from passalong.core.memory import EVERYWHERE, UNFILED, Memory
from passalong.core.project import Project, short_name
from passalong.memory import disabled_projects, identity
from passalong.store import checkouts, forgotten, history, memories, memory_writes, project_links, projects
from passalong.store.database import Store
from passalong.text import project_names
from passalong.text.clean import clean

LONGEST_NAME = 1_000
BAD_NAME = f"A project is one line of at most {LONGEST_NAME:,} characters, such as owner/name."


def ensure(store: Store, project: str) -> None:
    """Record a project by its id."""
    if projects.key_of(store, project) is None:
        with store.transaction():
            if projects.key_of(store, project) is None:  # Another process may have come first.
                projects.add(store, project, own_names(project))


def own_names(project: str) -> list[str]:
    """What a project is called, whatever its memories say."""
    return [] if project in (EVERYWHERE, UNFILED) else list(project_names.of_repository(project))


def visit(store: Store, project: Project) -> None:
    """Record a project's folder and checkout, and let its memories follow if its id has changed."""
    is_off, now = disabled_projects.is_off(store, project), identity.sighting(project)
    has_moved = project.root and not is_off and projects.root_of(store, project.id) != project.root
    is_new = now and (project.formerly or now not in checkouts.at(store, now.root))
    if has_moved or is_new or projects.key_of(store, project.id) is None:
        with store.transaction():
            ensure(store, project.id)
            if has_moved:  # The folder of a project that is off is not given to one that is on.
                projects.set_root(store, project.id, project.root)
            if now and is_new and _follow(store, project, is_off):
                checkouts.put(store, now)
    if is_off:
        disabled_projects.note_folder(store, project)


def store_memory(store: Store, memory: Memory) -> None:
    """Store a memory under its new place, with the names that it gives its project."""
    memory_writes.rewrite(store, memory)
    note_names(store, memory)


def note_names(store: Store, memory: Memory) -> None:
    """Record the names by which a memory calls its project."""
    projects.add_names(store, project_names.given_by(memory.text), memory.project, memory.id)


def _follow(store: Store, project: Project, is_off: bool) -> bool:
    """Tie a project to its other ids. False if that has to wait until it is switched on."""
    former = project.formerly
    was_path = os.path.isabs(former) and _has_left(store, project, former)
    for other in filter(None, (project.fork, *project.spellings, "" if was_path else former)):
        project_links.add(store, project.id, other)
        forgotten.move(store, other, project.id)
        # Under another name, the old address may be a template's, whose other copies must not get these memories.
        if other not in project.spellings and short_name(other) == short_name(project.id):
            project_links.add(store, other, project.id)
    if was_path and not is_off:
        # A path means nothing to a teammate, and may be given to another repository, so nothing stays under it.
        for memory in memories.of_project(store, former):
            store_memory(store, replace(memory, project=project.id))
        history.move(store, former, project.id)
        projects.remove(store, former, project.id)
    return not (was_path and is_off)


def _has_left(store: Store, project: Project, path: str) -> bool:
    """False for the path of a repository that this one was cloned from, which keeps its memories."""
    there = identity.of_folder(store, path)
    return not (there.in_git and there.id == path) and not project_links.are_apart(store, project.id, path)


def look_up(store: Store, name: str, here: Project) -> Project:
    """The project that a user or an agent means by `everywhere`, a remote, `owner/name`, a name or a folder."""
    name = name.strip()
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise BadInput(BAD_NAME)
    if name.lower() == EVERYWHERE:
        return Project(EVERYWHERE)
    if os.path.isabs(name) or name.startswith((".", "~")):
        path = os.path.join(here.root, os.path.expanduser(name))
        return identity.of_folder(store, path) if os.path.isdir(path) else identity.by_id(store, name)
    project = meant_by(name, {here.id, *projects.every(store)}, here.id, lambda one: project_links.reach(store, one))
    return here if project == here.id else identity.by_id(store, project)


def meant_by(name: str, known: set[str], here: str, reach: Callable[[str], Iterable[str]] = lambda one: [one]) -> str:
    """The id that a remote, `owner/name` or a name stands for. `reach` gives all the ids that a project takes in."""
    wanted = name if name in known else clean(normalised_remote(name))
    found = sorted(p for p in known if f"/{p.lower()}".replace("\\", "/").endswith(f"/{wanted}"))
    if here in found and (wanted == here or "/" not in wanted or len(found) == 1):
        return here
    if wanted not in found:  # Of the ids of one project, the one that takes in all the others stands for it.
        found = next(([one] for one in found if {*found} <= {*reach(one)}), found)
    if len(found) > 1 and wanted not in found:
        raise BadInput(f"{wanted} may mean {' or '.join(found)}. Name one of them in full.")
    if found or ("/" in wanted and "." in wanted.split("/")[0]):
        return found[0] if len(found) == 1 else wanted
    raise NotFound(
        f"No known project is called {wanted}. Give its remote (host/owner/name), its folder, or `everywhere`."
    )


def every(store: Store) -> list[str]:
    """Every project that has been seen."""
    return projects.every(store)
