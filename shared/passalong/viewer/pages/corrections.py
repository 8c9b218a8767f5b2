"""Edit, pin, restore and promote. What cannot be undone has a page that asks first."""

from http import HTTPStatus

from passalong.core.errors import Declined, EditConflict, PassalongError
from passalong.core.frame import SHORT_ID
from passalong.core.memory import DICTATED_LIMIT, SHARED, Memory
from passalong.memory import editing
from passalong.memory.browse import lookup
from passalong.memory.recall import pins
from passalong.memory.saving import keeping, links, notices, withdrawals
from passalong.service import background
from passalong.service.tools import writing
from passalong.viewer.visit import Done, Show, Visit


def ask_edit(visit: Visit) -> Show:
    """The form for rewording a memory."""
    memory = visit.memory()
    if "edit" not in editing.allowed(visit.store, memory):
        raise Declined(f"Only its author, {memory.author}, can edit this shared memory.")
    return _edit_form(visit, memory, memory.text)


def edit(visit: Visit) -> Show | Done:
    """Reword a memory, and restore it if it was replaced. Words that are refused come back in the form."""
    store, memory = visit.store, visit.memory()
    words = visit["words"].replace("\r\n", "\n")  # Browsers send every line break as CRLF.
    try:
        edited = editing.edit_as_seen(store, memory, visit["seen"] or editing.version(memory), words)
    except PassalongError as error:
        return _edit_form(visit, memory, words, error)
    was_unchanged = edited == memory and visit["seen"] in ("", editing.version(memory))
    notice = "The words are the same as before." if was_unchanged else "Saved."
    if edited.replaced_by and visit["both"]:
        notice += f" {notices.restored(*links.restore(store, edited, keep_both=visit.switch('both')))}"
    elif edited.replaced_by:
        notice += " Another memory has replaced it, so no chat is handed it until you restore it."
    background.wake_if_useful(store)
    return Done(notice, visit.back().having(edited=memory.id))


def pin(visit: Visit) -> Done:
    """Pin a memory to the start block, or unpin it."""
    memory = editing.pin(visit.store, visit.memory(), visit.switch("pinned"))
    background.wake_if_useful(visit.store)
    if memory.pinned:
        return Done(pins.notice(visit.store, [memory], visit.caller.project), visit.back())
    return Done(f"Unpinned {memory.id[:SHORT_ID]}.", visit.back())


def restore(visit: Visit) -> Done:
    """Bring back a withdrawn memory, or a replaced one in place of what replaced it or together with it."""
    memory = visit.memory(withdrawn_too=True)
    if not memory.replaced_by and not lookup.is_withdrawn(visit.store, memory.id):
        return Done(f"{memory.id[:SHORT_ID]} is current.", visit.back())
    memory, successor = withdrawals.restore(visit.store, memory, keep_both=visit.switch("both"))
    background.wake_if_useful(visit.store)
    return Done(notices.restored(memory, successor), visit.back())


def ask_promote(visit: Visit) -> Show | Done:
    """Ask before a memory is shared for good."""
    keeping.checked_kind(visit.store, SHARED)
    memory = visit.memory()
    if memory.kind == SHARED:
        return Done(f"{memory.id[:SHORT_ID]} is shared with the team.", visit.back())
    return Show("promote.html", {"memory": memory, "back": visit.back()})


def promote(visit: Visit) -> Done:
    """Share a memory with the team."""
    return Done(writing.promote_memory(visit.store, visit.memory()), visit.back())


def _edit_form(visit: Visit, memory: Memory, words: str, refusal: PassalongError | None = None) -> Show:
    is_conflict = isinstance(refusal, EditConflict)
    return Show(
        "edit.html",
        {
            "memory": memory,
            "words": words,
            "refusal": str(refusal or ""),
            "is_conflict": is_conflict,
            "seen": editing.version(memory),
            "successor": lookup.get(visit.store, memory.replaced_by),
            "limit": DICTATED_LIMIT,
            "back": visit.back(),
        },
        HTTPStatus.CONFLICT if is_conflict else HTTPStatus.BAD_REQUEST if refusal else HTTPStatus.OK,
    )
