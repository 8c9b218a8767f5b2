"""What the viewer may ask about handoffs: what each chat was handed, and which agent's memories reached which."""

from passalong.core.errors import NotFound
from passalong.store import chats
from passalong.store.briefs import handed_to as briefs_for
from passalong.store.chat_topics import branch, topic
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.handoffs import RECENT_CHATS, Flow, flows, newest_chats, of_memory, to_chat

__all__ = [
    "RECENT_CHATS",
    "Flow",
    "branch",
    "briefs_for",
    "find_chat",
    "flows",
    "newest_chats",
    "of_memory",
    "to_chat",
    "topic",
]

chat_if_seen = chats.find


def find_chat(store: Store, agent: str, chat: str) -> Chat:
    """A chat by its agent and the client's own id."""
    if found := chats.find(store, agent, chat):
        return found
    raise NotFound("That chat was not seen on this machine. The Handoffs page lists those that were.")
