"""Whether another branch, or a fix that was proved on one, has reached this checkout."""

import re
from itertools import pairwise

from passalong.core.git import Checkout
from passalong.core.memory import PROVEN, Memory
from passalong.core.project import Project
from passalong.memory.recall import named_files

_TRUNKS = ("main", "master", "trunk")
_LOG = ("log", "--no-show-signature", "--format=%H %gs")
_COMMITTED = re.compile(r"(?m)^\w+ (?:commit|cherry-pick|revert|am)\b")
# How many later commits to a branch's files are compared with it.
_SQUASH_CANDIDATES = 5


def is_trunk(project: Project) -> bool:
    """Whether a project is on the branch that others are merged into."""
    checkout = Checkout.around(project.root) if project.branch and project.root else None
    return project.branch in _TRUNKS or bool(checkout and checkout.default_branch() == project.branch)


def has_known(checkout: Checkout, branch: str) -> bool:
    """Whether a repository has a side branch of this name, or has merged one."""
    return branch not in ("", "HEAD", *_TRUNKS) and bool(_tip(checkout, branch) or _merge_names(checkout, branch))


def has_reached(checkout: Checkout, branch: str) -> bool:
    """Whether a branch's work is in this checkout: by a merge or a squash, or because this branch grew out of it."""
    if f"renamed refs/heads/{branch} to refs/heads/{checkout.branch}\n" in _moves(checkout):
        return True
    if checkout.tip(branch) and not _COMMITTED.search(_moves(checkout, f"refs/heads/{branch}")):
        # Nothing was committed to it here, so it may be just another name for an old commit of the trunk.
        return _merge_names(checkout, branch)
    tip = _tip(checkout, branch)
    if tip and (checkout.run("merge-base", "--is-ancestor", tip, "HEAD") is not None or _is_squashed(checkout, tip)):
        return True
    return not checkout.tip(branch) and _merge_names(checkout, branch)


def _tip(checkout: Checkout, branch: str) -> str:
    """A branch's last commit. For one that was deleted, the last that was committed to it in this checkout."""
    if tip := checkout.tip(branch):
        return tip
    last = ""
    for move, before in pairwise(_moves(checkout).splitlines()):
        if f" checkout: moving from {branch} to " in move:
            last = last or before.partition(" ")[0]
            if _COMMITTED.match(before):
                return last
    return ""


def _moves(checkout: Checkout, ref: str = "HEAD") -> str:
    """A reflog, the latest first: on each line a commit, and how the ref came to it."""
    return f"{checkout.run(*_LOG, '--walk-reflogs', '-n', '1000', ref, '--', ref=ref) or ''}\n"


def _merge_names(checkout: Checkout, branch: str) -> bool:
    """Whether a recent merge names a branch, in the words of git, GitHub, GitLab or Bitbucket."""
    subjects = checkout.run("log", "--no-show-signature", "--format=%s", "--merges", "-n", "300", "HEAD", "--") or ""
    name = re.escape(branch)
    merged = rf"(?m)^Merge.* (?:branch '(?:origin/)?{name}'|from [^/\s]+/{name}$)|^Merged in {name} "
    return bool(re.search(merged, subjects)) or f" merge {branch}: " in _moves(checkout)


def _is_squashed(checkout: Checkout, tip: str) -> bool:
    """Whether some commit here has all of a branch's changed files as the branch has them."""
    base = checkout.run("merge-base", tip, "HEAD")
    changed = base and checkout.run("diff-tree", "-r", "-z", "--name-only", base, tip)
    files = changed.split("\0")[:-1][:200] if changed else []
    later = (checkout.run("rev-list", "--reverse", f"{base}..HEAD", "--", *files) or "").split() if files else []
    candidates = (*later[:_SQUASH_CANDIDATES], *later[-1:])
    return any(checkout.run("diff-tree", "-r", "--name-only", tip, one, "--", *files) == "" for one in candidates)


def is_unmerged(checkout: Checkout, memory: Memory) -> bool:
    """True for a proven memory from a side branch whose work is not in this checkout."""
    if memory.evidence != PROVEN or memory.branch in ("", checkout.branch, *_TRUNKS):
        return False
    if not checkout.common or memory.branch == checkout.default_branch():
        return False
    tip = checkout.tip(memory.branch)
    if tip and not checkout.has_own_commits(memory.branch):
        return True  # The fix was never committed.
    commit = tip or memory.commit
    if commit.isalnum() and checkout.run("merge-base", "--is-ancestor", commit, "HEAD") is not None and tip:
        return False
    # A squash or a rebase leaves no ancestor, and a deleted branch no tip: the files tell then.
    changed = _differing_from_trunk(checkout, memory)
    if changed is not None:
        return changed
    return bool(tip) or not commit.isalnum() or checkout.run("merge-base", "--is-ancestor", commit, "HEAD") is None


def _differing_from_trunk(checkout: Checkout, memory: Memory) -> bool | None:
    """False if the fixed files are here as they were proved, True if nothing has touched them since."""
    known = {path: then for path, then in memory.files if then not in (named_files.ABSENT, named_files.UNKNOWN)}
    if known and all(named_files.fingerprint(checkout.root, path) == then for path, then in known.items()):
        return False
    if known and memory.commit.isalnum():
        return checkout.run("diff-tree", "-r", "--name-only", memory.commit, "HEAD", "--", *known) == "" or None
    return None
