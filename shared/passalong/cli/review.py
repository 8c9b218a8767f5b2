"""`passalong review`."""

import sys
from contextlib import suppress

import typer

from passalong.cli.output import say, warn
from passalong.cli.read import memory_table
from passalong.cli.session import session
from passalong.core import local_time
from passalong.core.errors import NotFound, PassalongError
from passalong.core.frame import SHORT_ID
from passalong.core.memory import Memory
from passalong.core.project import short_name
from passalong.core.terminal import printable
from passalong.memory import editing
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recall import items, pins
from passalong.service import background
from passalong.service.tools import writing

_KEYS = {"k": "keep", "e": "edit", "p": "pin", "f": "forget", "s": "skip", "b": "back", "q": "quit"}
_MENU = "  ".join(f"[{key}]{action[1:]}" for key, action in _KEYS.items())
_EARLIER_JUDGE = (
    "Version 0.1.0 captured this, and often erred with its kind. Pin or edit it if chats should start with it."
)


def review() -> None:
    """Step through what agents saved since your last review, in all projects: keep, edit, pin or forget each.

    What you skip or do not reach is offered again. Forgetting takes effect when the review ends.

    Example: passalong review
    """
    with session() as (store, caller):
        caller.require_reading_allowed()
        waiting = lookup.unreviewed(store)
        if not waiting:
            return say("Nothing new has been captured since your last review.")
        if not sys.stdin.isatty():
            memory_table([items.describe(store, memory, caller.project) for memory in waiting])
            return say(f"{len(waiting):,} to review. Run `passalong review` in a terminal to step through them.")
        doomed: dict[str, Memory] = {}
        try:
            with suppress(KeyboardInterrupt, EOFError):
                _step_through(store, caller, [memory.id for memory in waiting], doomed)
        finally:
            if doomed:
                say(writing.forget_records(store, list(doomed.values())))
        background.wake_if_useful(store)
        left = len(lookup.unreviewed(store))
        return say(f"{left:,} left for the next review." if left else "Everything is reviewed.")


def _step_through(store: Store, caller: Caller, ids: list[str], doomed: dict[str, Memory]) -> None:
    place, step = 0, 1
    while place < len(ids):
        if (memory := lookup.get(store, ids[place])) is None:  # It was forgotten elsewhere.
            step = step if place else 1
            place += step
            continue
        doomed.pop(memory.id, None)
        _show(store, caller, memory, f"{place + 1:,} of {len(ids):,}")
        while not (action := _KEYS.get(typer.getchar().lower())):
            say(_MENU)
        if action == "quit":
            return
        try:
            step = -1 if action == "back" else int(_act(store, caller, memory, action, doomed))
        except PassalongError as error:
            warn(str(error))
            step = 0
        place = max(place + step, 0)


def _show(store: Store, caller: Caller, memory: Memory, position: str) -> None:
    item = items.describe(store, memory, caller.project)
    source = ", ".join(
        (memory.agent, short_name(memory.project), local_time.day(memory.created), memory.evidence, memory.kind)
    )
    remarks = (
        memory.only and f"Holds only {memory.only}.",
        memory.proof and f"Proved by: {memory.proof}",
        *(f"Warning: {warning}" for warning in item.warnings),
        *(f"It replaced: {older.text}" for older in lookup.replaced_by(store, memory)),
        _EARLIER_JUDGE * memory.is_old_guess,
    )
    say("", f"{position}  {memory.id[:SHORT_ID]}  ({source})", f"  {memory.text}".replace("\n", "\n  "))
    say(*filter(None, remarks), _MENU)


def _act(store: Store, caller: Caller, shown: Memory, action: str, doomed: dict[str, Memory]) -> bool:
    """Do what a key asks. False if the same memory should be offered again."""
    if action == "skip":
        return True
    if action == "forget":
        doomed[shown.id] = shown
        say("It will be erased when the review ends. [b]ack undoes that.")
        return True
    text = _new_words(shown.text) if action == "edit" else ""
    if (memory := lookup.get(store, shown.id)) is None:
        raise NotFound("That memory has just been forgotten elsewhere.")
    if action == "edit":
        if text in ("", shown.text):
            return False
        say(f"Saved: {editing.edit_as_seen(store, memory, editing.version(shown), text).text}")
    elif action == "pin":
        say(pins.notice(store, [editing.pin(store, memory, True)], caller.project))
    else:
        say("Kept.")
    lookup.mark_reviewed(store, memory.id)
    return True


def _new_words(old: str) -> str:
    """A line from the user. Where Python has GNU readline, it starts out as the old words."""
    with suppress(ImportError):
        import readline  # Windows has none.

        is_plain_line = "\n" not in old and printable(old) == old
        readline.set_startup_hook(lambda: readline.insert_text(old if is_plain_line else ""))
    return input("New words (none to cancel): ").strip()
