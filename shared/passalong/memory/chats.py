"""Recording that a chat was seen, tying a fork to its parent, and tying a tool call to its chat."""

from __future__ import annotations

import json
from binascii import crc32

from passalong.clients.registry import client_named
from passalong.core import clock
from passalong.core.errors import NotFound
from passalong.core.events import FORK, Origin, ToolAnnounced
from passalong.core.memory import NO_CAPTURE, PRIVATE
from passalong.filters.privacy import Command
from passalong.memory import forgetting, privacy, projects
from passalong.memory.access import Caller, flags_of, identify
from passalong.memory.entries import PROMPT, START, Entry
from passalong.store import calls, chats, turns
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
    return tie_fork(store, chat, origin.parent)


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
    inherited = set(parent.flags.split()) if not chat.flags_at or parent.flags_at <= chat.created else set()
    if inherited & {NO_CAPTURE, PRIVATE}:
        privacy.drop_waiting(store, chat)
    return chats.change(
        store,
        chat,
        flags=" ".join(sorted({*chat.flags.split(), *inherited})),
        secret_marks=f"{parent.secret_marks} {chat.secret_marks}".strip(),
        preloaded=parent.preloaded or chat.preloaded,
        untied=parent.untied,
    )


def announce(store: Store, event: ToolAnnounced) -> None:
    """Note which chat is about to call one of our tools."""
    with store.transaction():
        calls.add(store, event.origin, event.call, _signature(event.tool, event.arguments), clock.now())


def caller_of(store: Store, fallback: Origin, call: str, tool: str, arguments: dict[str, object]) -> Caller:
    """The chat that announced a call. If none did, or several, the call belongs to no chat."""
    origins = calls.find(store, fallback.agent, call, _signature(tool, arguments))
    if len({origin.chat for origin in origins}) != 1:
        return identify(store, fallback.replace(folder=origins[0].folder) if origins else fallback)
    caller = identify(store, origins[0].replace(version=origins[0].version or fallback.version))
    return strictest_if_unknown(store, caller)


def strictest_if_unknown(store: Store, caller: Caller) -> Caller:
    """A call from a chat that no hook has seen may come from a subagent or a fork of any live chat."""
    if caller.chat:
        return caller
    return caller.replace(flags=caller.flags | flags_of(store, caller.origin.replace(chat=""), None))


def every(store: Store) -> list[Chat]:
    """Every chat that was seen, newest first."""
    return chats.select(store, "id != '' OR flags != '' ORDER BY seen DESC")


def named(store: Store, prefix: str) -> Chat:
    """The one chat whose id begins like this."""
    found = chats.select(store, "id = ?", prefix) or chats.select(store, "substr(id, 1, ?) = ?", len(prefix), prefix)
    if len(found) != 1:
        raise NotFound(f"{len(found)} chats have an id that begins with {prefix[:40]!r}. `passalong chats` lists them.")
    return found[0]


def make_private(store: Store, chat: Chat) -> str:
    """Do what "Make this chat private" does, from outside the chat, and return the confirmation."""
    command = Command(PRIVATE, certain=True)
    with store.transaction():
        chat = privacy.obey(store, chat, command, clock.now())
    return privacy.notice(command, frozenset(chat.flags.split()), forgetting.purge(store))


def _signature(tool: str, arguments: dict[str, object]) -> int:
    given = {name: value for name, value in arguments.items() if value is not None}
    return crc32(json.dumps([tool, given], sort_keys=True).encode()) & 0xFFFFF
