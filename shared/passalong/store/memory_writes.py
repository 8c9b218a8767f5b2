"""Adding, changing and erasing memories, together with their search terms and their place in the outbox."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from passalong.core.memory import QUEUED, SAVED, Memory, new_id
from passalong.core.statement import text_digest
from passalong.store import erasure, index, outbox, set_aside
from passalong.store.database import Store
from passalong.store.memories import HIDDEN, WITHDRAWN, account_of, stored, terms_of


def prepared(memory: Memory) -> tuple[Memory, str, list[str]]:
    """A memory with its digest and search terms. A large import computes these before it takes the write lock."""
    return memory, text_digest(memory.text), terms_of(memory.text, memory.about)


def add(store: Store, batch: Sequence[tuple[Memory, str, list[str]]], **local: Any) -> None:
    """Add new, prepared memories and queue them. `local` sets the columns that belong to this machine."""
    insert(store, batch, **local, account=store.account, state=QUEUED if store.account else SAVED)
    if not local.get("hidden"):
        outbox.add(store, store.account, outbox.PUT_MEMORY, (memory.id for memory, _, _ in batch))


def insert(store: Store, batch: Sequence[tuple[Memory, str, list[str]]], **local: Any) -> None:
    """As `add`, without telling a server."""
    indexed = []
    for memory, digest, terms in batch:
        fields = {**asdict(memory), "files": json.dumps(memory.files), "digest": digest, **local}
        indexed.append((store.insert("memories", **fields), memory.project, terms))
    index.add(store, index.MEMORIES, indexed)


def change(store: Store, memory: str, **fields: Any) -> None:
    """Change anything but a memory's words, description and project: `rewrite` changes those."""
    store.update("memories", "id = ?", memory, **fields)
    if fields.keys() - {"unannounced"}:
        outbox.queue_memory(store, memory)


def move_to_turn(store: Store, turn: int, successor: int) -> None:
    """Credit one turn's memories to another."""
    store.update("memories", "turn_key = ?", turn, turn_key=successor)


def hide(store: Store, memory: str, level: int = HIDDEN) -> str:
    """Take a memory out of every read. A server withdraws an id for good, so ours goes on under a new one."""
    shown = store.value("SELECT NOT hidden FROM memories WHERE id = ?", memory)
    store.run("UPDATE memories SET hidden = max(hidden, ?) WHERE id = ?", level, memory)
    if shown and outbox.withdraw(store, "memories", memory):
        store.update("memories", "id = ?", memory, id=(renamed := new_id()), former_accounts="")
        erasure.note_erased(store, memory)
        return renamed
    return memory


def withdraw(store: Store, memory: str, replaced: list[str]) -> Memory:
    """Hide a memory until the user restores it, and note what it had replaced. Returns it as it now is."""
    store.update("memories", "id = ?", memory, had_replaced=json.dumps(replaced), unannounced=False)
    return stored(store, hide(store, memory, WITHDRAWN))


def rewrite(store: Store, memory: Memory) -> None:
    """Store a memory whose words, description or project changed, under a new key so that no stale vector is used."""
    _replace(store, memory, account_of(store, memory.id) or "")
    outbox.queue_memory(store, memory.id)


def redact(store: Store, memory: Memory) -> None:
    """As `rewrite`, for a change that the user did not make: a memory that has yet to be announced still will be."""
    unannounced = store.value("SELECT unannounced FROM memories WHERE id = ?", memory.id)
    rewrite(store, memory)
    change(store, memory.id, unannounced=unannounced)


def overwrite(store: Store, memory: Memory, account: str) -> bool:
    """Take a server's version of a memory. True if it had to be stored anew, so that its names are gone."""
    same = "SELECT 1 FROM memories WHERE id = ? AND text = ? AND about = ? AND project = ?"
    if not store.value(same, memory.id, memory.text, memory.about, memory.project):
        _replace(store, memory, account)
        return True
    fields = {**asdict(memory), "files": json.dumps(memory.files), "account": account}
    store.update("memories", "id = ?", memory.id, **fields)
    return False


def _replace(store: Store, memory: Memory, account: str) -> None:
    row = store.rows("SELECT * FROM memories WHERE id = ?", memory.id)[0]
    handed = store.rows("SELECT * FROM handed WHERE memory = ?", memory.id)
    _delete(store, row["key"])
    kept = ("turn_key", "hidden", "unannounced", "reviewed", "earlier", "former_accounts", "had_replaced")
    local = {name: row[name] for name in kept}
    insert(store, [prepared(memory)], **local, account=account)
    store.run_many("INSERT INTO handed VALUES (?, ?, ?, ?, ?)", handed)


def erase(store: Store, memory: str, op: str = outbox.FORGET) -> None:
    """Delete a memory with its terms, vector and names, for good and on every machine."""
    outbox.withdraw(store, "memories", memory, op)
    drop(store, memory)
    erasure.note_erased(store, memory)


def drop(store: Store, memory: str) -> None:
    """Delete this machine's copy of a memory."""
    key, created = store.rows("SELECT key, created FROM memories WHERE id = ?", memory)[0]
    set_aside.outdate(store, created)
    _delete(store, key)


def _delete(store: Store, key: int) -> None:
    index.remove(store, index.MEMORIES, key)
    store.run("DELETE FROM memories WHERE key = ?", key)
