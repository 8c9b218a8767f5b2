"""The store's health, and the way back from a damaged store."""

import tempfile
from dataclasses import dataclass

from passalong.core.home import Home
from passalong.filters import project_names
from passalong.memory import projects
from passalong.memory.access import Store
from passalong.store import projects as project_rows
from passalong.store import recovery
from passalong.store.recovery import SET_ASIDE as SET_ASIDE
from passalong.store.recovery import check as check
from passalong.store.recovery import is_missing as is_missing

_COUNTED = {
    "memories": "memories",
    "excerpts": "history",
    "chats": "chats",
    "chats_with_flags": "chats WHERE flags != ''",
    "forgotten": "forgotten",
}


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
            saved = {name: store.value(f"SELECT count(*) FROM {rows}") for name, rows in _COUNTED.items()}
        return Recovered(recovery.swap(home, Home(folder)), saved)


def _name_projects(store: Store) -> None:
    with store.transaction():
        for project in projects.every(store):
            project_rows.add_names(store, projects.own_names(project), project)
        for memory, project, text in store.rows("SELECT id, project, text FROM memories"):
            project_rows.add_names(store, project_names.given_by(text), project, memory)
