"""Which project a folder belongs to: its git remote, or else its own path. Never the folder's name."""

import os
from dataclasses import dataclass

from passalong.core import requester
from passalong.core.git import Checkout
from passalong.core.memory import EVERYWHERE
from passalong.core.terminal import printable_name


@dataclass(frozen=True)
class Project:
    """`root` is the folder in use. `path_id` is the id that the project had before it had a remote.

    `id` and `branch` are shown to people, so any control character in them is spelled out.
    """

    id: str
    root: str = ""
    path_id: str = ""
    branch: str = ""
    commit: str = ""
    in_git: bool = False


NO_PROJECT = Project(EVERYWHERE)


def find_project(folder: str) -> Project:
    """The project of a folder. `PASSALONG_REPO_REMOTE` overrides what git says."""
    override = normalised_remote(requester.variables().get("PASSALONG_REPO_REMOTE", ""))
    if not folder or "\0" in folder:
        return Project(override) if override else NO_PROJECT
    folder = os.path.realpath(folder)
    checkout = Checkout.around(folder)
    if checkout is None:
        name = override or printable_name(folder)
        return Project(name, folder, "" if override or name == folder else folder)
    # An override is for one run: it must not carry off the memories of the folder that it ran in.
    path_id = "" if override else checkout.main_root()
    identity = override or printable_name(_identity(checkout))
    branch, commit = printable_name(checkout.branch), printable_name(checkout.head)
    return Project(identity, checkout.root, path_id, branch, commit, in_git=True)


def normalised_remote(url: str) -> str:
    """`host/owner/name`, the same for SSH and HTTPS spellings, without credentials, port or query."""
    scheme, _, rest = url.strip().lower().rpartition("://")
    host, _, path = rest.split("?")[0].rpartition("@")[2].partition("/")
    host, _, after_colon = host.partition(":")
    parts = [*([] if scheme else [after_colon]), *path.removesuffix("/").removesuffix(".git").split("/")]
    if not path and not scheme:
        parts = [after_colon.removesuffix(".git")]
    host = host.removeprefix("www.").removeprefix("ssh.").removeprefix("altssh.")
    # Azure DevOps and Bitbucket Server put a word of their own into one spelling only.
    if parts[0] in ("v3", "scm"):
        parts = parts[1:]
    return printable_name("/".join(part for part in (host, *parts) if part and part != "_git"))


def short_name(project: str) -> str:
    """The last part of a project's id: its repository or folder name."""
    return project.replace("\\", "/").rpartition("/")[2]


def _identity(checkout: Checkout, hops: int = 3) -> str:
    url = checkout.remote
    local = url.removeprefix("file://")
    if not url:
        return checkout.main_root()
    if ":" in local and not os.path.isabs(local):
        return normalised_remote(url)
    # A clone of a folder on this machine is that folder's project.
    path = os.path.realpath(os.path.join(checkout.main_root(), local))
    source = Checkout.around(path)
    return _identity(source, hops - 1) if hops and source and path in (source.root, source.common) else path
