"""The store's health, and the way back from a damaged store."""

import tempfile
from dataclasses import dataclass

from passalong.core.home import Home
from passalong.memory import projects
from passalong.memory.chats.caller import Store
from passalong.store import projects as project_rows
from passalong.store import recovery
from passalong.store.recovery import check as check
from passalong.store.recovery import is_missing as is_missing
from passalong.store.set_aside import FOLDER

SET_ASIDE = FOLDER


@dataclass(frozen=True)
class Recovered:
    """`set_aside` is the folder of the old files, or empty if there were none."""

    set_aside: str
    saved: dict[str, int]


def recover(home: Home) -> Recovered:
    """Replace the store with its readable rows. Until the new one is complete, the old one stays where it is."""
    with tempfile.TemporaryDirectory(dir=home.folder("run")) as folder:
        with Store(Home(folder)) as store:
            recovery.salvage(home, store)
            _name_projects(store)
            saved = recovery.counts(store)
        return Recovered(recovery.swap(home, Home(folder)), saved)


def _name_projects(store: Store) -> None:
    with store.transaction():
        for project in projects.every(store):
            project_rows.add_names(store, projects.own_names(project), project)
        for memory in recovery.every_memory(store):
            projects.note_names(store, memory)
