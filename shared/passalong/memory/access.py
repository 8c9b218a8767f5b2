"""Opening the store, and telling who is asking and what they are allowed."""

from __future__ import annotations

import os

from passalong.core import clock
from passalong.core.errors import Declined
from passalong.core.events import FORK, Origin
from passalong.core.memory import EVERYWHERE, NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.core.project import Project, find_project
from passalong.core.record import Record
from passalong.memory import disabled
from passalong.store import chats, spool
from passalong.store.chats import Chat as Chat
from passalong.store.database import MISSING as MISSING
from passalong.store.database import Store as Store
from passalong.store.database import has_store as has_store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from passalong.filters.privacy import Command

# How long after its last event a chat may still be the source of a call that names no chat.
_LIVE_SECONDS = 12 * 3600
CLI = "cli"


class Caller(Record):
    """The chat, or the person at a terminal, on whose behalf something is read or written."""

    origin: Origin
    project: Project
    chat: Chat | None
    flags: frozenset[str]
    enabled: bool

    @property
    def may_capture(self) -> bool:
        return self.enabled and not self.flags & {NO_CAPTURE, PRIVATE}

    @property
    def may_recall(self) -> bool:
        return self.enabled and NO_RECALL not in self.flags

    @property
    def scope(self) -> tuple[str, ...]:
        """The projects whose memories apply here without being asked for."""
        return tuple(dict.fromkeys(filter(None, (self.project.id, self.project.path_id, EVERYWHERE))))

    def require_enabled(self) -> None:
        """Refuse in a project for which passalong is switched off."""
        if not self.enabled:
            raise Declined("passalong is off for this project. `passalong config enabled on` switches it on.")

    def require_recall(self) -> None:
        """Refuse a read in a chat that said not to use memory."""
        self.require_enabled()
        self.require_reading_allowed()

    def require_reading_allowed(self) -> None:
        """As `require_recall`, for looking into the store, which the user may do from any project."""
        if NO_RECALL in self.flags:
            raise Declined('The user said not to use memory in this chat. They can say "Use memory again".')


def identify(store: Store, origin: Origin) -> Caller:
    """Find an origin's chat, project and privacy flags. Nothing is written."""
    chat = chats.find(store, origin.agent, origin.chat)
    project = find_project(origin.folder)
    if chat and chat.folder and chat.folder != project.root and not project.in_git:
        project = find_project(chat.folder)  # The agent's `cd` does not move a chat to a new project.
    return Caller(origin, project, chat, flags_of(store, origin, chat), is_enabled(store, project))


def is_enabled(store: Store, project: Project) -> bool:
    """False where the user has switched passalong off."""
    return not disabled.is_off(store, project)


def flags_of(store: Store, origin: Origin, chat: Chat | None, spooled: bool = True) -> frozenset[str]:
    """A chat's own flags, or the strictest of its client's live chats if it cannot be tied to one."""
    flags = set(chat.flags.split()) if chat else set()
    # What is still waiting for the write lock already counts.
    waiting = [e for e in spool.waiting(store.home).values() if e["origin"]["agent"] == origin.agent] if spooled else []
    own = [entry for entry in waiting if entry["origin"]["chat"] == origin.chat]
    forked = chat is None and any(entry["reason"] == FORK or entry["origin"]["parent"] for entry in own)
    untied = not origin.chat or forked or bool(chat and chat.untied)
    if untied:
        folder = chat.folder if chat and chat.untied == chats.UNKNOWN_PARENT else None
        flags |= chats.flags_of_others(store, origin.agent, clock.now(-_LIVE_SECONDS), folder)
    for entry in waiting if untied else own:
        flags.update(command["flag"] for command in entry["commands"] if not command["lift"])
    return frozenset(flags)


def may_be_veiled(store: Store, caller: Caller) -> bool:
    """Whether the caller's model has read private text or, if it cannot be tied to a chat, may have."""
    if caller.origin.chat and caller.chat and not caller.chat.untied:
        return bool(caller.chat.veiled)
    since = clock.now(-_LIVE_SECONDS)
    return bool(chats.select(store, "veiled AND agent = ? AND seen >= ?", caller.origin.agent, since))


def flags_after(flags: Iterable[str], commands: Iterable[Command]) -> frozenset[str]:
    """The flags once these commands have been obeyed."""
    result = set(flags)
    for command in commands:
        (result.discard if command.lift else result.add)(command.flag)
    return frozenset(result)


def author(store: Store) -> str:
    """The signed-in address, or else the name of the user's home folder."""
    return store.email or os.path.basename(os.path.expanduser("~"))
