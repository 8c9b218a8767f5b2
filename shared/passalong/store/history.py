"""The history table. Every change to an excerpt passes through here."""

from __future__ import annotations

from passalong.core import words
from passalong.core.memory import Excerpt
from passalong.store import erasure, index
from passalong.store.database import Store, slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence


def visible(store: Store) -> str:
    """The condition that every read for a user or an agent applies."""
    return f"NOT hidden AND account IN ('', '{store.account}') AND {int(store.settings.history)}"


def select(store: Store, where: str, *values: object) -> dict[int, Excerpt]:
    """The visible excerpts that match, by key, oldest first."""
    return select_any(store, f"{visible(store)} AND {where}", *values)


def select_any(store: Store, where: str, *values: object) -> dict[int, Excerpt]:
    """The excerpts that match, hidden ones too: for erasing."""
    rows = store.rows(f"SELECT key, {', '.join(Excerpt.FIELDS)} FROM history WHERE {where}", *values)
    return {row[0]: Excerpt(*row[1:]) for row in sorted(rows, key=lambda row: row[0])}


def by_keys(store: Store, keys: Collection[int]) -> dict[int, Excerpt]:
    """The visible excerpts among these keys."""
    return select(store, f"key IN ({slots(keys)})", *keys)


def add(store: Store, excerpts: Sequence[Excerpt], **local: object) -> None:
    """Add excerpts. `local` sets the columns that belong to this machine."""
    indexed = [
        (store.insert("history", **excerpt.as_dict(), **local), excerpt.project, words.terms(excerpt.text))
        for excerpt in excerpts
    ]
    index.add(store, index.HISTORY, indexed)


def set_hidden(store: Store, hidden: bool, where: str, *values: object) -> None:
    """Hide excerpts, or show them again."""
    store.update("history", where, *values, hidden=hidden)


def move(store: Store, project: str, successor: str) -> None:
    """Give a project's excerpts to another."""
    for key, excerpt in select_any(store, "project = ?", project).items():
        index.remove(store, index.HISTORY, key)
        store.update("history", "key = ?", key, project=successor)
        index.add(store, index.HISTORY, [(key, successor, words.terms(excerpt.text))])


def erase(store: Store, where: str, *values: object) -> int:
    """Delete the excerpts that match, for good, and say how many there were."""
    rows = store.rows(f"SELECT key, id, turn_key FROM history WHERE {where}", *values)
    for key, excerpt, turn in rows:
        index.remove(store, index.HISTORY, key)
        store.run("DELETE FROM history WHERE key = ?", key)
        store.update("turns", "key = ?", turn, keep=False)
        erasure.note_erased(store, excerpt)
    return len(rows)


def erase_all(store: Store) -> None:
    """Delete all history. Chats can be imported again once it is switched back on."""
    index.clear(store, index.HISTORY)
    store.run("DELETE FROM history")
    store.update("turns", "in_history", in_history=False)
    store.run("DELETE FROM imports")
