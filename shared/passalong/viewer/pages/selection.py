"""Acting on the selected rows of a list, and forgetting one record or several."""

from contextlib import suppress

from passalong.core.memory import SHARED, Excerpt, Memory
from passalong.memory import editing
from passalong.memory.browse import lookup
from passalong.memory.recall import pins
from passalong.service import background
from passalong.service.tools import writing
from passalong.viewer.place import Place
from passalong.viewer.visit import Done, Gone, Show, Visit


def act(visit: Visit) -> Done:
    """Pin or unpin the selected memories, or lead to the question whether to forget them."""
    ticked = visit.ticked()
    if not ticked:
        return Done("Select some memories first.", visit.back())
    back, ids = visit.back().having(row=next(iter(ticked))), " ".join(ticked.values())
    if visit["forget"]:
        return Done("", Place("/forget", {"id": ids, "back": back, "ticked": ids}))
    store, pinned = visit.store, visit.switch("pinned")
    with store.transaction():
        found = [record for record in _records(visit, ids) if isinstance(record, Memory)]
        changed = [editing.pin(store, memory, pinned) for memory in found if "pin" in editing.allowed(store, memory)]
    background.wake_if_useful(store)
    done = pins.notice(store, changed, visit.caller.project) if pinned and changed else f"Unpinned {len(changed):,}."
    refused = f"Only current memories have a pin, so {len(found) - len(changed):,} stayed as they were."
    return Done(" ".join([done] * bool(changed) + [refused] * (len(changed) < len(found))), back)


def ask_forget(visit: Visit) -> Show:
    """Show what would be erased, and ask."""
    records = _records(visit, visit["id"])
    doomed = [record for record in records if _may_forget(visit, record)]
    return Show(
        "forget.html",
        {
            "doomed": doomed,
            "spared": [record for record in records if record not in doomed],
            "has_memory": any(isinstance(record, Memory) for record in doomed),
            "has_shared": any(isinstance(record, Memory) and record.kind == SHARED for record in doomed),
            "revived": lookup.revived_by_forgetting(visit.store, doomed),
            "back": visit.back(),
        },
    )


def forget(visit: Visit) -> Done:
    """Erase memories or an excerpt."""
    return Done(writing.forget_records(visit.store, _records(visit, visit["id"])), visit.back().list_behind())


def _records(visit: Visit, ids: str) -> list[Memory | Excerpt]:
    """Those of the records that are still there."""
    found = []
    for id in dict.fromkeys(ids.split() or [""]):
        with suppress(Gone):
            found.append(visit.record(id))
    if not found:
        raise Gone("That has been forgotten.")
    return found


def _may_forget(visit: Visit, record: Memory | Excerpt) -> bool:
    return isinstance(record, Excerpt) or "forget" in editing.allowed(visit.store, record)
