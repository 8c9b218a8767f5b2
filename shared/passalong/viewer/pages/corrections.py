"""Edit, pin, restore, forget and promote. What cannot be undone has a page that asks first."""

from dataclasses import asdict
from http import HTTPStatus

from passalong.core.errors import PassalongError
from passalong.core.frame import SHORT_ID
from passalong.core.memory import DICTATED_LIMIT, SHARED, Memory
from passalong.memory import editing
from passalong.memory.browse import lookup
from passalong.memory.saving import keeping, links, notices
from passalong.service import background
from passalong.service.tools import writing
from passalong.viewer.pages.memories import filter_of
from passalong.viewer.visit import Done, Show, Visit


def ask_edit(visit: Visit) -> Show:
    """The form for rewording a memory."""
    memory = _memory(visit)
    return _edit_form(memory, memory.text, "", HTTPStatus.OK)


def edit(visit: Visit) -> Show | Done:
    """Reword a memory. Words that are refused come back in the form."""
    memory = _memory(visit)
    try:
        edited = editing.edit(visit.store, memory, visit["words"])
    except PassalongError as error:
        return _edit_form(memory, visit["words"], str(error), HTTPStatus.BAD_REQUEST)
    background.wake_if_useful(visit.store)
    return Done("The words are the same as before." if edited == memory else "Saved.", "/memory", {"id": memory.id})


def pin(visit: Visit) -> Done:
    """Pin a memory to the start block, or unpin it."""
    memory = editing.pin(visit.store, _memory(visit), visit.switch("pinned"))
    background.wake_if_useful(visit.store)
    short = memory.id[:SHORT_ID]
    notice = f"Pinned {short}. It comes first in the start block." if memory.pinned else f"Unpinned {short}."
    return Done(notice, "/", _place(visit)) if visit["listed"] else Done(notice, "/memory", {"id": memory.id})


def restore(visit: Visit) -> Done:
    """Bring back a replaced memory, in place of what replaced it or together with it."""
    memory, successor = links.restore(visit.store, _memory(visit), keep_both=visit.switch("both"))
    background.wake_if_useful(visit.store)
    return Done(notices.restored(memory, successor), "/memory", {"id": memory.id})


def ask_forget(visit: Visit) -> Show:
    """Ask before a memory or an excerpt is erased."""
    record = lookup.find(visit.store, visit["id"])
    replaced = lookup.replaced_by(visit.store, record) if isinstance(record, Memory) else []
    return Show("forget.html", {"record": record, "replaced": replaced, "place": _place(visit)})


def forget(visit: Visit) -> Done:
    """Erase a memory or an excerpt."""
    return Done(writing.forget(visit.store, visit.caller, visit["id"]), "/", _place(visit))


def ask_promote(visit: Visit) -> Show:
    """Ask before a memory is shared for good."""
    keeping.checked_kind(visit.store, SHARED)
    return Show("promote.html", {"memory": _memory(visit)})


def promote(visit: Visit) -> Done:
    """Share a memory with the team."""
    return Done(writing.promote(visit.store, visit.caller, visit["id"]), "/memory", {"id": visit["id"]})


def _memory(visit: Visit) -> Memory:
    return lookup.find_memory(visit.store, visit["id"])


def _edit_form(memory: Memory, words: str, refusal: str, status: HTTPStatus) -> Show:
    return Show("edit.html", {"memory": memory, "words": words, "refusal": refusal, "limit": DICTATED_LIMIT}, status)


def _place(visit: Visit) -> dict[str, str]:
    """The page of the list that the user came from."""
    return {**asdict(filter_of(visit)), "cursor": visit["cursor"]}
