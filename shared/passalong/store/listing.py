"""The queries behind the filtered list of memories."""

from dataclasses import dataclass

from passalong.core import words
from passalong.core.errors import BadInput
from passalong.core.memory import SHARED, Memory
from passalong.store import index, memories
from passalong.store.database import Store, slots

PINNED, REPLACED = "pinned", "replaced"
_STATUS = {"": "replaced_by = ''", PINNED: "pinned AND replaced_by = ''", REPLACED: "replaced_by != ''"}

# Where a memory stands in the list: its key and its time of creation.
Position = tuple[int, str]


@dataclass(frozen=True)
class Filter:
    """Which memories to list. An empty field matches all, an empty `status` the current ones, `text` by every word."""

    text: str = ""
    project: str = ""
    agent: str = ""
    chat: str = ""
    kind: str = ""
    evidence: str = ""
    status: str = ""


def passing(store: Store, wanted: Filter, candidates: list[Memory]) -> list[Memory]:
    """The candidates that match a filter, ignoring its `text`."""
    where, values = _conditions(store, wanted, leading=False)
    ids = [memory.id for memory in candidates]
    passed = set(store.column(f"SELECT id FROM memories WHERE id IN ({slots(ids)}) AND {where}", *ids, *values))
    return [memory for memory in candidates if memory.id in passed]


def agents(store: Store) -> list[str]:
    """Every agent that has a memory, found by stepping through the index and not through the memories."""
    found = [""]
    later = f"{memories.visible(store)} AND repeats = '' AND agent > ?"
    while agent := store.value(f"SELECT agent FROM memories WHERE {later} ORDER BY agent LIMIT 1", found[-1]):
        found.append(agent)
    return found[1:]


def beyond(store: Store, wanted: Filter, edge: Position | None, older: bool, limit: int) -> list[Position]:
    """The positions of the matching memories that are older, or newer, than `edge`, nearest to it first."""
    past, order = ("<", "DESC") if older else (">", "ASC")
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
    found: list[Position] = []
    for stretch, bounds in stretches:
        sql = f"SELECT key, created FROM {source} WHERE {where} AND {stretch} ORDER BY {by} LIMIT ?"
        found += [(key, created) for key, created in store.rows(sql, *values, *bounds, limit - len(found))]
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
