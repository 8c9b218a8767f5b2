"""Which chat was handed the brief of which, and which fixes a chat was handed at a failure. No text is kept."""

from collections.abc import Collection
from dataclasses import dataclass

from passalong.core.memory import PROVEN, Memory
from passalong.store import chats, memories
from passalong.store.chats import Chat
from passalong.store.database import Store

_MOST_FIXES = 1_000


@dataclass(frozen=True)
class HandedBrief:
    """The client and id of the chat that a brief described, and when it went out."""

    agent: str
    id: str
    at: str


def add(store: Store, reader: Chat, brief: HandedBrief) -> None:
    """Record that a chat was handed a brief."""
    store.run("INSERT OR REPLACE INTO briefs VALUES (?, ?, ?, ?)", reader.key, brief.agent, brief.id, brief.at)


def handed_to(store: Store, reader: Chat) -> list[HandedBrief]:
    """The briefs that a chat was handed, latest first."""
    sql = "SELECT agent, id, at FROM briefs WHERE chat = ? ORDER BY at DESC"
    return [HandedBrief(*row) for row in store.rows(sql, reader.key)]


def chats_in(store: Store, projects: Collection[str], since: str, limit: int) -> list[Chat]:
    """The chats of these projects that no other chat started and in which something was typed, latest first."""
    where = f"""project IN ({", ".join("?" * len(projects))}) AND seen >= ? AND id != '' AND started_by = ''
                AND (offset OR EXISTS (SELECT 1 FROM turns WHERE turns.chat = chats.key AND +mark != 0))
                ORDER BY seen DESC LIMIT ?"""
    return chats.select(store, where, *projects, since, limit)


def unhinted_fixes(store: Store, chat: Chat, subagent: str) -> list[Memory]:
    """The current proven memories of other chats that this reader has not had at a failure, newest first."""
    where = """evidence = ? AND repeats = '' AND replaced_by = '' AND NOT (agent = ? AND chat = ?)
               AND id NOT IN (SELECT memory FROM hints WHERE hints.chat = ? AND subagent = ?)"""
    values = (PROVEN, chat.agent, chat.id, chat.key, subagent)
    return memories.select(store, where, *values, order="created DESC", limit=_MOST_FIXES)


def add_hint(store: Store, chat: Chat, subagent: str, memory: str) -> None:
    """Record that a chat, or one of its subagents, was handed a fix at a failure."""
    store.run("INSERT OR IGNORE INTO hints SELECT ?, ?, id FROM memories WHERE id = ?", chat.key, subagent, memory)
