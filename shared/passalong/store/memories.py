"""The memories table. Every change to a memory passes through here."""

from __future__ import annotations

import json

from passalong.core import words
from passalong.core.memory import Memory
from passalong.core.statement import text_digest
from passalong.store import erasure, index
from passalong.store.database import Store, slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from sqlite3 import Row

CURRENT = "repeats = '' AND replaced_by = ''"


def visible(store: Store) -> str:
    """The condition that every read for a user or an agent applies."""
    shared = "1" if store.shared_readable else "(kind = 'personal' OR state = 'queued')"
    return f"NOT hidden AND account IN ('', '{store.account}') AND {shared}"


def select(store: Store, where: str, *values: object, order: str = "", limit: int = -1) -> list[Memory]:
    """The visible memories that match."""
    return select_any(store, f"{visible(store)} AND {where}", *values, order=order, limit=limit)


def select_any(store: Store, where: str, *values: object, order: str = "", limit: int = -1) -> list[Memory]:
    """The memories that match, hidden and withheld ones too: for erasing and relinking."""
    ordering = f"ORDER BY {order}" if order else ""
    return [
        _memory(row) for row in store.rows(f"SELECT * FROM memories WHERE {where} {ordering} LIMIT ?", *values, limit)
    ]


def get(store: Store, memory: str) -> Memory | None:
    """A visible memory by its whole id."""
    return next(iter(select(store, "id = ?", memory)), None)


def by_keys(store: Store, keys: Collection[int]) -> dict[int, Memory]:
    """The visible memories among these keys."""
    rows = store.rows(f"SELECT * FROM memories WHERE key IN ({slots(keys)}) AND {visible(store)}", *keys)
    return {row["key"]: _memory(row) for row in rows}


def linked(store: Store, link: str, memory: str) -> list[Memory]:
    """The visible memories whose `repeats`, `replaced_by` or `conflicts_with` is this one, oldest first."""
    found = select(store, f"{link} != '' AND {link} = ?", memory)
    return sorted(found, key=lambda other: other.created)


def count(store: Store, where: str = "1", *values: object) -> int:
    """How many visible memories match."""
    return int(store.value(f"SELECT count(*) FROM memories WHERE {visible(store)} AND {where}", *values))


def prepared(memory: Memory) -> tuple[Memory, str, list[str]]:
    """The slow part of adding a memory, which a large import does before it takes the write lock."""
    return memory, text_digest(memory.text), words.terms(memory.text)


def add(store: Store, batch: Sequence[tuple[Memory, str, list[str]]], **local: object) -> None:
    """Add prepared memories. `local` sets the columns that belong to this machine."""
    indexed = []
    for memory, digest, terms in batch:
        fields = {**memory.as_dict(), "files": json.dumps(memory.files), "digest": digest, **local}
        indexed.append((store.insert("memories", **fields), memory.project, terms))
    index.add(store, index.MEMORIES, indexed)


def change(store: Store, memory: str, **fields: object) -> None:
    """Change anything but a memory's words and project."""
    store.update("memories", "id = ?", memory, **fields)


def rewrite(store: Store, memory: Memory) -> None:
    """Store a memory whose words or project changed, under a new key so that no stale vector is used."""
    row = store.rows("SELECT * FROM memories WHERE id = ?", memory.id)[0]
    handed = store.rows("SELECT * FROM handed WHERE memory = ?", memory.id)
    _delete(store, row["key"])
    add(store, [prepared(memory)], **{name: row[name] for name in ("turn_key", "hidden", "account")})
    store.run_many("INSERT INTO handed VALUES (?, ?, ?, ?, ?)", handed)


def erase(store: Store, memory: str) -> None:
    """Delete a memory with its terms, vector and names, for good."""
    _delete(store, store.value("SELECT key FROM memories WHERE id = ?", memory))
    erasure.note_erased(store, memory)


def _delete(store: Store, key: int) -> None:
    index.remove(store, index.MEMORIES, key)
    store.run("DELETE FROM memories WHERE key = ?", key)


def _memory(row: Row) -> Memory:
    # The table's columns follow its key in the order of the record's fields.
    fields = dict(zip(Memory.FIELDS, row[1:], strict=False))
    files = tuple(map(tuple, json.loads(row["files"]))) if row["files"] != "[]" else ()
    fields.update(files=files, pinned=bool(row["pinned"]), echo=bool(row["echo"]))
    return Memory(**fields)
