"""Changing a setting, with all that follows from it."""

from contextlib import suppress

from passalong.core.errors import Declined, StoreBusy
from passalong.core.project import Project
from passalong.memory import disabled_projects
from passalong.memory.chats.caller import Store
from passalong.memory.saving import forgetting
from passalong.memory.transfer import switches
from passalong.service import background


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
        lines.append(f"History is {forgetting.progress(store, erased)}")
        if not erased:
            background.wake(store.home)
    if store.settings.history and not before.history:
        lines.append("Chats are kept from now on. `passalong import --chats` adds earlier ones.")
    if store.settings.share and not before.share and not store.account:
        lines.append("Nothing is shared until you run `passalong login URL`.")
    background.wake_if_useful(store)
    return lines


def switch_project(store: Store, project: Project, on: bool) -> list[str]:
    """Switch passalong on or off for one project."""
    entries, own = store.settings.disabled_projects, disabled_projects.as_itself(store, project)
    if on and (above := disabled_projects.from_above(store, project)):
        raise Declined(
            f"{project.id} is off because it lies within {above[0]}. Nothing was changed. "
            "To switch that on, run `passalong config enabled on --project` with its name."
        )
    wanted = [entry for entry in entries if entry not in own] if on else list(dict.fromkeys((*entries, project.id)))
    lines = choose(store, {"disabled_projects": wanted})
    with suppress(StoreBusy):  # The choice is saved, and the next hook here records the folder.
        if on:
            disabled_projects.clear_folders(store, own)
        else:
            disabled_projects.note_folder(store, project)
        switches.tell_again(store, project, off=not on)
    background.wake_if_useful(store)
    return lines
