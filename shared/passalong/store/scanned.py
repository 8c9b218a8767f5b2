"""How far the second scan for secrets has read. Keys only grow, and a memory whose words change gets a new one."""

from passalong.core.memory import Excerpt, Memory
from passalong.store import history, memories
from passalong.store.database import Store
from passalong.store.index import HISTORY, MEMORIES

TABLES = (MEMORIES, HISTORY)


def waiting(store: Store, table: str, limit: int) -> tuple[list[Memory | Excerpt], int]:
    """The oldest records that have not been scanned, hidden ones too, and the key that they reach up to."""
    done = int(store.meta(f"scanned {table}") or 0)
    last = store.value(
        f"SELECT max(key) FROM (SELECT key FROM {table} WHERE key > ? ORDER BY key LIMIT ?)", done, limit
    )
    return (_select(store, table, "key > ? AND key <= ?", done, last), last) if last else ([], 0)


def current(store: Store, table: str, record: str) -> list[Memory | Excerpt]:
    """A record as it is now, or nothing if it has gone."""
    return _select(store, table, "id = ?", record)


def advance(store: Store, table: str, key: int) -> None:
    """Note that every record up to this key has been scanned."""
    store.set_meta(f"scanned {table}", str(key))


def start_over(store: Store) -> None:
    """Have everything scanned again, in a store that may hand out a key for the second time."""
    for table in TABLES:
        advance(store, table, 0)


def _select(store: Store, table: str, where: str, *values: object) -> list[Memory | Excerpt]:
    if table == MEMORIES:
        return list(memories.select_any(store, where, *values))
    return list(history.select_any(store, where, *values).values())
