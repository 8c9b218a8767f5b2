"""Recording projects, following one that gains a remote, and looking one up by name."""

import os
from dataclasses import replace

from passalong.core.errors import BadInput, NotFound
from passalong.core.memory import EVERYWHERE, UNFILED
from passalong.core.project import Project, find_project, normalised_remote
from passalong.memory import disabled_projects
from passalong.store import history, memories, projects
from passalong.store.database import Store
from passalong.text import project_names
from passalong.text.clean import clean

_LONGEST = 1_000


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
    """Record a project's current folder. If it has gained a remote, move its older records to its new id."""
    if disabled_projects.is_off(store, project):
        # Its memories stay under the id that is off, and the folder is not given to a project that is on.
        ensure(store, project.id)
        disabled_projects.note_folder(store, project)
        return
    former = project.path_id not in ("", project.id) and projects.key_of(store, project.path_id)
    if not former and projects.root_of(store, project.id) == project.root:
        return
    with store.transaction():
        ensure(store, project.id)
        if project.root:
            projects.set_root(store, project.id, project.root)
        if former:
            for memory in memories.of_project(store, project.path_id):
                memories.rewrite(store, replace(memory, project=project.id))
                projects.add_names(store, project_names.given_by(memory.text), project.id, memory.id)
            history.move(store, project.path_id, project.id)
            projects.remove(store, project.path_id, project.id)


def look_up(store: Store, name: str, here: Project) -> Project:
    """The project that a user or an agent means by `everywhere`, a remote, `owner/name`, a name or a folder."""
    name = name.strip()
    if not name or len(name) > _LONGEST or not name.isprintable():
        raise BadInput(f"A project is one line of at most {_LONGEST:,} characters, such as owner/name.")
    if name.lower() == EVERYWHERE:
        return Project(EVERYWHERE)
    if os.path.isabs(name) or name.startswith((".", "~")):
        path = os.path.join(here.root, os.path.expanduser(name))
        return find_project(path) if os.path.isdir(path) else Project(name)
    wanted = clean(normalised_remote(name))
    known = {here.id, *projects.every(store)}
    found = sorted(p for p in known if f"/{p.lower()}".replace("\\", "/").endswith(f"/{wanted}"))
    if here.id in found and (wanted == here.id or "/" not in wanted or len(found) == 1):
        return here
    if len(found) > 1 and wanted not in found:
        raise BadInput(f"{wanted} may mean {' or '.join(found)}. Name one of them in full.")
    if found or ("/" in wanted and "." in wanted.split("/")[0]):
        project = found[0] if len(found) == 1 else wanted
        return Project(project, projects.root_of(store, project) or "")
    raise NotFound(
        f"No known project is called {wanted}. Give its remote (host/owner/name), its folder, or `everywhere`."
    )


def every(store: Store) -> list[str]:
    """Every project that has been seen."""
    return projects.every(store)
