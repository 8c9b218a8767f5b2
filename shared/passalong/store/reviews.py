"""Which captured memories the user has yet to look at in `passalong review`."""

from passalong.core.memory import AGENT, CAPTURED, Memory
from passalong.store import memories
from passalong.store.database import Store


def waiting(store: Store) -> list[Memory]:
    """The user's own current memories that an agent or a judge saved, unless pinned or reviewed. Newest first."""
    where = f"{memories.CURRENT} AND via IN (?, ?) AND NOT pinned AND NOT reviewed AND account IN ('', ?)"
    return memories.select(store, where, AGENT, CAPTURED, store.account, order="created DESC, key DESC")


def mark(store: Store, memory: str) -> None:
    """Record that a memory was reviewed. This stays on this machine."""
    store.update("memories", "id = ?", memory, reviewed=True)
