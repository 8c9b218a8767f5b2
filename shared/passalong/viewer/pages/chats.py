"""Handoffs: the picture, the chats, what each was handed, and making one private."""

from passalong.memory.browse import handoffs, paging
from passalong.memory.browse.paging import PAGE_SIZE, Filter
from passalong.memory.chats.caller import Chat
from passalong.memory.recording import privacy
from passalong.service import background
from passalong.viewer import picture
from passalong.viewer.place import Place
from passalong.viewer.rows import rows
from passalong.viewer.visit import Done, Show, Visit


def listing(visit: Visit) -> Show:
    """Which agent's memories reached which, and a page of chats."""
    offset, flows = visit.offset(), handoffs.flows(visit.store)
    chats = handoffs.newest_chats(visit.store, PAGE_SIZE + 1, offset)
    return Show(
        "handoffs.html",
        {
            "flows": flows,
            "picture": picture.draw(flows) if flows else None,
            "recent": handoffs.RECENT_CHATS,
            "chats": chats,
            "briefs": {chat.key: handoffs.briefs_for(visit.store, chat) for chat, _ in chats},
            "offset": offset,
            "size": PAGE_SIZE,
        },
    )


def one(visit: Visit) -> Show:
    """What a chat was handed, and what was saved in it."""
    store, chat, offset = visit.store, _chat(visit), visit.offset()
    saved = paging.page(store, Filter(agent=chat.agent, chat=chat.id)) if chat.id else paging.Page([], "", "")
    return Show(
        "chat.html",
        {
            "chat": chat,
            "handed": handoffs.to_chat(store, chat, PAGE_SIZE + 1, offset),
            "briefs": handoffs.briefs_for(store, chat),
            "saved": rows(visit, saved.memories),
            "place": Place("/chat", {"agent": chat.agent, "id": chat.id, "offset": offset}),
            "saved_more": bool(saved.older),
            "offset": offset,
            "size": PAGE_SIZE,
        },
    )


def ask_private(visit: Visit) -> Show:
    """Show what making a chat private would erase and what would stay, and ask."""
    chat = _chat(visit)
    return Show("make_private.html", {"chat": chat, "outcome": privacy.consequences(visit.store, chat)})


def make_private(visit: Visit) -> Done:
    """Do what "Make this chat private" does."""
    chat = _chat(visit)
    notice = privacy.make_private(visit.store, chat)
    background.wake_if_useful(visit.store)
    return Done(notice, Place("/chat", {"agent": chat.agent, "id": chat.id}))


def _chat(visit: Visit) -> Chat:
    return handoffs.find_chat(visit.store, visit["agent"], visit["id"])
