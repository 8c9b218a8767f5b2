"""The short lines that tell the user what was saved."""

from __future__ import annotations

from passalong.core.frame import SHORT_ID
from passalong.core.memory import EVERYWHERE, Memory
from passalong.core.project import short_name
from passalong.store import memories
from passalong.store.database import Store

_PREVIEW, _MOST = 100, 3


def saved(memory: Memory) -> str:
    """What was saved, where, and under which id."""
    text = " ".join(memory.text.split())
    preview = text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}..."
    where = EVERYWHERE if memory.project == EVERYWHERE else f"for {short_name(memory.project)}"
    return f'Remembered {where} ({memory.kind}, {memory.state}, id {memory.id[:SHORT_ID]}): "{preview}"'


def captured(store: Store, where: str, *values: object) -> list[str]:
    """Lines for the captures that the user has not been told of. Each is told once."""
    fresh = memories.select(store, f"unannounced AND {where}", *values, order="+key DESC")
    if not fresh:
        return []
    with store.transaction():
        for memory in fresh:
            memories.change(store, memory.id, unannounced=False)
    more = [f"And {len(fresh) - _MOST} more: see `passalong list`."] if len(fresh) > _MOST else []
    return [*map(saved, fresh[:_MOST]), *more]
