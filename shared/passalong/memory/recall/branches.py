"""Whether a fix that was proved on another branch has reached this one."""

from passalong.core.git import Checkout
from passalong.core.memory import PROVEN, Memory
from passalong.core.merges import TRUNKS
from passalong.memory.recall import named_files


def is_unmerged(checkout: Checkout, memory: Memory) -> bool:
    """True for a proven memory from a side branch whose work is not in this checkout."""
    if memory.evidence != PROVEN or memory.branch in ("", checkout.branch, *TRUNKS):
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
