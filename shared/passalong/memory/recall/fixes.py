"""The proven fix that goes out with a failed command, since a model does not look an error up by itself."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from passalong.core.errors import StoreBusy
from passalong.core.memory import Memory
from passalong.core.turn import Step
from passalong.judge.evidence import output
from passalong.memory import disabled_projects
from passalong.memory.chats.caller import Caller
from passalong.memory.recall import context
from passalong.store import briefs
from passalong.store.database import Store
from passalong.text import error_signatures

INTRODUCTION = "passalong: this error was fixed before. Check that the cause is the same."


def for_failure(store: Store, caller: Caller, step: Step) -> Memory | None:
    """The one memory that explains a command's error, unless the chat has had it at a failure already."""
    if (
        not caller.chat
        or not caller.may_recall
        or not (step.exit or output.shows_failure(output.readable(step.output)))
    ):
        return None
    found = explaining(briefs.unhinted_fixes(store, caller.chat, caller.origin.subagent), step, caller.scope)
    return next((memory for memory in found if not disabled_projects.is_off_by_id(store, memory.project)), None)


def explaining(fixes: Iterable[Memory], step: Step, scope: Collection[str]) -> list[Memory]:
    """The fixes whose error a step shows, those of these projects first. Only a machine's error crosses projects."""
    lines, named, found = output.lines_of(step.output), output.error_line(step.output), []
    for memory in fixes:
        _, labelled, error = memory.text.rpartition("\nError: ")
        # Without that label, the note itself quotes the error's line.
        error, shown = (error, lines) if labelled else (named, _pieces(memory.text))
        applies = memory.project in scope or error_signatures.is_of_the_machine(error)
        if applies and not output.only_wraps(error) and error_signatures.occurs(error, shown):
            found.append(memory)
    return sorted(found, key=lambda memory: memory.project not in scope)


def note_handed(store: Store, caller: Caller, memory: Memory) -> None:
    """Record that the fix has arrived, so that it comes only once."""
    context.note_handed(store, caller, [memory.id], context.AT_FAILURE)
    with suppress(StoreBusy), store.transaction():
        if caller.chat:
            briefs.add_hint(store, caller.chat, caller.origin.subagent, memory.id)


def _pieces(note: str) -> list[str]:
    """Overlapping parts of a note, each as short as a line of output."""
    return [note[start : start + 400] for start in range(0, len(note), 200)]
