"""Recording that a chat was seen, and linking a fork or a child chat to its parent."""

from collections.abc import Iterable

from passalong.clients.registry import client_named
from passalong.core.errors import NotFound
from passalong.core.events import FORK, Origin
from passalong.core.memory import NO_CAPTURE, PRIVATE
from passalong.core.project import Project
from passalong.memory import projects
from passalong.memory.chats import restrictions, turn_life
from passalong.memory.chats.caller import Caller
from passalong.memory.chats.entries import COPY, PROMPT, START, Entry
from passalong.store import chats, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.restrictions import VEILED


def see(store: Store, caller: Caller, entry: Entry) -> Chat:
    """Create or refresh the entry's chat."""
    origin = entry.origin
    projects.visit(store, caller.project)
    opens = entry.kind in (START, PROMPT, COPY)
    chat = chats.find(store, origin.agent, origin.chat) or _add(store, entry, opens)
    chat = chats.change(
        store,
        chat,
        seen=max(entry.at, chat.seen),
        **moved_to(chat, caller.project),
        version=origin.version or chat.version,
        transcript=chat.transcript if origin.subagent else origin.transcript or chat.transcript,
        untied="" if opens and chat.untied == chats.NEVER_STARTED else chat.untied,
    )
    if not chat.veiled and (entry.veils or restrictions.own(store.home, origin, chat, entry.at).veiled):
        chat = veil(store, chat, entry.at)
    return tie_fork(store, chat, origin.parent)


def moved_to(chat: Chat, project: Project) -> dict[str, object]:
    """The fields of a chat that is now in a project. If it was in another, its next prompt brings what it lacks."""
    fields: dict[str, object] = {"project": project.id, "folder": project.root}
    if chat.folder and chat.folder != project.root:
        fields |= {"worked_in": "", "preloaded": chat.preloaded and chats.PRELOAD_OUTDATED}
    return fields


def origin_of(chat: Chat) -> Origin:
    """The origin that names a chat."""
    return Origin(chat.agent, chat.id)


def set_flags(store: Store, chat: Chat, flags: Iterable[str], at: str) -> Chat:
    """Change a chat's flags, in the store and in the files that stand in for it."""
    flags = frozenset(flags)
    for flag in flags.symmetric_difference(chat.flags.split()):
        restrictions.switch(store.home, origin_of(chat), flag, flag in flags, at)
    return chats.change(store, chat, flags=" ".join(sorted(flags)))


def veil(store: Store, chat: Chat, at: str) -> Chat:
    """Keep no more of the agent's words, from the running turn on: its model has read private text."""
    restrictions.switch_on_once(store.home, origin_of(chat), VEILED, at)
    for turn in turns.unfinished(store, chat.key):
        if turn.state == turns.OPEN:
            turn_life.veil(store, turn)
    return chats.change(store, chat, veiled=True)


def tie_fork(store: Store, chat: Chat, parent_id: str = "") -> Chat:
    """Give a fork its parent's flags, secrets and context, once the parent is known."""
    if chat.untied != chats.UNKNOWN_PARENT:
        return chat
    parent = _parent_of(store, chat) or (chats.find(store, chat.agent, parent_id) if parent_id else None)
    if parent is None:
        return chat
    if parent.key == chat.key:
        return chats.change(store, chat, untied="")
    parent = tie_fork(store, parent) if parent.key < chat.key else parent
    chats.copy_handed(store, parent, chat)
    bound = restrictions.in_force(store.home, store, origin_of(parent))
    # What the parent has lifted since the fork was made still holds in the fork.
    inherited = parent.flags_when(chat.created) | set(() if chat.flags_at else parent.flags.split())
    for turn in turns.unfinished(store, chat.key):
        if inherited & {NO_CAPTURE, PRIVATE}:
            turn_life.refuse(store, turn)
        elif bound.veiled:
            turn_life.veil(store, turn)
    restrictions.learn(store.home, origin_of(chat), bound.secret_checksums, chat.seen)
    chat = veil(store, chat, chat.created) if bound.veiled else chat
    chat = set_flags(store, chat, {*chat.flags.split(), *inherited}, chat.created)
    preloaded = chats.PRELOAD_OUTDATED if parent.preloaded and not chat.preloaded else chat.preloaded
    return chats.change(store, chat, preloaded=preloaded, untied=parent.untied, started_by=parent.started_by)


def follow_copy(store: Store, fork: Chat, parent: Chat, copied_at: str) -> None:
    """Date a fork that only its transcript reveals: it was made no earlier than any turn that it copied."""
    if not fork.flags_at and not turns.latest(store, fork.key):
        flags = parent.flags_when(max(copied_at, fork.created)) | set(parent.flags.split())
        set_flags(store, fork, flags, fork.created)


def every(store: Store) -> list[Chat]:
    """Every chat that was seen, newest first."""
    return chats.newest(store)


def named(store: Store, prefix: str) -> Chat:
    """The one chat whose id begins like this."""
    found = chats.with_id_prefix(store, prefix)
    if len(found) != 1:
        many = f"{len(found)} chats have" if found else "No chat has"
        raise NotFound(f"{many} an id that begins with {prefix[:50]!r}. `passalong chats` lists the ids.")
    return found[0]


def _add(store: Store, entry: Entry, opens: bool) -> Chat:
    """Record a new chat, with the flags from its files (which outlast a lost store) and from its parent agent."""
    origin = entry.origin
    flags = restrictions.own(store.home, origin, None, entry.at).flags - {command.flag for command in entry.commands}
    if origin.started_by:
        flags |= restrictions.of_parent(store.home, store, origin.started_by).flags
    forked = entry.reason == FORK or bool(origin.parent)
    chat = chats.add(
        store,
        agent=origin.agent,
        id=origin.chat,
        created=entry.at,
        seen=entry.at,
        untied=chats.UNKNOWN_PARENT if forked else "" if opens else chats.NEVER_STARTED,
        started_by=origin.started_by,
        private_at=restrictions.private_since(store.home, origin),
    )
    return set_flags(store, chat, flags, "0")


def _parent_of(store: Store, fork: Chat) -> Chat | None:
    """The nearest known chat that a fork was copied from, or the fork itself if its transcript names none."""
    client = client_named(fork.agent)
    try:
        if source := client.forked_from(fork.transcript):
            return chats.find(store, fork.agent, source.chat)
        copied = client.copied_turns(fork.transcript)
    except OSError:
        return None  # The file appears with the fork's first turn.
    # A turn is copied into every fork, but only the chat that made it has recorded it.
    if turn := next(filter(None, (turns.elsewhere(store, turn, fork.key) for turn in copied)), None):
        return chats.get(store, turn.chat)
    return fork if copied and fork.offset else None
