"""Reading the memories table. `memory_writes.py` changes it."""

import json
from collections.abc import Collection, Iterator
from sqlite3 import Row
from typing import Any

from passalong.core import words
from passalong.core.memory import DELIVERED, Memory
from passalong.store.database import Store, slots

CURRENT = "repeats = '' AND replaced_by = ''"
_REPLACED = "repeats = '' AND replaced_by != ''"
_READ_AT_ONCE = 1_000
_OLD_JUDGE = 5  # A value of the `standing` column.
# Values of the `hidden` column: by a privacy command, which a lift undoes, or at the user's request for this memory.
HIDDEN, WITHDRAWN = 1, 2


def visible(store: Store) -> str:
    """The condition that every read for a user or an agent applies."""
    own = f"account IN ('', '{store.account}')"
    if not store.shared_readable or not store.team:
        return f"NOT hidden AND {own} AND (kind = 'personal' OR state != 'delivered')"
    # Two members of one team may use this store, and each shared memory is in it once.
    team = f"account = '{store.team}' OR account IN (SELECT id FROM accounts WHERE team = '{store.team}')"
    return f"NOT hidden AND ({own} OR (kind = 'shared' AND state = 'delivered' AND ({team})))"


def own_withdrawn(store: Store) -> str:
    """The condition for the memories that the user has withdrawn."""
    return f"hidden = {WITHDRAWN} AND account IN ('', '{store.account}')"


def select(store: Store, where: str, *values: object, order: str = "", limit: int = -1) -> list[Memory]:
    """The visible memories that match an SQL condition. For use within store/ only."""
    return select_any(store, f"{visible(store)} AND {where}", *values, order=order, limit=limit)


def select_any(store: Store, where: str, *values: object, order: str = "", limit: int = -1) -> list[Memory]:
    """As `select`, with hidden ones and the team's unchecked ones too. For use within store/ only."""
    ordering = f"ORDER BY {order}" if order else ""
    return [
        _memory(row) for row in store.rows(f"SELECT * FROM memories WHERE {where} {ordering} LIMIT ?", *values, limit)
    ]


def standing(store: Store, projects: Collection[str], limit: int) -> list[Memory]:
    """The memories that these projects hand over unasked: pinned ones, rules, the rest, and noted ones last.

    An approval, fix or recipe that the judge of 0.1.0 captured is left out, unless it was said again.
    """
    repeated = "EXISTS (SELECT 1 FROM memories other WHERE other.repeats != '' AND other.repeats = memories.id)"
    each = f"""SELECT * FROM (SELECT key FROM memories WHERE project = ? AND {CURRENT} AND {visible(store)}
               AND (standing != {_OLD_JUDGE} OR {repeated}) ORDER BY standing, created DESC LIMIT {limit})"""
    where = f"key IN ({' UNION ALL '.join(each for _ in projects)})"
    return select(store, where, *projects, order="standing, created DESC, key DESC", limit=limit)


def repeated(store: Store, projects: Collection[str], limit: int) -> list[tuple[Memory, list[str]]]:
    """The current memories of these projects that were said again most often, each with when it was: once a chat."""
    rows = store.rows(
        f"""SELECT repeats, group_concat(at) FROM (
                SELECT repeats, max(created) AS at FROM memories INDEXED BY memories_repeating
                WHERE repeats != '' AND project IN ({slots(projects)}) AND evidence != 'noted' AND {visible(store)}
                GROUP BY repeats, agent, chat)
            GROUP BY repeats ORDER BY count(*) DESC, max(at) DESC LIMIT ?""",
        *projects,
        limit,
    )
    times = {memory: joined.split(",") for memory, joined in rows}
    found = select(store, f"id IN ({slots(times)}) AND {CURRENT}", *times)
    return [(memory, times[memory.id]) for memory in found if memory.project in projects]


def count_standing(store: Store, projects: Collection[str], most: int, pinned: bool = False) -> int:
    """How many current memories these projects have, or how many pinned ones, counting no further than `most`."""
    where = f"{visible(store)} AND {CURRENT} AND project IN ({slots(projects)}){' AND standing = 0' * pinned}"
    return int(store.value(f"SELECT count(*) FROM (SELECT 1 FROM memories WHERE {where} LIMIT ?)", *projects, most))


def find(store: Store, memory: str) -> Memory | None:
    """A memory by its whole id, even if it is hidden or withheld."""
    return next(iter(select_any(store, "id = ?", memory)), None)


def tied_to(store: Store, link: str, memory: str) -> list[Memory]:
    """As `linked`, with hidden and withheld ones too."""
    return select_any(store, f"{link} != '' AND {link} = ?", memory, order="+created")


def exists(store: Store, memory: str) -> bool:
    """Whether a memory with this id is here, even if it is hidden or withheld."""
    return bool(store.value("SELECT 1 FROM memories WHERE id = ?", memory))


def stored(store: Store, memory: str) -> Memory:
    """A memory that is known to be here, as it is now, even if it is hidden or withheld."""
    return select_any(store, "id = ?", memory)[0]


def get(store: Store, memory: str) -> Memory | None:
    """A visible memory by its whole id."""
    return next(iter(select(store, "id = ?", memory)), None)


def by_keys(store: Store, keys: Collection[int], *, withdrawn: bool = False) -> dict[int, Memory]:
    """The visible memories among these keys, or else the withdrawn ones."""
    seen = own_withdrawn(store) if withdrawn else visible(store)
    rows = store.rows(f"SELECT * FROM memories WHERE key IN ({slots(keys)}) AND {seen}", *keys)
    return {row["key"]: _memory(row) for row in rows}


def linked(store: Store, link: str, memory: str) -> list[Memory]:
    """The visible memories whose `repeats`, `replaced_by` or `conflicts_with` is this one, oldest first."""
    # Without the plus, SQLite plans the statement again for each value, in case a partial index would fit that one.
    found = select(store, f"{link} != '' AND {link} = +?", memory)
    return sorted(found, key=lambda other: other.created)


def current_in(store: Store, projects: Collection[str], limit: int) -> list[Memory]:
    """Up to `limit` current memories of these projects."""
    where = f"project IN (SELECT value FROM json_each(?)) AND {CURRENT}"
    return select(store, where, json.dumps(list(projects)), limit=limit)


def of_turn(store: Store, turn: int, via: str) -> list[Memory]:
    """The memories that a turn has made in one way, oldest first."""
    return select_any(store, "turn_key = ? AND via = ?", turn, via, order="key")


def of_chat(store: Store, agent: str, chat: str) -> list[Memory]:
    """The visible memories that a chat has made."""
    return select(store, "chat = ? AND agent = ?", chat, agent)


def handed_to(store: Store, agent: str, chat: str, before: str = "~") -> list[Memory]:
    """The memories that a chat was handed, by default at any time."""
    where = """id IN (SELECT memory FROM handed JOIN chats ON chats.key = handed.chat
                      WHERE chats.agent = ? AND chats.id = ? AND at <= ?)"""
    return select_any(store, where, agent, chat, before)


def unannounced(store: Store) -> list[Memory]:
    """The user's own new memories that no notice has told of, newest first. Shared ones count without the server."""
    where = "key IN (SELECT key FROM memories WHERE unannounced) AND NOT hidden AND account IN ('', ?)"
    return select_any(store, where, store.account, order="key DESC")


def to_send(store: Store, memory: str) -> Memory | None:
    """A memory by its whole id, unless it is hidden and so must not go to a server."""
    return next(iter(select_any(store, "id = ? AND NOT hidden", memory)), None)


def with_id_prefix(store: Store, prefix: str) -> list[Memory]:
    """The visible memories whose id begins with `prefix`."""
    return select(store, "id >= ? AND id < ?", prefix, f"{prefix}~")


def with_digest(store: Store, digest: str) -> list[Memory]:
    """The visible memories whose text has this digest."""
    return select(store, "digest = ?", digest)


def own_with_digest(store: Store, digest: str) -> list[Memory]:
    """The user's own memories whose text has this digest, hidden ones too."""
    return select_any(store, "digest = ? AND account IN ('', ?)", digest, store.account)


def local_containing(store: Store, word: str) -> list[Memory]:
    """The memories that belong to no account and contain `word`, oldest first."""
    return select_any(store, "account = '' AND instr(text, ?)", word, order="key")


def of_project(store: Store, project: str) -> list[Memory]:
    """All of a project's memories, hidden and withheld ones too."""
    return select_any(store, "project = ?", project)


def has_any(store: Store, project: str) -> bool:
    """Whether any memory is filed under a project's id."""
    return bool(store.value("SELECT 1 FROM memories WHERE project = ? LIMIT 1", project))


def latest_commits(store: Store, project: str) -> set[str]:
    """The commits at which a project's last few memories were made."""
    sql = """SELECT "commit" FROM memories WHERE project = ? AND "commit" != '' ORDER BY created DESC LIMIT 5"""
    return set(store.column(sql, project))


def bound_in(store: Store, projects: Collection[str]) -> list[Memory]:
    """The current memories of these projects that hold only in one folder or on one branch, oldest first."""
    bound = f"""SELECT key FROM memories INDEXED BY memories_bound
                WHERE (folder_only OR branch_only) AND project IN ({slots(projects)})"""
    return select(store, f"key IN ({bound}) AND {CURRENT}", *projects, order="+created")


def withdrawn_from(store: Store, agent: str, chat: str) -> list[Memory]:
    """The memories that were made in a chat and have been withdrawn."""
    return select_any(store, f"chat = ? AND agent = ? AND hidden = {WITHDRAWN}", chat, agent)


def without_version(store: Store, agent: str, chat: str) -> list[Memory]:
    """A chat's memories that do not yet say which version of the client made them."""
    return select_any(store, "chat = ? AND agent = ? AND agent_version = ''", chat, agent)


def get_current(store: Store, memory: str) -> Memory | None:
    """A visible memory by its whole id, unless it repeats another or was replaced."""
    return next(iter(select(store, f"id = ? AND {CURRENT}", memory)), None)


def newest(store: Store, projects: Collection[str] = (), replaced: bool = False, limit: int = -1) -> list[Memory]:
    """Current memories, or those that were replaced, in some projects or in all. The newest comes first."""
    where = (_REPLACED if replaced else CURRENT) + (f" AND project IN ({slots(projects)})" if projects else "")
    return select(store, where, *projects, order="created DESC, key DESC", limit=limit)


def oldest_first(store: Store) -> Iterator[Memory]:
    """Every visible memory, including repeats and replaced ones, read in batches."""
    last = store.value("SELECT max(key) FROM memories") or 0
    for start in range(0, last + 1, _READ_AT_ONCE):
        yield from select(store, "key >= ? AND key < ?", start, start + _READ_AT_ONCE, order="key")


def last_saved(store: Store, agent: str) -> str:
    """When a client last saved a new memory. Empty if it never has."""
    found = select(store, "agent = ? AND repeats = '' AND via != 'imported'", agent, order="created DESC", limit=1)
    return found[0].created if found else ""


def count_current(store: Store) -> int:
    """How many visible memories neither repeat another nor were replaced."""
    return _count(store, CURRENT)


def count_replaced(store: Store) -> int:
    """How many visible memories a later one has replaced."""
    return _count(store, _REPLACED)


def count_with_digest(store: Store, digest: str) -> int:
    """How many visible memories have a text with this digest."""
    return _count(store, "digest = ?", digest)


def count_delivered(store: Store) -> int:
    """How many of the account's own memories the server has acknowledged."""
    sql = "SELECT count(*) FROM memories WHERE account = ? AND state = ? AND NOT hidden"
    return int(store.value(sql, store.account, DELIVERED)) if store.account else 0


def _count(store: Store, where: str, *values: object) -> int:
    return int(store.value(f"SELECT count(*) FROM memories WHERE {visible(store)} AND {where}", *values))


def terms_of(text: str, about: str) -> list[str]:
    """What a memory is found by: its own words and those of its description."""
    return words.terms(text) + words.terms(about)


def withdrawn(store: Store, projects: Collection[str] = ()) -> list[Memory]:
    """The user's withdrawn memories in some projects or in all, newest first."""
    where = CURRENT + (f" AND project IN ({slots(projects)})" if projects else "")
    return _select_withdrawn(store, where, *projects)


def withdrawn_with_id_prefix(store: Store, prefix: str) -> list[Memory]:
    """The user's withdrawn memories whose id begins with `prefix`."""
    return _select_withdrawn(store, "id >= ? AND id < ?", prefix, f"{prefix}~")


def is_withdrawn(store: Store, memory: str) -> bool:
    """Whether the user has withdrawn a memory."""
    return bool(_select_withdrawn(store, "id = ?", memory))


def replaced_before_withdrawal(store: Store, memory: str) -> list[Memory]:
    """The visible memories that this one had replaced when it was withdrawn."""
    ids = store.value("SELECT had_replaced FROM memories WHERE id = ?", memory) or "[]"
    return select(store, "id IN (SELECT value FROM json_each(?))", ids)


def _select_withdrawn(store: Store, where: str, *values: object) -> list[Memory]:
    return select_any(store, f"{own_withdrawn(store)} AND {where}", *values, order="+created DESC")


def account_of(store: Store, memory: str) -> str | None:
    """The account or team that owns a memory. Empty if it belongs to this machine alone, None if it is not here."""
    account: str | None = store.value("SELECT account FROM memories WHERE id = ?", memory)
    return account


def is_own(store: Store, memory: str) -> bool:
    """False for a teammate's memory."""
    return account_of(store, memory) in ("", store.account)


def _memory(row: Row) -> Memory:
    fields: dict[str, Any] = {name: row[name] for name in Memory.__match_args__}
    files = tuple(map(tuple, json.loads(row["files"]))) if row["files"] != "[]" else ()
    fields.update({name: bool(row[name]) for name in ("pinned", "echo", "folder_only", "branch_only")}, files=files)
    return Memory(**fields)
