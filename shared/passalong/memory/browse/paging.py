"""Filtered pages of memories, with keyset pagination: a late page is as quick to read as the first."""

from dataclasses import dataclass, replace

from passalong.core.errors import BadInput
from passalong.core.memory import Memory
from passalong.store import listing, memories, outbox
from passalong.store.database import Store
from passalong.store.listing import PINNED, REPLACED, WITHDRAWN, Filter, Position, agents, matching, passing, total

__all__ = [
    "PAGE_SIZE",
    "PINNED",
    "REPLACED",
    "WITHDRAWN",
    "Filter",
    "Page",
    "agents",
    "matching",
    "page",
    "passing",
    "queued",
    "total",
]

PAGE_SIZE = 25
_OLDER, _NEWER = "older", "newer"


@dataclass(frozen=True)
class Page:
    """Newest first. `newer` and `older` are the cursors of its neighbours, or empty at an end.

    `cursor` leads to a page that starts where this one does, whatever is forgotten meanwhile.
    """

    memories: list[Memory]
    newer: str
    older: str
    cursor: str = ""


def page(store: Store, wanted: Filter, cursor: str = "") -> Page:
    """The page that a cursor leads to, or the first. If its memories have all gone, the last page."""
    direction, edge = _read(cursor)
    found = listing.beyond(store, wanted, edge, older=direction == _OLDER, limit=PAGE_SIZE + 1)
    more = len(found) > PAGE_SIZE
    if edge and not found and direction == _OLDER:
        last = page(store, wanted, _cursor(_NEWER, (max(edge[0] - 1, 0), edge[1])))
        return replace(last, older="") if last.newer else last
    if edge and direction == _NEWER and not more:
        return page(store, wanted)
    shown = found[:PAGE_SIZE] if direction == _OLDER else found[:PAGE_SIZE][::-1]
    by_key = memories.by_keys(store, [key for key, _ in shown], withdrawn=wanted.status == WITHDRAWN)
    return Page(
        [by_key[key] for key, _ in shown if key in by_key],
        newer=_cursor(_NEWER, shown[0]) if edge else "",
        older=_cursor(_OLDER, shown[-1]) if more else "",
        cursor=_cursor(_OLDER, (shown[0][0] + 1, shown[0][1])) if edge else "",
    )


def queued(store: Store) -> list[Memory]:
    """The memories among the outbox's oldest items."""
    found = (memories.get(store, item.record) for item in outbox.waiting(store, PAGE_SIZE))
    return [memory for memory in found if memory]


def _cursor(direction: str, place: Position) -> str:
    return f"{direction}_{place[0]}_{place[1]}"


def _read(cursor: str) -> tuple[str, Position | None]:
    if not cursor:
        return _OLDER, None
    direction, _, place = cursor.partition("_")
    key, _, created = place.partition("_")
    if direction not in (_OLDER, _NEWER) or not key.isdecimal() or len(key) > 18:
        raise BadInput("This is not the address of a page of memories. Start again from the first page.")
    return direction, (int(key), created)
