"""Filtered pages of memories. Each starts from its neighbour's edge, so the last costs what the first does."""

from dataclasses import dataclass

from passalong.core import words
from passalong.core.errors import BadInput
from passalong.core.memory import SHARED, Memory
from passalong.store import index, memories, outbox
from passalong.store.database import Store, slots

PAGE_SIZE = 25
PINNED, REPLACED = "pinned", "replaced"
_STATUS = {"": "replaced_by = ''", PINNED: "pinned AND replaced_by = ''", REPLACED: "replaced_by != ''"}
_OLDER, _NEWER = "older", "newer"

_Place = tuple[int, str]


@dataclass(frozen=True)
class Filter:
    """An empty field lets everything through; an empty `status` means current. `text` must match in every word."""

    text: str = ""
    project: str = ""
    agent: str = ""
    chat: str = ""
    kind: str = ""
    evidence: str = ""
    status: str = ""


@dataclass(frozen=True)
class Page:
    """Newest first. `newer` and `older` are the cursors of its neighbours, or empty at an end."""

    memories: list[Memory]
    newer: str
    older: str


def page(store: Store, wanted: Filter, cursor: str = "") -> Page:
    """The page that a cursor leads to, or the first."""
    direction, edge = _read(cursor)
    found = _beyond(store, wanted, direction, edge)
    more = len(found) > PAGE_SIZE
    if edge and (not found or (direction == _NEWER and not more)):
        return page(store, wanted)
    shown = found[:PAGE_SIZE] if direction == _OLDER else found[:PAGE_SIZE][::-1]
    by_key = memories.by_keys(store, [key for key, _ in shown])
    return Page(
        [by_key[key] for key, _ in shown if key in by_key],
        newer=_cursor(_NEWER, shown[0]) if edge else "",
        older=_cursor(_OLDER, shown[-1]) if more else "",
    )


def passing(store: Store, wanted: Filter, candidates: list[Memory]) -> list[Memory]:
    """Those of some memories that pass everything in a filter but its text."""
    where, values = _conditions(store, wanted, leading=False)
    ids = [memory.id for memory in candidates]
    passed = set(store.column(f"SELECT id FROM memories WHERE id IN ({slots(ids)}) AND {where}", *ids, *values))
    return [memory for memory in candidates if memory.id in passed]


def queued(store: Store) -> list[Memory]:
    """The memories among the outbox's oldest items."""
    found = (memories.get(store, item.record) for item in outbox.waiting(store, PAGE_SIZE))
    return [memory for memory in found if memory]


def agents(store: Store) -> list[str]:
    """Every agent that has a memory, found by stepping through the index and not through the memories."""
    found = [""]
    later = f"{memories.visible(store)} AND repeats = '' AND agent > ?"
    while agent := store.value(f"SELECT agent FROM memories WHERE {later} ORDER BY agent LIMIT 1", found[-1]):
        found.append(agent)
    return found[1:]


def _beyond(store: Store, wanted: Filter, direction: str, edge: _Place | None) -> list[_Place]:
    """The places of a page's memories and of one more, nearest to the edge first."""
    past, order = ("<", "DESC") if direction == _OLDER else (">", "ASC")
    where, values = _conditions(store, wanted, leading=not wanted.text)
    stretches: list[tuple[str, tuple[object, ...]]]
    if wanted.text:
        terms = words.key_terms(wanted.text) or words.terms(wanted.text)
        if not terms:
            return []
        # The full-text index can be walked only in the order of arrival.
        source, by = "memories_index CROSS JOIN memories ON key = memories_index.rowid", f"memories_index.rowid {order}"
        where, values = f"{where} AND memories_index MATCH ?", [*values, index.all_of(terms)]
        stretches = [(f"memories_index.rowid {past} ?", edge[:1])] if edge else [("1", ())]
    else:
        source, by = "memories", f"created {order}, key {order}"
        # An import gives all its memories one time, and SQLite would scan them for `(created, key) < (?, ?)`.
        same_time, other_times = f"key {past} ? AND created = ?", f"created {past} ?"
        stretches = [(same_time, edge), (other_times, edge[1:])] if edge else [("1", ())]
    found: list[_Place] = []
    for stretch, bounds in stretches:
        sql = f"SELECT key, created FROM {source} WHERE {where} AND {stretch} ORDER BY {by} LIMIT ?"
        found += [(key, created) for key, created in store.rows(sql, *values, *bounds, PAGE_SIZE + 1 - len(found))]
    return found


def _conditions(store: Store, wanted: Filter, leading: bool) -> tuple[str, list[object]]:
    """With `leading`, the field that is likely to be rarest picks the index; a `+` keeps SQLite off the others."""
    if wanted.status not in _STATUS:
        raise BadInput(f"A memory's status is {PINNED} or {REPLACED}. Leave it out for those that are current.")
    fields = {name: getattr(wanted, name) for name in ("chat", "project", "agent", "evidence", "kind")}
    given = {name: value for name, value in fields.items() if value}
    if wanted.kind == SHARED:
        given = {"kind": SHARED, **given}
    first = next(iter(given), "") if leading and not wanted.status else ""
    equal = [f"{'' if name == first else '+'}{name} = ?" for name in given]
    where = " AND ".join((memories.visible(store), "repeats = ''", _STATUS[wanted.status], *equal))
    return where, list(given.values())


def _cursor(direction: str, place: _Place) -> str:
    return f"{direction}_{place[0]}_{place[1]}"


def _read(cursor: str) -> tuple[str, _Place | None]:
    if not cursor:
        return _OLDER, None
    direction, _, place = cursor.partition("_")
    key, _, created = place.partition("_")
    if direction not in (_OLDER, _NEWER) or not key.isdecimal() or len(key) > 18:
        raise BadInput("This is not the address of a page of memories. Start again from the first page.")
    return direction, (int(key), created)
