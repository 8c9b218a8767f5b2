"""Opening the store, and telling who is asking and what they are allowed."""

import os
from dataclasses import dataclass, replace

from passalong.core import packages
from passalong.core.errors import Declined
from passalong.core.events import Origin
from passalong.core.memory import EVERYWHERE, NO_RECALL, UNFILED
from passalong.core.project import Project
from passalong.memory import disabled_projects, identity
from passalong.memory.chats import restrictions
from passalong.memory.chats.restrictions import UNRESTRICTED, Restrictions
from passalong.store import chats
from passalong.store.chats import PRELOADED as PRELOADED
from passalong.store.chats import Chat as Chat
from passalong.store.database import MISSING as MISSING
from passalong.store.database import Store as Store
from passalong.store.database import has_store as has_store

CLI = "cli"
SWITCHED_OFF = "passalong is off for this project. `passalong config enabled on` switches it on."


@dataclass(frozen=True)
class Caller:
    """The chat, or the person at a terminal, on whose behalf something is read or written."""

    origin: Origin
    project: Project
    chat: Chat | None
    restricted: Restrictions = UNRESTRICTED
    enabled: bool = True

    @property
    def flags(self) -> frozenset[str]:
        return self.restricted.flags

    @property
    def may_capture(self) -> bool:
        return self.enabled and not self.restricted.forbid_capture

    @property
    def may_recall(self) -> bool:
        return self.enabled and NO_RECALL not in self.flags

    @property
    def scope(self) -> tuple[str, ...]:
        """The projects whose memories apply here without being asked for."""
        own = UNFILED if self.project.id == EVERYWHERE else self.project.id
        return tuple(dict.fromkeys((own, *self.project.linked, EVERYWHERE)))

    def require_enabled(self) -> None:
        """Refuse in a project for which passalong is switched off."""
        if not self.enabled:
            raise Declined(SWITCHED_OFF)

    def require_recall(self) -> None:
        """Refuse a read in a chat that said not to use memory."""
        self.require_enabled()
        self.require_reading_allowed()

    def require_reading_allowed(self) -> None:
        """Refuse to show the store to a chat that said not to use memory. The project need not be switched on."""
        if NO_RECALL in self.flags:
            raise Declined('The user said not to use memory in this chat. They can say "Use memory again".')


def identify(store: Store, origin: Origin) -> Caller:
    """Find an origin's chat, project and privacy flags. Nothing is written."""
    chat = chats.find(store, origin.agent, origin.chat)
    project = identity.of_folder(store, origin.folder)
    if chat and chat.folder and chat.folder != project.root and not project.in_git:
        # The agent's `cd` does not move a chat to a new project.
        folder = packages.relative(chat.folder, os.path.join(project.root, project.folder))
        project = replace(identity.of_folder(store, chat.folder), folder=folder)
    return Caller(origin, project, chat, restrictions.in_force(store.home, store, origin), is_enabled(store, project))


def is_enabled(store: Store, project: Project) -> bool:
    """False where the user has switched passalong off."""
    return not disabled_projects.is_off(store, project)


def author(store: Store) -> str:
    """The signed-in address, or else the name of the user's home folder."""
    return store.email or os.path.basename(os.path.expanduser("~"))
