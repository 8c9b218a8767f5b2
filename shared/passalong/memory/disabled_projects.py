"""Which projects the user has switched off.

The settings list project ids. An id changes with the git remote, so the folders in which such a project was seen
are off as well, with all that lies below them.
"""

import os

from passalong.core.errors import ConfigUnreadable, Declined
from passalong.core.home import Home
from passalong.core.project import Project, find_project
from passalong.core.settings import Settings
from passalong.store import project_links, projects
from passalong.store.database import Store


def as_itself(store: Store, project: Project) -> list[str]:
    """The entries of `disabled_projects` that mean this project, under its present id or an earlier one."""
    if not store.settings.disabled_projects:
        return []
    own = {*project.ids, *project_links.reach(store, project.id), project.path_id, project.root}
    return [entry for entry in store.settings.disabled_projects if own & {entry, *_folders(store, entry)}]


def from_above(store: Store, project: Project) -> list[str]:
    """The entries of `disabled_projects` whose folders contain this project. The home folder does not count."""
    if not store.settings.disabled_projects:
        return []
    home = os.path.realpath(os.path.expanduser("~"))
    above = {*_parents(project.root or project.id), *_parents(project.path_id)} - {home, *_parents(home)}
    above -= {project.path_id}  # A worktree may lie inside its own repository.
    return [entry for entry in store.settings.disabled_projects if above & {entry, *_folders(store, entry)}]


def is_off(store: Store, project: Project) -> bool:
    """Whether passalong is switched off for a project."""
    return bool(as_itself(store, project) or from_above(store, project))


def is_listed(home: Home, folder: str) -> bool:
    """What the settings alone say of a folder, while the store cannot be opened."""
    project = find_project(folder)
    own = {project.id, project.path_id, project.root, project.fork, *project.spellings}
    try:
        return not own.isdisjoint(Settings.load(home).disabled_projects)
    except ConfigUnreadable:
        return False  # The spool is applied, or refused, once the settings can be read.


def is_off_by_id(store: Store, project: str) -> bool:
    """As `is_off`, for the project that a record names."""
    if not store.settings.disabled_projects:
        return False
    return is_off(store, Project(project, projects.root_of(store, project) or ""))


def refuse_if_off(store: Store, project: str) -> None:
    """Refuse to save into a project that is switched off, also from another one."""
    if is_off_by_id(store, project):
        raise Declined(f"passalong is off for {project}, so nothing was saved.")


def note_folder(store: Store, project: Project) -> None:
    """Record the folder of a project that is off under another id, so that it stays off without that id."""
    for entry in {*project.ids} & {*store.settings.disabled_projects}:
        if project.path_id not in ("", entry, *projects.disabled_folders(store, entry)):
            projects.add_disabled_folder(store, entry, project.path_id)


def clear_folders(store: Store, entries: list[str]) -> None:
    """Drop the recorded folders of projects that are on again."""
    for entry in entries:
        projects.clear_disabled_folders(store, entry)


def _folders(store: Store, entry: str) -> list[str]:
    last_used = projects.root_of(store, entry)
    return projects.disabled_folders(store, entry) + ([last_used] if last_used else [])


def _parents(path: str) -> list[str]:
    found = []
    while os.path.isabs(path) and os.path.dirname(path) != path:
        path = os.path.dirname(path)
        found.append(path)
    return found
