"""What the team server must hear of projects that are switched off, since it serves agents that have no hooks.

It hears only of projects whose memories it has. The name of any other stays on this machine.
"""

from passalong.core.project import Project
from passalong.memory.disabled_projects import is_off_by_id
from passalong.store import projects
from passalong.store.database import Store
from passalong.store.projects import note_on_server as note_on_server


def untold(store: Store) -> dict[str, bool]:
    """Each project that was switched since the server last heard of it, and whether it is off now."""
    told = projects.off_on_server(store)
    others = [one for one in projects.every(store) if one not in told] if store.settings.disabled_projects else []
    off = [one for one in others if is_off_by_id(store, one) and projects.is_on_server(store, one)]
    return dict.fromkeys(off, True) | {one: False for one in told if not is_off_by_id(store, one)}


def tell_again(store: Store, project: Project, off: bool) -> None:
    """Have the user's choice sent even if nothing changed here: another machine may have said otherwise since."""
    if known := [one for one in project.ids if projects.is_on_server(store, one)]:
        note_on_server(store, dict.fromkeys(known, not off))
