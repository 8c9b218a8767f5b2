"""Whether a branch's work has reached a checkout."""

import re
from itertools import pairwise

from passalong.core.git import Checkout
from passalong.core.project import Project

TRUNKS = ("main", "master", "trunk")
_LOG = ("log", "--no-show-signature", "--format=%H %gs")
_COMMITTED = re.compile(r"(?m)^\w+ (?:commit|cherry-pick|revert|am)\b")
# How many later commits to a branch's files are compared with it.
_SQUASH_CANDIDATES = 5


def is_trunk(project: Project) -> bool:
    """Whether a project is on the branch that others are merged into."""
    checkout = Checkout.around(project.root) if project.branch and project.root else None
    return project.branch in TRUNKS or bool(checkout and checkout.default_branch() == project.branch)


def has_known(checkout: Checkout, branch: str) -> bool:
    """Whether a repository has a side branch of this name, or has merged one."""
    return branch not in ("", "HEAD", *TRUNKS) and bool(_tip(checkout, branch) or _merge_names(checkout, branch))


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
