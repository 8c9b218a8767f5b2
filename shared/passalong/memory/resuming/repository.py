"""How a chat's checkout stands now, beside how the chat left it."""

import os
from datetime import datetime

from passalong.core import clock
from passalong.core.git import Checkout
from passalong.core.project import Project
from passalong.memory.chats import gate
from passalong.memory.resuming.work import Work

_SHORT, _MOST_COMMITS, _MOST_FILES = 8, 4, 8
# A file may be written a moment after the last hook that we saw.
_SLACK_SECONDS = 2


def compared(work: Work, here: Project) -> list[str]:
    """One line for each difference between then and now."""
    source, checkout = work.source, Checkout.around(here.root) if here.in_git else None
    lines = [f"It ran in another folder: {source.folder}"] if source.folder != here.root else []
    if checkout is None or not checkout.common:
        return lines
    ended = datetime.fromisoformat(source.last).timestamp() + _SLACK_SECONDS
    then, now = _position(source.branch, source.commit), _position(here.branch, here.commit)
    if then == now:
        lines.append(f"Still on {now}.")
    else:
        moved = "The repository has moved. " if source.commit else ""
        lines.append(f"{moved}When its last turn began: {then}. Now: {now}.")
        lines += _commits(checkout, work, ended)
    if (changed := checkout.uncommitted()) is not None:
        lines += _working_tree(here.root, work, changed, ended)
    return [gate.text(line, work.restricted) for line in lines]


def _position(branch: str, commit: str) -> str:
    return f"{f'branch {branch}' if branch else 'no known branch'}, commit {commit[:_SHORT] or 'unknown'}"


def _commits(checkout: Checkout, work: Work, ended: float) -> list[str]:
    then = work.source.commit
    later = [f"{then}..HEAD"] if then.isalnum() else [f"--since={clock.stamp(ended)}"]
    listed = checkout.run("log", "--no-show-signature", "--format=%h %s", "--max-count=100", *later, "--") or ""
    return [_listing("Commits since", listed.splitlines(), _MOST_COMMITS, work)] if listed else []


def _working_tree(root: str, work: Work, changed: list[str], ended: float) -> list[str]:
    newer = [path for path in changed if _written(os.path.join(root, path)) > ended]
    older = [path for path in changed if path not in set(newer)]
    edited = dict.fromkeys(path for one in work.exchanges[-3:] for path in one.files if not os.path.isabs(path))
    # git names only the top of a new folder.
    clean = [
        path for path in edited if not any(path == one or path.startswith(one.rstrip("/") + "/") for one in changed)
    ]
    groups = {
        "Uncommitted, changed after the chat ended": newer,
        "Uncommitted, not changed since": older,
        "Edited in it, with no uncommitted change now (committed, undone or ignored)": clean,
    }
    lines = [_listing(heading, paths, _MOST_FILES, work) for heading, paths in groups.items() if paths]
    return lines if changed else ["The working tree is clean.", *lines]


def _listing(heading: str, names: list[str], most: int, work: Work) -> str:
    """After private text, the agent may have retold it in a file's name or a commit's subject."""
    if work.withheld:
        return f"{heading}: {len(names)}."
    return f"{heading}: {'; '.join(names[:most])}{f'; and {len(names) - most} more' if len(names) > most else ''}"


def _written(path: str) -> float:
    """When a file was last written. For a deleted one, when its folder was."""
    while not os.path.lexists(path) and os.path.dirname(path) != path:
        path = os.path.dirname(path)
    return os.lstat(path).st_mtime
