"""A git checkout, read from its files: running git would cost a hook a whole interpreter start."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Checkout:
    """`private` is this worktree's git folder; `common` is the one that all worktrees share."""

    root: str
    private: str
    common: str

    @staticmethod
    def around(folder: str) -> Checkout | None:
        """The checkout that holds a folder. A home folder kept in git does not claim what lies below it."""
        start, home = folder, os.path.realpath(os.path.expanduser("~"))
        while folder != home or folder == start:
            private = os.path.join(folder, ".git")
            if pointer := _read(private).partition("gitdir:")[2].strip():
                private = os.path.realpath(os.path.join(folder, pointer))
            if os.path.isdir(private):
                common = os.path.join(private, _read(private, "commondir"))
                return Checkout(folder, private, os.path.realpath(common))
            if os.path.dirname(folder) == folder:
                break
            folder = os.path.dirname(folder)
        return None

    def main_root(self) -> str:
        """The folder that a linked worktree was made from."""
        return os.path.dirname(self.common) if os.path.basename(self.common) == ".git" else self.common

    def remote(self) -> str:
        """The URL of `origin`, or else of the first remote."""
        config, section = _read(self.common, "config"), ""
        urls: dict[str, str] = {}
        for line in config.splitlines():
            name, _, value = (part.strip() for part in line.partition("="))
            if name.startswith("["):
                section = name
            elif name.lower() == "url" and section.lower().startswith('[remote "'):
                urls.setdefault(section.split('"')[1], value.split(" #")[0].split(" ;")[0].strip('" \t'))
        name = "origin" if "origin" in urls else next(iter(urls), "origin")
        url = urls.get(name, "")
        abbreviated = ":" in url and "." not in url.split(":")[0] and "//" not in url
        if abbreviated or (not url and "[include" in config.lower()):
            return (self.run("remote", "get-url", name) or url).strip()  # Only git knows insteadOf.
        return url

    def branch(self) -> str:
        """The current branch, or nothing when HEAD is detached."""
        return _read(self.private, "HEAD").partition("ref: refs/heads/")[2]

    def head(self) -> str:
        """The current commit, or nothing before the first."""
        return self.tip(branch) if (branch := self.branch()) else _read(self.private, "HEAD")

    def default_branch(self) -> str:
        """The branch that `origin` calls its own, if the clone knows."""
        return _read(self.common, "refs/remotes/origin/HEAD").partition("refs/remotes/origin/")[2]

    def tip(self, branch: str) -> str:
        """A local branch's commit, or nothing if there is no such branch."""
        if ".." in branch:
            return ""
        if loose := _read(self.common, f"refs/heads/{branch}"):
            return loose
        before, found, _ = f"{_read(self.common, 'packed-refs')}\n".partition(f" refs/heads/{branch}\n")
        return before.rpartition("\n")[2] if found else ""

    def has_own_commits(self, branch: str) -> bool:
        """False for a branch that was created and never moved."""
        return len(_read(self.common, f"logs/refs/heads/{branch}").splitlines()) != 1

    def run(self, *arguments: str) -> str | None:
        """Git's output, or None if it failed, is missing or took more than a second."""
        try:
            done = subprocess.run(
                ["git", "-C", self.root, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=1
            )
        except (OSError, subprocess.TimeoutExpired):
            return None
        return done.stdout.decode(errors="replace") if done.returncode == 0 else None


def _read(*path: str) -> str:
    try:
        with open(os.path.join(*path), "rb") as file:
            return file.read().decode(errors="replace").removeprefix("\ufeff").strip()
    except (OSError, ValueError):
        return ""
