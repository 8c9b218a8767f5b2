"""Changing a setting, with all that follows from it."""

from passalong.core.errors import StoreBusy
from passalong.core.project import Project
from passalong.memory import forgetting
from passalong.memory.access import Store
from passalong.worker import client as worker


def choose(store: Store, changes: dict[str, object]) -> list[str]:
    """Save settings, and return what the user should know. Switching history off erases it."""
    before = store.settings
    store.settings = before.changed(changes)
    store.settings.save(store.home)
    lines = []
    if before.history and not store.settings.history:
        try:
            erased = forgetting.erase_history(store)
        except StoreBusy:
            erased = False
        lines.append("History is erased." if erased else "History is being erased.")
        lines += ["Its erasure on the server and on your other machines is queued."] if store.account else []
        if not erased:
            worker.wake(store.home)
    if store.settings.history and not before.history:
        lines.append("Chats are kept from now on. `passalong import --chats` adds earlier ones.")
    if store.settings.share and not before.share and not store.account:
        lines.append("Nothing is shared until you run `passalong login URL`.")
    worker.wake_if_useful(store)
    return lines


def switch_project(store: Store, project: Project, on: bool) -> list[str]:
    """Switch passalong on or off for one project."""
    others = [p for p in store.settings.disabled_projects if p not in (project.id, project.path_id, project.root)]
    return choose(store, {"disabled_projects": others if on else [*others, project.id]})
