"""Where a memory came from and where it went: the queries by which an erasure finds what belongs to it."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from passalong.core.memory import DICTATED, Memory
from passalong.store import memories
from passalong.store.database import Store


@dataclass(frozen=True)
class Source:
    """One wording of a memory and the turn that it came from. `turn_key` is None for another machine's turn."""

    text: str
    agent: str
    chat: str
    turn: str
    created: str
    turn_key: int | None
    category: str


def sources(store: Store, memory: str) -> list[Source]:
    """A memory's present source, and then those that edits have taken from it."""
    *present, earlier = store.rows(
        f"SELECT {', '.join(Source.__match_args__)}, earlier FROM memories WHERE id = ?", memory
    )[0]
    return [Source(*present), *(Source(**fields) for fields in json.loads(earlier))]


def set_earlier(store: Store, memory: str, earlier: Iterable[Source]) -> None:
    """Keep the sources that an edit takes from a memory, so that forgetting it still reaches them."""
    store.update("memories", "id = ?", memory, earlier=json.dumps([asdict(source) for source in earlier]))


def readers(store: Store, memory: str) -> list[tuple[str, str]]:
    """(agent, chat) for each chat that was handed a memory."""
    sql = "SELECT agent, id FROM handed JOIN chats ON chats.key = handed.chat WHERE memory = ?"
    return [(agent, chat) for agent, chat in store.rows(sql, memory)]


def turn_keys(store: Store, source: Source) -> list[int]:
    """The turn that a source names, if this machine has it."""
    if source.turn_key is not None:
        return [source.turn_key]
    sql = """SELECT key FROM turns WHERE chat = (SELECT key FROM chats WHERE agent = ? AND id = ? AND id != '')
             AND (id = nullif(?, '') OR at = ?)"""
    return store.column(sql, source.agent, source.chat, source.turn, source.created)


def excerpt_keys(store: Store, source: Source) -> list[int]:
    """The prompt and the reply of a source's turn, whichever machine recorded them."""
    sql = """SELECT key FROM history WHERE turn_key = ?1 UNION SELECT key FROM history
             WHERE chat = nullif(?2, '') AND agent = ?3 AND (?1 IS NULL OR turn_key IS NULL)
             AND (turn = nullif(?4, '') OR created = ?5)"""
    return store.column(sql, source.turn_key, source.chat, source.agent, source.turn, source.created)


def reply_before(store: Store, source: Source) -> list[int]:
    """The agent's last excerpt before a source's turn, which holds the proposal that the turn approved."""
    sql = """SELECT key FROM history WHERE chat = ?1 AND agent = ?2 AND role = 'agent' AND created =
             (SELECT max(created) FROM history WHERE chat = ?1 AND agent = ?2 AND created < ?3)"""
    return store.column(sql, source.chat, source.agent, source.created)


def left_by_chat(store: Store, agent: str, chat: str) -> tuple[list[Memory], list[int]]:
    """The memories that a chat made, except dictated ones, and the keys of its excerpts."""
    return _left(store, "chat = ? AND agent = ?", (chat, agent), dictated=False)


def left_until(store: Store, agent: str, chat: str, at: str) -> tuple[list[Memory], list[int]]:
    """As `left_by_chat`, up to a time, among the records of this machine and of the account in use."""
    where = "chat = ? AND agent = ? AND created <= ? AND account IN ('', ?)"
    return _left(store, where, (chat, agent, at, store.account), dictated=False)


def left_by_turns(store: Store, agent: str, chat: str, first: int, last: int) -> tuple[list[Memory], list[int]]:
    """The memories and excerpt keys of a chat's turns between two keys, with all that the chat has hidden."""
    where = f"chat = ? AND agent = ? AND (hidden = {memories.HIDDEN} OR turn_key BETWEEN ? AND ?)"
    return _left(store, where, (chat, agent, first, last), dictated=True)


def hidden_in(store: Store, agent: str, chat: str) -> tuple[list[Memory], list[int]]:
    """A chat's hidden memories, and the keys of its hidden excerpts."""
    return _left(store, f"chat = ? AND agent = ? AND hidden = {memories.HIDDEN}", (chat, agent), dictated=True)


def _left(store: Store, where: str, values: tuple[object, ...], dictated: bool) -> tuple[list[Memory], list[int]]:
    # A dictated memory has a category only if it is an edit of one that arrived in another way.
    found = memories.select_any(
        store, f"{where} AND (? OR via != ? OR category != '')", *values, dictated, DICTATED, order="created"
    )
    return found, store.column(f"SELECT key FROM history WHERE {where}", *values)
