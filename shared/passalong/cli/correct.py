"""`passalong edit`, `pin`, `restore` and `promote`."""

from dataclasses import asdict
from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say
from passalong.cli.session import Id, session
from passalong.core.errors import BadInput
from passalong.core.frame import SHORT_ID
from passalong.memory import editing, projects
from passalong.memory.browse import lookup
from passalong.memory.recall import items, pins
from passalong.memory.saving import forgetting, notices, withdrawals
from passalong.service import background
from passalong.service.tools import writing


def edit(
    id: Id,
    words: Annotated[list[str] | None, typer.Argument(metavar="text", help="The new words.")] = None,
    project: Annotated[str, typer.Option(help="Move it to owner/name, a remote, a folder, or everywhere.")] = "",
    folder: Annotated[str | None, typer.Option(help='Bind it to a folder, such as apps/web. "" unbinds it.')] = None,
    branch: Annotated[str | None, typer.Option(help='Bind it to a branch until that is merged. "" unbinds it.')] = None,
) -> None:
    """Reword a memory, or change where it holds. If you take words out, the old wording is erased as by `forget`.

    Example: passalong edit 3fa8 "Releases are signed by scripts/sign.sh."
    """
    text = " ".join(words) if words else None
    moves = bool(project) or folder is not None or branch is not None
    if text is None and not moves:
        raise BadInput("Give the new words, or --project, --folder or --branch.")
    with session() as (store, caller):
        memory = old = lookup.find_memory(store, id)
        if text is not None:
            editing.checked_wording(text)
        if moves:
            where = projects.look_up(store, project, caller.project) if project else None
            memory = editing.move(store, memory, where, folder, branch)
        if text is not None:
            memory = editing.edit(store, lookup.find_memory(store, old.id), text)
        say(notices.saved(memory))
        if text is not None and forgetting.takes_words_out(old.text, memory.text):
            say(f"The old wording and its traces are {forgetting.progress(store, forgetting.purge(store))}")
        if memory.replaced_by:
            say(f"No chat is handed it, because {memory.replaced_by[:SHORT_ID]} replaced it.")
            say(f"`passalong restore {memory.id[:SHORT_ID]}` brings it back.")
        background.wake_if_useful(store)


def pin(id: Id, off: Annotated[bool, typer.Option("--off", help="Unpin it.")] = False) -> None:
    """Put a memory ahead of the unpinned ones in the block that each chat starts with.

    Example: passalong pin 3fa8
    """
    with session() as (store, caller):
        memory = editing.pin(store, lookup.find_memory(store, id), not off)
        background.wake_if_useful(store)
        say(f"Unpinned {memory.id[:SHORT_ID]}." if off else pins.notice(store, [memory], caller.project))


def restore(
    id: Id,
    both: Annotated[bool, typer.Option("--both", help="Both hold: keep the memory that replaced it too.")] = False,
    json: AsJson = False,
) -> None:
    """Bring back a withdrawn or replaced memory. It replaces what had replaced it, unless you give --both.

    Example: passalong restore 3fa8
    """
    with session() as (store, caller):
        memory, successor = withdrawals.restore(
            store, lookup.find_memory(store, id, withdrawn_too=True), keep_both=both
        )
        background.wake_if_useful(store)
        if json:
            restored = items.describe(store, memory, caller.project).as_json()
            print_json({**restored, "successor": successor and asdict(successor)})
            return
        say(notices.restored(memory, successor))
        if successor and successor.replaced_by:
            say(f"If both hold, run `passalong restore {successor.id[:SHORT_ID]} --both`.")


def promote(id: Id) -> None:
    """Share a personal memory with your team. It cannot be made personal again.

    Example: passalong promote 3fa8
    """
    with session(up_to_date=False) as (store, caller):
        say(writing.promote(store, caller, id))
