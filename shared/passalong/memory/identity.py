"""Which project a folder belongs to, given what the store has seen before. Nothing here writes.

Two checkouts are one repository if git made them at the same moment, or if one has the commit at which the other was
last seen. A path, a name or a first commit proves nothing, since unrelated repositories share those.
"""

import os
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from passalong.core import folders, merges, packages
from passalong.core.git import Checkout
from passalong.core.project import Project, find_project, short_name
from passalong.core.terminal import printable_name
from passalong.memory import disabled_projects
from passalong.store import checkouts, memories, project_links, projects
from passalong.store.checkouts import Sighting
from passalong.store.database import Store

_SHELVES = ("Desktop", "Documents", "Downloads")


def of_folder(store: Store, folder: str) -> Project:
    """The project that somebody in a folder works on, with every id under which its memories are filed."""
    project = find_project(folder)
    if project.in_git and project.path_id:
        project = _of_checkout(store, project)
    elif not project.in_git and project.id == project.root:
        project = _renamed(store, project)
        project = project if project.formerly else _renamed(store, _without_git(store, project))
    return with_links(store, project)


def with_links(store: Store, project: Project) -> Project:
    """A project with `linked` filled in, counting the links that its next visit will record."""
    unrecorded = (project.fork, project.formerly, *project.spellings, "" if project.in_git else project.path_id)
    starts = [one for one in unrecorded if one and not project_links.are_apart(store, project.id, one)]
    reached = (one for start in (project.id, *starts) for one in project_links.reach(store, start))
    return replace(project, linked=tuple(one for one in dict.fromkeys(reached) if one != project.id))


def by_id(store: Store, project: str) -> Project:
    """A project that is given by its id, at the folder where it was last seen."""
    return with_links(store, Project(project, projects.root_of(store, project) or ""))


def of_removed_worktree(store: Store, folder: str, branch: str) -> Project | None:
    """The project of a folder that has gone: as it was last seen, or the one repository that had its branch."""
    for place in (PurePath(folder), *PurePath(folder).parents):
        if os.path.isdir(place):
            break
        if seen := checkouts.at(store, str(place)):
            return by_id(store, seen[0].project)
    # A worktree lies beside its repository, or has that one's name in its path.
    beside = [os.path.join(place, name) for name in _names_in(str(place))]
    named = [
        seen.repository for seen in checkouts.every(store) if seen.repository and short_name(seen.repository) in folder
    ]
    found = {
        of_folder(store, root).id
        for root in {*beside, *named}
        if os.path.isdir(os.path.join(root, ".git")) and (checkout := Checkout.around(root))
        if merges.has_known(checkout, branch)
    }
    return by_id(store, found.pop()) if len(found) == 1 else None


def sighting(project: Project) -> Sighting | None:
    """What there is to record of a project's checkout, if git can read it, or of a folder without git."""
    if not project.in_git and project.id == project.root and (birth := folders.birth(project.root)):
        return Sighting(project.root, "", birth, "", project.id, "")
    checkout = Checkout.around(project.root) if project.in_git and project.path_id else None
    if not checkout or not checkout.common:
        return None
    addresses = " ".join((project.fork, *project.spellings))
    return Sighting(project.root, project.path_id, checkout.birth, checkout.head, project.id, addresses)


def _of_checkout(store: Store, project: Project) -> Project:
    checkout, here = Checkout.around(project.root), checkouts.at(store, project.root)
    if not checkout or not checkout.common:
        return replace(project, id=here[0].project) if here else project  # A silent git renames nothing.
    if project.fork and project_links.are_apart(store, project.id, project.fork):
        project = replace(project, id=project.fork, fork="")
    seen = _last_seen(store, checkout, here)
    formerly = seen.project if seen else _unrecorded_past(store, checkout, project)
    path = printable_name(project.path_id)
    if project.id == path:
        keeps_id = formerly == path or formerly.startswith(f"{path} (")
        project = replace(project, id=formerly if keeps_id else _unused(store, path))
    elif os.path.isabs(project.id) and (source := checkouts.at(store, project.id)):
        project = replace(project, id=source[0].project)  # It was cloned from that folder.
    project = replace(project, formerly=formerly if formerly != project.id else "")
    return replace(project, formerly="") if _is_mistaken_address(store, checkout, project) else project


def _is_mistaken_address(store: Store, checkout: Checkout, project: Project) -> bool:
    """Whether the remote has changed to or from that of an unrelated repository here, as when a wrong URL is pasted."""
    addresses = (project.id, project.formerly)
    is_renamed = project.formerly and short_name(project.formerly) != short_name(project.id)
    if not is_renamed or any(map(os.path.isabs, addresses)) or disabled_projects.is_off(store, project):
        return False
    roots = {seen.root for seen in checkouts.every(store) if seen.project in addresses and seen.birth != checkout.birth}
    others = (Checkout.around(root) for root in roots if os.path.isdir(root) and find_project(root).id in addresses)
    return any(other and checkout.is_unrelated_to(other) for other in others)


def _last_seen(store: Store, checkout: Checkout, here: list[Sighting]) -> Sighting | None:
    """The record of this same repository: in this folder, in another worktree, or where it was moved from."""
    if checkout.birth and (same := next((seen for seen in here if seen.birth == checkout.birth), None)):
        return same
    for seen in checkouts.born(store, checkout.birth) if checkout.birth else ():
        if seen.repository == checkout.main_root():
            return seen
        left = Checkout.around(seen.repository)
        if (not left or left.birth != checkout.birth) and (not seen.head or checkout.has_commit(seen.head)):
            return seen
    for seen in here:
        unborn = not seen.birth and not checkout.birth and (not seen.head or checkout.has_commit(seen.head))
        if unborn or checkout.has_commit(seen.head, besides_first=True):
            return seen
    return None


def _unrecorded_past(store: Store, checkout: Checkout, project: Project) -> str:
    """The id under which this repository has memories from before it was one, or before checkouts were recorded."""
    recorded = {seen.project for seen in checkouts.every(store) if seen.repository}
    path = printable_name(project.path_id)
    for other in sorted(set(projects.every(store)) - recorded, key=lambda one: one != path):
        was_here = other == path or (other != project.id and projects.root_of(store, other) == project.root)
        if was_here or (os.path.isabs(other) and projects.root_of(store, other) and not os.path.exists(other)):
            commits = memories.latest_commits(store, other)
            namesake = was_here and (other == path or short_name(other) == short_name(project.id))
            if (other == path and not commits) or any(checkout.has_commit(one, not namesake) for one in commits):
                return other
    return ""


def _unused(store: Store, path: str) -> str:
    """A path as an id, with a number if an earlier repository in that folder has taken it."""
    names = (path if number == 1 else f"{path} ({number})" for number in count(1))
    return next(name for name in names if projects.key_of(store, name) is None)


def _renamed(store: Store, project: Project) -> Project:
    """A folder without git, with the path that it had before it was renamed."""
    birth = folders.birth(project.root)
    earlier = (seen.project for seen in checkouts.born(store, birth) if birth and folders.birth(seen.root) != birth)
    return replace(project, formerly=next((one for one in earlier if one != project.id), ""))


def _without_git(store: Store, project: Project) -> Project:
    """The nearest folder that has memories, or else the nearest with a manifest, or else the folder itself."""
    home, package = PurePath(os.path.realpath(os.path.expanduser("~"))), ""
    shelves = {home, *home.parents, *(home / name for name in _SHELVES), PurePath(tempfile.gettempdir())}
    if memories.has_any(store, project.id) or disabled_projects.is_off(store, project):
        return project
    for place in (PurePath(project.root), *PurePath(project.root).parents):
        if place in shelves:
            break
        top, is_package = str(place), packages.has_manifest(str(place))
        if memories.has_any(store, top) and (is_package or not (package or _holds_repositories(top))):
            package = top
            break
        package = package or (top if is_package else "")
    return Project(package, package, folder=packages.relative(package, project.root)) if package else project


def _holds_repositories(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, name, ".git")) for name in _names_in(folder))


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
