"""What the store can say of a chat, by which its user would know it again."""

from passalong.store import history, memories
from passalong.store.chats import Chat
from passalong.store.database import Store


def topic(store: Store, chat: Chat) -> str:
    """A chat's first prompt if history has it, or else the first memory that it made, or nothing."""
    if not chat.id:
        return ""
    first = "SELECT text FROM {} WHERE chat = ? AND agent = ? AND {} ORDER BY +created, key LIMIT 1"
    prompt = store.value(first.format("history", f"role = 'user' AND {history.visible(store)}"), chat.id, chat.agent)
    return prompt or store.value(first.format("memories", memories.visible(store)), chat.id, chat.agent) or ""


def branch(store: Store, chat: Chat) -> str:
    """The git branch of a chat's latest turn, or nothing."""
    return store.value("SELECT branch FROM turns WHERE chat = ? ORDER BY key DESC LIMIT 1", chat.key) or ""
