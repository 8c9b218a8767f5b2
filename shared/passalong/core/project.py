"""What git and the file system say of a folder's project. `memory/identity.py` adds what the store has seen."""

import os
from dataclasses import dataclass, replace

from passalong.core import addresses, packages, requester
from passalong.core.git import Checkout, Remote
from passalong.core.memory import EVERYWHERE
from passalong.core.terminal import printable_name


@dataclass(frozen=True)
class Project:
    """A project, and the place within it at which somebody works.

    `root` is the top of the checkout in use, and `folder` the working folder within it. `path_id` is the path of the
    repository itself, which is the id of one without a remote. `id`, `branch` and `folder` are shown to people, so
    any control character in them is spelled out.
    """

    id: str
    root: str = ""
    path_id: str = ""
    branch: str = ""
    commit: str = ""
    in_git: bool = False
    folder: str = ""
    # The address of `origin`, where that is a fork of the repository that gives the id.
    fork: str = ""
    # Other ways to write its remotes, under which memories may be filed.
    spellings: tuple[str, ...] = ()
    # The id that this checkout had when it was last seen, if that was another.
    formerly: str = ""
    # Every other id whose memories are this project's too.
    linked: tuple[str, ...] = ()

    @property
    def ids(self) -> tuple[str, ...]:
        """Every id under which this project's memories are filed."""
        return self.id, *self.linked


NO_PROJECT = Project(EVERYWHERE)


def find_project(folder: str) -> Project:
    """The project of a folder. `PASSALONG_REPO_REMOTE` overrides what git says."""
    override = addresses.normalised_remote(requester.variables().get("PASSALONG_REPO_REMOTE", ""))
    if not folder or "\0" in folder:
        return Project(override) if override else NO_PROJECT
    folder = os.path.realpath(folder)
    checkout = Checkout.around(folder)
    if checkout is None:
        name = override or printable_name(folder)
        return Project(name, folder, "" if override or name == folder else folder)
    return replace(
        # An override is for one run: it must not carry off the memories of the folder that it ran in.
        Project(override) if override else replace(_named(checkout), path_id=checkout.main_root()),
        root=checkout.root,
        branch=printable_name(checkout.branch),
        commit=printable_name(checkout.head),
        in_git=True,
        folder=packages.relative(checkout.root, folder) if os.path.isdir(folder) else "",
    )


def short_name(project: str) -> str:
    """The last part of a project's id: its repository or folder name."""
    return project.replace("\\", "/").rpartition("/")[2]


def _named(checkout: Checkout, hops: int = 3) -> Project:
    """A checkout's id: the address of `origin`, of `upstream` or of its first remote, or else its path."""
    remotes = {remote.name: remote for remote in checkout.remotes}
    upstream = remotes.get("upstream")
    own = remotes.get("origin") or upstream or next(iter(checkout.remotes), None)
    if own is None:
        return Project(printable_name(checkout.main_root()))
    if not own.address:
        return _of_local(checkout, own, hops)
    first = remotes.get("origin") or checkout.remotes[0]
    spellings = {*own.spellings, *first.spellings} - {own.address}
    # An upstream of another name may be a template, which many unrelated repositories have.
    if upstream and upstream.address != own.address and short_name(upstream.address) == short_name(own.address):
        return Project(upstream.address, fork=own.address, spellings=tuple(sorted(spellings)))
    return Project(own.address, spellings=tuple(sorted(spellings)))


def _of_local(checkout: Checkout, remote: Remote, hops: int) -> Project:
    """A clone of a folder on this machine is that folder's project."""
    path = os.path.realpath(os.path.join(checkout.main_root(), remote.url.removeprefix("file://")))
    source = Checkout.around(path)
    if hops and source and path in (source.root, source.common):
        return _named(source, hops - 1)
    return Project(printable_name(path))
