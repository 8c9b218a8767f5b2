"""What a chat forbids: its own privacy flags and secrets, and those of the chats that it may come from."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace

from passalong.core import clock
from passalong.core.events import Origin
from passalong.core.home import Home
from passalong.core.memory import FLAGS, NO_CAPTURE, PRIVATE
from passalong.store import chats
from passalong.store import restrictions as files
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.restrictions import COPIED, FORKED, VEILED

# How long after its last event a chat may still be the source of a call that names no chat.
LIVE_SECONDS = 12 * 3600
# The checksums of a chat's secrets are deleted once it has been silent for this long.
_CHECKSUMS_SECONDS = 24 * 3600
_ALWAYS = "~"
_MOST_ANCESTORS = 8


@dataclass(frozen=True)
class Restrictions:
    """`secret_checksums` recognise the secrets that the user has typed, when they are repeated bare.

    A `veiled` chat's model knows private text or a secret that we would not recognise, and may retell it at any
    time. None of the agent's words are kept there.
    """

    flags: frozenset[str] = frozenset()
    veiled: bool = False
    secret_checksums: frozenset[str] = frozenset()

    @property
    def forbid_capture(self) -> bool:
        return bool(self.flags & {NO_CAPTURE, PRIVATE})

    def __or__(self, other: Restrictions) -> Restrictions:
        return Restrictions(
            self.flags | other.flags, self.veiled or other.veiled, self.secret_checksums | other.secret_checksums
        )


UNRESTRICTED = Restrictions()


def in_force(home: Home, store: Store | None, origin: Origin, at: str = _ALWAYS, depth: int = 0) -> Restrictions:
    """All restrictions on a chat at a time, by default now. Without a store, only its files are read."""
    chat = chats.find(store, origin.agent, origin.chat) if store else None
    found = own(home, origin, chat, at)
    if store and not chat and origin.parent and chats.find(store, origin.agent, origin.parent):
        found |= in_force(home, store, Origin(origin.agent, origin.parent), depth=depth)  # A fork's first event.
    elif _is_untied(home, origin, chat):
        fork = chat if chat and chat.untied == chats.UNKNOWN_PARENT else None
        found |= of_live_chats(home, store, origin.agent, fork.folder if fork else None)
        if store and fork and not fork.offset:
            # Until its transcript is read, its parent may be a chat that has lifted a flag since the fork was made.
            found |= Restrictions(chats.flags_at_forking(store, fork))
    if origin.chat and not chat:
        found |= _lifted_since_forking(home, origin, at)
    if (parent := origin.started_by or (chat.started_by if chat else "")) and depth < _MOST_ANCESTORS:
        found |= of_parent(home, store, parent, depth + 1)
    return found


def of_parent(home: Home, store: Store | None, started_by: str, depth: int = 0) -> Restrictions:
    """The restrictions that a chat inherits from the chat whose model started it."""
    agent, _, chat = started_by.partition(" ")
    found = in_force(home, store, Origin(agent, chat), depth=depth)
    # That model writes the child's prompts, and may retell private text in them.
    return replace(found, flags=found.flags | {NO_CAPTURE}) if found.veiled else found


def own(home: Home, origin: Origin, chat: Chat | None, at: str = _ALWAYS) -> Restrictions:
    """A chat's own restrictions. A change that the store has yet to see is in the files, and counts."""
    if not origin.chat:
        return Restrictions(frozenset(chat.flags.split() if chat else ()))
    return _merged(files.folder_of(home, origin.agent, origin.chat), chat, at)


def of_live_chats(home: Home, store: Store | None, agent: str, folder: str | None = None) -> Restrictions:
    """The combined restrictions of a client's recent chats and of all in a folder, where the right one is unknown."""
    since = clock.now(-LIVE_SECONDS)
    rows = chats.restricted(store, agent, since, folder) if store else []
    written = files.folders(home, agent, time.time() - LIVE_SECONDS)
    # An import writes the files of chats that ended long ago.
    recent = {path: None for path in written if any(at >= since for _, at in files.switches(path).values())}
    found = Restrictions()
    for path, chat in {**recent, **{files.folder_of(home, agent, row.id): row for row in rows}}.items():
        found |= _merged(path, chat, _ALWAYS)
    return found


def switch(home: Home, origin: Origin, name: str, on: bool, at: str) -> None:
    """Set or lift a flag in a chat's files."""
    files.switch(files.folder_of(home, origin.agent, origin.chat), name, on, at)


def switch_on_once(home: Home, origin: Origin, name: str, at: str) -> None:
    """Set `VEILED` or `FORKED`, which are never lifted, keeping the time of the first setting."""
    _switch_on_once(files.folder_of(home, origin.agent, origin.chat), name, at)


def copied_at(home: Home, origin: Origin) -> str:
    """The time of the last copied conversation whose restrictions a chat has taken over, or nothing."""
    return files.switches(files.folder_of(home, origin.agent, origin.chat)).get(COPIED, (False, ""))[1]


def learn(home: Home, origin: Origin, secret_checksums: frozenset[str], at: str) -> None:
    """Keep the checksums of a chat's secrets for another day."""
    files.add_secret_checksums(files.folder_of(home, origin.agent, origin.chat), secret_checksums, at)


def drop_secret_checksums(home: Home, origin: Origin) -> None:
    """Delete all that derives from a chat's secrets."""
    _drop_secret_checksums(files.folder_of(home, origin.agent, origin.chat))


def expire_secret_checksums(home: Home) -> None:
    """Delete the secrets' checksums of each chat that has been silent for a day."""
    for folder in files.folders(home):
        if "" < files.last_used(folder) < clock.now(-_CHECKSUMS_SECONDS):
            _drop_secret_checksums(folder)


def private_since(home: Home, origin: Origin) -> str:
    """The time at which a chat was made private. Empty if it is not private."""
    on, at = files.switches(files.folder_of(home, origin.agent, origin.chat)).get(PRIVATE, (False, ""))
    return at if on else ""


def _drop_secret_checksums(folder: str) -> None:
    """Without checksums we could not spot a secret that the agent repeats, so the chat is veiled too."""
    if files.secret_checksums(folder):
        _switch_on_once(folder, VEILED, files.last_used(folder) + _ALWAYS)
        files.drop_secret_checksums(folder)


def _switch_on_once(folder: str, name: str, at: str) -> None:
    if name not in files.switches(folder):
        files.switch(folder, name, True, at)


def _merged(folder: str, chat: Chat | None, at: str) -> Restrictions:
    flags, veiled = (set(chat.flags.split()), bool(chat.veiled)) if chat else (set(), False)
    if chat and at < chat.flags_at:
        flags |= chat.flags_when(at)  # A turn that is read late obeys a flag that has been lifted since.
    for name, (on, since) in files.switches(folder).items():
        if name in FLAGS and (chat.flags_at if chat else "") < since <= at:
            (flags.add if on else flags.discard)(name)
        veiled = veiled or (name == VEILED and since <= at)
    return Restrictions(frozenset(flags), veiled, files.secret_checksums(folder))


def _lifted_since_forking(home: Home, origin: Origin, at: str) -> Restrictions:
    """For a fork that the store has yet to see: the flags that its possible parents have lifted since it was made."""
    fork = files.folder_of(home, origin.agent, origin.chat)
    forked, forked_at = files.switches(fork).get(FORKED, (False, ""))
    if not forked:
        return UNRESTRICTED
    named = [files.folder_of(home, origin.agent, origin.parent)] if origin.parent else []
    parents = named or set(files.folders(home, origin.agent)) - {fork}
    changes = (change for parent in parents for change in files.switches(parent).items())
    return Restrictions(frozenset(flag for flag, (on, since) in changes if not on and forked_at < since <= at))


def _is_untied(home: Home, origin: Origin, chat: Chat | None) -> bool:
    if chat or not origin.chat:
        return not origin.chat or bool(chat and chat.untied)
    return FORKED in files.switches(files.folder_of(home, origin.agent, origin.chat))
