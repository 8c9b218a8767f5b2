"""The short lines that tell the user what was saved."""

from __future__ import annotations

from passalong.core.errors import StoreBusy
from passalong.core.frame import SHORT_ID
from passalong.core.memory import EVERYWHERE, Memory
from passalong.core.project import short_name
from passalong.memory.access import Caller
from passalong.store import chats, memories
from passalong.store.database import Store

_PREVIEW, _MOST = 100, 3


def saved(memory: Memory) -> str:
    """What was saved, where, and under which id."""
    text = " ".join(memory.text.split())
    preview = text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}..."
    where = EVERYWHERE if memory.project == EVERYWHERE else f"for {short_name(memory.project)}"
    return f'Remembered {where} ({memory.kind}, {memory.state}, id {memory.id[:SHORT_ID]}): "{preview}"'


def team_failure(store: Store, caller: Caller, remark: str) -> list[str]:
    """The remark that team memory is unavailable, unless this chat's user has had it."""
    if caller.chat is None or caller.chat.team_warning == remark:
        return []
    try:
        chats.change(store, caller.chat, team_warning=remark)
    except StoreBusy:
        pass  # They are then told twice.
    return [remark]


def captured(store: Store, caller: Caller, this_chat: bool) -> list[str]:
    """Lines for what was captured in this chat, or else in this project. The user is told of each once."""
    chat = (caller.origin.agent, caller.origin.chat)
    fresh = [
        memory
        for memory in memories.select(store, "key IN (SELECT key FROM memories WHERE unannounced)", order="key DESC")
        if ((memory.agent, memory.chat) == chat if this_chat else memory.project in caller.scope)
    ]
    if not fresh:
        return []
    try:
        with store.transaction():
            for memory in fresh:
                memories.change(store, memory.id, unannounced=False)
    except StoreBusy:
        return []  # A later prompt tells of them.
    more = [f"And {len(fresh) - _MOST} more: see `passalong list`."] if len(fresh) > _MOST else []
    return [*map(saved, fresh[:_MOST]), *more]


def restored(memory: Memory, successor: Memory | None) -> str:
    """That a memory is current again, and what became of the one that had replaced it."""
    done = f"Restored {memory.id[:SHORT_ID]}."
    if successor is None:
        return done
    other = f'{successor.id[:SHORT_ID]}, "{" ".join(successor.text.split())}"'
    if successor.replaced_by:
        return f"{done} It replaces {other}"
    if successor.conflicts_with == memory.id or memory.conflicts_with == successor.id:
        return f"{done} It cannot replace the team's memory, so it is shown as conflicting with {other}"
    return f"{done} It now holds together with {other}"
