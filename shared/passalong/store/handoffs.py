"""What each chat was handed, and which agent's memories reached which."""

from dataclasses import dataclass

from passalong.core.memory import Memory
from passalong.store import chats, memories
from passalong.store.chats import Chat
from passalong.store.database import Store

# The flows cover this many chats, so that their cost does not grow with the store.
RECENT_CHATS = 200


@dataclass(frozen=True)
class Handoff:
    """One memory given to one chat. `how` is one of the occasions that `context` names."""

    chat: Chat
    memory: Memory
    at: str
    how: str


@dataclass(frozen=True)
class Flow:
    """How many different memories of the agent `source` reached chats of the agent `target`."""

    source: str
    target: str
    memories: int


def flows(store: Store) -> list[Flow]:
    """The flows into the recent chats, largest first."""
    sql = f"""SELECT source, target, count(DISTINCT memory) AS handed_over
              FROM (SELECT key, agent AS target FROM chats WHERE {chats.NEWEST}) AS recent
              CROSS JOIN handed ON handed.chat = recent.key
              CROSS JOIN (SELECT id, agent AS source FROM memories WHERE {memories.visible(store)}) ON id = memory
              GROUP BY source, target ORDER BY handed_over DESC, source, target"""
    return [Flow(*row) for row in store.rows(sql, RECENT_CHATS, 0)]


def newest_chats(store: Store, limit: int, offset: int) -> list[tuple[Chat, dict[str, int]]]:
    """Chats, each with how many memories it was handed from each agent."""
    sql = f"""SELECT agent, count(*) FROM handed CROSS JOIN memories ON id = memory
              WHERE handed.chat = ? AND {memories.visible(store)} GROUP BY agent ORDER BY 2 DESC, agent"""
    return [
        (chat, {row[0]: row[1] for row in store.rows(sql, chat.key)}) for chat in chats.newest(store, limit, offset)
    ]


def to_chat(store: Store, chat: Chat, limit: int, offset: int) -> list[Handoff]:
    """What a chat was handed, earliest first."""
    return _select(store, "handed.chat = ? ORDER BY at, standing, created DESC, key", chat.key, limit, offset)


def of_memory(store: Store, memory: Memory, limit: int) -> list[Handoff]:
    """The latest chats that a memory was handed to."""
    return _select(store, "memory = ? ORDER BY at DESC", memory.id, limit, 0)


def readers_of(store: Store, word: str) -> list[tuple[str, str]]:
    """The client and id of each chat that was handed a memory that contains `word`."""
    sql = """SELECT chats.agent, chats.id FROM memories JOIN handed ON handed.memory = memories.id
             JOIN chats ON chats.key = handed.chat WHERE instr(text, ?)"""
    return [(agent, chat) for agent, chat in store.rows(sql, word)]


def _select(store: Store, which: str, value: object, limit: int, offset: int) -> list[Handoff]:
    sql = f"""SELECT handed.chat, key, at, how FROM handed CROSS JOIN memories ON id = memory
              WHERE {memories.visible(store)} AND {which} LIMIT ? OFFSET ?"""
    rows = store.rows(sql, value, limit, offset)
    by_key = memories.by_keys(store, [row["key"] for row in rows])
    return [Handoff(chats.get(store, chat), by_key[key], at, how) for chat, key, at, how in rows if key in by_key]
