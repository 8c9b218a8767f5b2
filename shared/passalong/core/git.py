"""What git says about a checkout. An answer is kept until one of the files that it came from changes."""

from __future__ import annotations

import os
import stat
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field

from passalong.core import addresses

# Naming the repository keeps git from looking further up, and lets it read one that another user owns.
# No command used here runs a program from its configuration, once the file monitor and all fetching are off.
_GIT = ("--git-dir=.git", "--work-tree=.", "--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false")
_NO_FETCHING = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1"}
_USERS_FILES = ("~/.gitconfig", "~/.config/git/config", "~/.ssh/config")
_SECONDS = 3
_FILE_CLOCK_TICK_NS = 20_000_000
_NO_ANSWER = (OSError, ValueError, subprocess.TimeoutExpired)

_Stamp = tuple[int, int, int]
_known: dict[str, tuple[Checkout, dict[str, _Stamp]]] = {}


@dataclass(frozen=True)
class Remote:
    """`url` is what git fetches from. `address` is empty for a folder on this machine.

    `spellings` are the other addresses that stand for it: as it is written, and that of a mirror.
    """

    name: str
    url: str
    address: str = ""
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Checkout:
    """`common` is the git folder that all worktrees share. If git cannot read the checkout, only `root` is known.

    `branch` is empty when HEAD is detached. `birth` is the time of a file that `git init` or `git clone` wrote and
    that git never touches again. It stays the same when the repository is moved, and is empty if there is no such file.
    """

    root: str
    common: str = ""
    remotes: tuple[Remote, ...] = ()
    branch: str = ""
    head: str = ""
    birth: str = ""
    _answers: dict[object, str | None] = field(default_factory=dict, compare=False, repr=False)

    @staticmethod
    def around(folder: str) -> Checkout | None:
        """The checkout that holds a folder. A home folder kept in git does not claim what lies below it."""
        home = os.path.realpath(os.path.expanduser("~"))
        while not os.path.exists(os.path.join(folder, ".git")):
            if folder == home or (parent := os.path.dirname(folder)) in (folder, home):
                return None
            folder = parent
        checkout, stamps = _known.get(folder, (None, {}))
        if checkout and all(_stamp(path) == stamp for path, stamp in stamps.items()):
            return checkout
        began = time.time_ns() - _FILE_CLOCK_TICK_NS
        try:
            checkout, sources = _ask(folder)
        except _NO_ANSWER:
            return Checkout(folder)
        stamps = {path: _stamp(path) for path in sources}
        if all(changed < began for changed, _, _ in stamps.values()):  # Or git may have read an earlier state.
            _known[folder] = checkout, stamps
        return checkout

    def main_root(self) -> str:
        """The folder that a linked worktree was made from."""
        return os.path.dirname(self.common) if os.path.basename(self.common) == ".git" else self.common or self.root

    def default_branch(self) -> str:
        """The branch that `origin` calls its own, if the clone knows."""
        ref = "refs/remotes/origin/HEAD"
        return (self.run("symbolic-ref", "-q", ref, ref=ref) or "").removeprefix("refs/remotes/origin/")

    def tip(self, branch: str) -> str:
        """A local branch's commit, or nothing if there is no such branch."""
        return self.run("rev-parse", "-q", "--verify", ref := f"refs/heads/{branch}", ref=ref) or ""

    def has_own_commits(self, branch: str) -> bool:
        """False for a branch that was created and never moved."""
        return self.run("rev-list", "--walk-reflogs", "--count", ref := f"refs/heads/{branch}", "--", ref=ref) != "1"

    def has_commit(self, commit: str, besides_first: bool = False) -> bool:
        """Whether the repository has a commit. A first commit may be a template's, so it can be left out."""
        wanted = f"{commit}^" if besides_first else f"{commit}^{{commit}}"
        return commit.isalnum() and bool(self.run("rev-parse", "-q", "--verify", wanted))

    def is_unrelated_to(self, other: Checkout) -> bool:
        """Whether both checkouts have commits, and neither descends from one with which the other begins."""
        ours, theirs = ((one.run("rev-list", "--max-parents=0", "HEAD") or "").split() for one in (self, other))
        pairs = [*((other, first) for first in ours), *((self, first) for first in theirs)]
        descents = (one.run("merge-base", "--is-ancestor", first, "HEAD") for one, first in pairs)
        return bool(ours and theirs) and all(answer is None for answer in descents)

    def uncommitted(self) -> list[str] | None:
        """The changed and untracked paths, or None if git does not say."""
        with suppress(*_NO_ANSWER):
            # To compare a file, git would run the filters that the repository's configuration names.
            filters = (_git(self.root, "config", "--name-only", "--get-regexp", r"^filter\.") or "").splitlines()
            off = [word for name in filters for word in ("-c", f"{name}=")]
            asked = ("--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--ignore-submodules")
            if not any("=" in name for name in filters) and (listed := _git(self.root, *off, *asked)) is not None:
                return [entry[3:] for entry in listed.split("\0") if entry]
        return None

    def run(self, *arguments: str, ref: str = "HEAD") -> str | None:
        """Git's output, or None if it failed. The answer may depend only on HEAD and on one more `ref`."""
        key = arguments, _stamp(os.path.join(self.common, ref))
        if self.common and key not in self._answers:
            with suppress(*_NO_ANSWER):
                self._answers[key] = _git(self.root, *arguments)
        return self._answers.get(key)


def _ask(root: str) -> tuple[Checkout, set[str]]:
    """A checkout, and the files whose change would outdate it."""
    sources = {".git", ".git/HEAD", ".git/config", *map(os.path.expanduser, _USERS_FILES)}
    asked = ("--git-dir", "--git-common-dir", "--revs-only", "HEAD", "--symbolic-full-name", "HEAD")
    if not (found := _git(root, "rev-parse", *asked)):
        return Checkout(root), {os.path.join(root, path) for path in sources}
    private, common, *tip = found.split("\n")
    head, ref = tip or ("", _git(root, "symbolic-ref", "-q", "HEAD") or "")  # There may be no commit yet.
    sources |= {f"{private}/{name}" for name in ("HEAD", "config.worktree", "reftable/tables.list")}
    sources |= {f"{common}/{name}" for name in (ref, "packed-refs", "reftable/tables.list")}
    listed = (_git(root, "config", "--list", "--show-origin", "-z") or "").split("\0")
    files = [origin.removeprefix("file:") for origin in listed[:-1:2]]
    settings = [setting.partition("\n")[::2] for setting in listed[1::2]]
    for file, (name, value) in zip(files, settings, strict=True):
        included = os.path.join(os.path.dirname(file), os.path.expanduser(value))
        sources |= {file, included} if name.startswith("include") else {file}
    common, branch = os.path.realpath(os.path.join(root, common)), ref.partition("refs/heads/")[2]
    checkout = Checkout(root, common, _remotes(settings), branch, head, _birth(common))
    return checkout, {os.path.join(root, path) for path in sources}


def _remotes(settings: list[tuple[str, str]]) -> tuple[Remote, ...]:
    rules = [(short, name[4:].removesuffix(".insteadof")) for name, short in settings if name.endswith(".insteadof")]
    found: dict[str, Remote] = {}
    for setting, written in settings:
        if setting.startswith("remote.") and setting.endswith(".url") and written:
            name = setting.removeprefix("remote.").removesuffix(".url")
            applying = (rule for rule in rules if written.startswith(rule[0]))
            short, long = max(applying, key=lambda rule: len(rule[0]), default=("", ""))
            found.setdefault(name, _remote(name, written, long + written.removeprefix(short)))
    return tuple(found.values())


def _remote(name: str, written: str, url: str) -> Remote:
    """A rule that spells out an abbreviation gives the address. One that leads to a mirror renames no project."""
    meant = written if addresses.has_domain(written) else url
    if addresses.is_local(meant):
        return Remote(name, url)
    address = addresses.as_reached(meant)
    others = set() if addresses.is_local(written) else {addresses.as_written(written)}
    others |= set() if addresses.is_local(url) else {addresses.as_reached(url)}
    return Remote(name, url, address, tuple(sorted(others - {address})))


def _birth(common: str) -> str:
    for name in ("description", "hooks/pre-commit.sample"):
        with suppress(OSError):
            return str(os.stat(os.path.join(common, name)).st_mtime_ns)
    return ""


def _git(root: str, *arguments: str) -> str | None:
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _NO_FETCHING
    command = ["git", "-C", root, *_GIT, *arguments]
    done = subprocess.run(command, env=variables, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS)
    return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")


def _stamp(path: str) -> _Stamp:
    """Differs once a file has been written, replaced, created or deleted. A folder's contents do not count."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return 0, 0, 0
    changed = max(found.st_ctime_ns, found.st_mtime_ns)
    return (0, found.st_ino, 0) if stat.S_ISDIR(found.st_mode) else (changed, found.st_ino, found.st_size)
