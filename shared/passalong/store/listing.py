"""The queries behind the filtered list of memories."""

from collections.abc import Collection
from dataclasses import dataclass

from passalong.core import words
from passalong.core.errors import BadInput
from passalong.core.memory import SHARED, Memory
from passalong.store import memories
from passalong.store.database import Store, slots

PINNED, REPLACED, WITHDRAWN = "pinned", "replaced", "withdrawn"
_STATUS = {
    "": "replaced_by = ''",
    PINNED: "pinned AND replaced_by = ''",
    REPLACED: "replaced_by != ''",
    WITHDRAWN: "replaced_by = ''",
}

# A stem lacks at most this many letters of its word, as "normal" does of "normalizations".
_LONGEST_ENDING = 8
_SEARCHED = "memories_index CROSS JOIN memories ON key = memories_index.rowid"

# Where a memory stands in the list: its key and its time of creation.
Position = tuple[int, str]


@dataclass(frozen=True)
class Filter:
    """Which memories to list. An empty field matches all, and an empty `status` the current ones.

    Each word of `text` must be in the memory, in any form or as the start of a word. `since` is a stored time.
    """

    text: str = ""
    project: str = ""
    agent: str = ""
    chat: str = ""
    kind: str = ""
    evidence: str = ""
    status: str = ""
    via: str = ""
    since: str = ""


def passing(store: Store, wanted: Filter, candidates: list[Memory]) -> list[Memory]:
    """The candidates that match a filter, ignoring its `text`."""
    where, values = _conditions(store, wanted, leading=False)
    ids = [memory.id for memory in candidates]
    passed = set(store.column(f"SELECT id FROM memories WHERE id IN ({slots(ids)}) AND {where}", *ids, *values))
    return [memory for memory in candidates if memory.id in passed]


def matching(store: Store, wanted: Filter, projects: Collection[str] = (), limit: int = -1) -> list[Memory]:
    """The memories that match a filter without `text`, in some projects or in all. The newest comes first."""
    where, values = _conditions(store, wanted, leading=not projects)
    where += f" AND project IN ({slots(projects)})" if projects else ""
    return memories.select_any(store, where, *values, *projects, order="created DESC, key DESC", limit=limit)


def total(store: Store, wanted: Filter) -> int:
    """How many memories match a filter."""
    where, values = _conditions(store, wanted, leading=not wanted.text)
    if wanted.text:
        holds, held = _holding(wanted.text)
        return int(store.value(f"SELECT count(*) FROM {_SEARCHED} WHERE {where} AND {holds}", *values, *held))
    return int(store.value(f"SELECT count(*) FROM memories WHERE {where}", *values))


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
        holds, held = _holding(wanted.text)
        # The full-text index can be walked only in the order of arrival.
        source, by = _SEARCHED, f"memories_index.rowid {order}"
        where, values = f"{where} AND {holds}", [*values, *held]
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


def _holding(text: str) -> tuple[str, list[object]]:
    """The condition that each word of a search is in a memory, in any form or as the start of a word.

    The index has stems, and "deploym" goes past the stem of "deployment". So a shorter stem counts too, if the
    memory's own text has the letters that were typed.
    """
    typed = words.typed_words(text)
    if not typed:
        return "0", []
    wide, checks, values = [], [], list[object]()
    for word in typed:
        sure = f'"{words.stem(word)}" OR "{word}"*'
        shorter = [f'"{word[:end]}"' for end in range(max(3, len(word) - _LONGEST_ENDING), len(word))]
        wide.append(f"({' OR '.join((sure, *shorter))})")
        # LIKE ignores the case of ASCII letters only.
        checks.append(
            "(text LIKE ? OR text LIKE ? OR key IN (SELECT rowid FROM memories_index WHERE memories_index MATCH ?))"
        )
        values += [f"%{word}%", f"%{word.title()}%", sure]
    return " AND ".join(("memories_index MATCH ?", *checks)), [" AND ".join(wide), *values]


def _conditions(store: Store, wanted: Filter, leading: bool) -> tuple[str, list[object]]:
    """With `leading`, the field that is likely to be rarest picks the index; a `+` keeps SQLite off the others."""
    if wanted.status not in _STATUS:
        raise BadInput(
            f"A memory's status is {PINNED}, {REPLACED} or {WITHDRAWN}. Leave it out for those that are current."
        )
    fields = {name: getattr(wanted, name) for name in ("chat", "project", "agent", "evidence", "kind", "via")}
    given = {name: value for name, value in fields.items() if value}
    if wanted.kind == SHARED:
        given = {"kind": SHARED, **given}
    first = next(iter(given), "") if leading and not wanted.status else ""
    equal = [f"{'' if name == first else '+'}{name} = ?" for name in given]
    seen = memories.own_withdrawn(store) if wanted.status == WITHDRAWN else memories.visible(store)
    where = " AND ".join((seen, "repeats = ''", _STATUS[wanted.status], *equal))
    return (
        (f"{where} AND created >= ?", [*given.values(), wanted.since]) if wanted.since else (where, [*given.values()])
    )
