"""Recording that a chat was seen, and tying a fork to its parent."""

from __future__ import annotations

from passalong.clients.registry import client_named
from passalong.core.errors import NotFound
from passalong.core.events import FORK
from passalong.core.memory import NO_CAPTURE, PRIVATE
from passalong.memory import projects
from passalong.memory.access import Caller
from passalong.memory.entries import PROMPT, START, Entry
from passalong.store import chats, turns
from passalong.store.chats import Chat
from passalong.store.database import Store

_MOST_SECRET_MARKS = 200


def see(store: Store, caller: Caller, entry: Entry) -> Chat:
    """Create or refresh the entry's chat."""
    origin = entry.origin
    chat = chats.find(store, origin.agent, origin.chat)
    projects.visit(store, caller.project)
    opens = entry.kind in (START, PROMPT)
    if chat is None:
        forked = entry.reason == FORK or bool(origin.parent)
        untied = chats.UNKNOWN_PARENT if forked else "" if opens else chats.NEVER_STARTED
        chat = chats.add(store, agent=origin.agent, id=origin.chat, created=entry.at, seen=entry.at, untied=untied)
    known = dict.fromkeys((*chat.secret_marks.split(), *entry.secret_marks))
    chat = chats.change(
        store,
        chat,
        seen=max(entry.at, chat.seen),
        project=caller.project.id,
        folder=caller.project.root,
        version=origin.version or chat.version,
        transcript=chat.transcript if origin.subagent else origin.transcript or chat.transcript,
        untied="" if opens and chat.untied == chats.NEVER_STARTED else chat.untied,
        secret_marks=" ".join(list(known)[-_MOST_SECRET_MARKS:]),
    )
    return tie_fork(store, veil(store, chat) if entry.veiled else chat, origin.parent)


def veil(store: Store, chat: Chat) -> Chat:
    """Keep no more of the agent's words, from the running turn on: its model has read private text."""
    store.update("turns", "chat = ? AND state = ?", chat.key, turns.OPEN, veiled=True)
    return chats.change(store, chat, veiled=True)


def _parent_of(store: Store, fork: Chat) -> Chat | None:
    """The nearest known chat that a fork was copied from. It is its own if its copy, now read, led to none."""
    client = client_named(fork.agent)
    try:
        if source := client.forked_from(fork.transcript):
            return chats.find(store, fork.agent, source.chat)
        copied = client.copied_turns(fork.transcript)
    except OSError:
        return None  # The file appears with the fork's first turn.
    # A turn is copied into every fork, but only the chat that made it has recorded it.
    made = (turns.last(store, "id = ? AND chat != ?", turn, fork.key) for turn in copied)
    if turn := next(filter(None, made), None):
        return chats.get(store, turn.chat)
    return fork if copied and fork.offset else None


def tie_fork(store: Store, chat: Chat, parent_id: str = "") -> Chat:
    """Give a fork its parent's flags and context, once the parent is known."""
    if chat.untied != chats.UNKNOWN_PARENT:
        return chat
    parent = _parent_of(store, chat) or (chats.find(store, chat.agent, parent_id) if parent_id else None)
    if parent is None:
        return chat
    if parent.key == chat.key:
        return chats.change(store, chat, untied="")
    parent = tie_fork(store, parent) if parent.key < chat.key else parent
    chats.copy_handed(store, parent, chat)
    # What the parent has lifted since the fork was made still holds in the fork.
    inherited = parent.flags_when(chat.created) | set(() if chat.flags_at else parent.flags.split())
    if inherited & {NO_CAPTURE, PRIVATE}:
        from passalong.memory import privacy

        privacy.drop_waiting(store, chat)
    if parent.veiled:
        chat = veil(store, chat)
        for turn in turns.select(store, f"{turns.WAITING} AND chat = ?", chat.key):
            turns.set_steps(store, turn, [])
            turns.change(store, turn, reply="", veiled=True)
    return chats.change(
        store,
        chat,
        flags=" ".join(sorted({*chat.flags.split(), *inherited})),
        secret_marks=f"{parent.secret_marks} {chat.secret_marks}".strip(),
        preloaded=parent.preloaded or chat.preloaded,
        untied=parent.untied,
    )


def follow_copy(store: Store, fork: Chat, parent: Chat, copied_at: str) -> None:
    """A fork that only its transcript tells of was made no earlier than each turn that it copied."""
    if not fork.flags_at and not turns.last(store, "chat = ?", fork.key):
        flags = parent.flags_when(max(copied_at, fork.created)) | set(parent.flags.split())
        chats.change(store, fork, flags=" ".join(sorted(flags)))


def every(store: Store) -> list[Chat]:
    """Every chat that was seen, newest first."""
    return chats.select(store, "id != '' OR flags != '' ORDER BY seen DESC")


def named(store: Store, prefix: str) -> Chat:
    """The one chat whose id begins like this."""
    found = chats.select(store, "id = ?", prefix) or chats.select(store, "substr(id, 1, ?) = ?", len(prefix), prefix)
    if len(found) != 1:
        many = f"{len(found)} chats have" if found else "No chat has"
        raise NotFound(f"{many} an id that begins with {prefix[:50]!r}. `passalong chats` lists the ids.")
    return found[0]
