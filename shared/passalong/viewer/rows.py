"""Memories and chats as the pages list them."""

from collections.abc import Iterable
from dataclasses import dataclass

from passalong.core.memory import Memory
from passalong.core.project import short_name
from passalong.memory import editing
from passalong.memory.browse import handoffs, lookup
from passalong.memory.chats.caller import Chat
from passalong.memory.recall import items
from passalong.memory.recall.items import Item
from passalong.viewer.visit import Visit


@dataclass(frozen=True)
class Row:
    """A memory, and the actions that may be offered for it."""

    item: Item
    allowed: set[str]
    withdrawn: bool


@dataclass(frozen=True)
class ChatName:
    """What a chat was about, if anything of it is kept, and where it took place."""

    topic: str
    where: str


def rows(visit: Visit, memories: Iterable[Memory]) -> list[Row]:
    """Each memory with its warnings and its actions."""
    store, here = visit.store, visit.caller.project
    return [
        Row(items.describe(store, one, here), editing.allowed(store, one), lookup.is_withdrawn(store, one.id))
        for one in memories
    ]


def seen_chat(visit: Visit, agent: str, id: str) -> Chat | None:
    """A chat, if it took place on this machine."""
    return handoffs.chat_if_seen(visit.store, agent, id)


def chat_name(visit: Visit, chat: Chat) -> ChatName:
    """A chat's name. It is worked out at each read, so it holds nothing that was erased."""
    where = " on ".join(filter(None, (short_name(chat.project), handoffs.branch(visit.store, chat))))
    return ChatName(" ".join(handoffs.topic(visit.store, chat).split()), where)
