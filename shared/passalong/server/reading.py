"""Lists and budgeted context for callers that have no local store. Ranking by relevance is the client's."""

import sys
from dataclasses import dataclass

from pydantic import TypeAdapter

from passalong.core import frame
from passalong.core.memory import EVERYWHERE, PERSONAL, SHARED
from passalong.core.wire import Context, Id, Kind, MemoryPage, Time, WireMemory
from passalong.server import cursors
from passalong.server.database import Transaction
from passalong.server.space import Space
from passalong.server.tokens import Caller

CURSOR = TypeAdapter(tuple[Time, Id])
CANDIDATES = 500  # More than the largest budget can hold.
# An approval, fix or recipe that the judge of 0.1.0 captured has standing 1, and counts only if it was said again.
HANDED_OVER = """body ->> 'replaced_by' = '' AND (standing != 1 OR EXISTS (
    SELECT FROM {schema}.records other WHERE other.space = records.space AND other.repeats = records.id))"""


@dataclass(frozen=True)
class Filters:
    """Empty means any. Every word of `query` must occur in the text or its description, in any case."""

    project: str
    kind: Kind | None
    query: str


def page(tx: Transaction, caller: Caller, filters: Filters, cursor: str, limit: int) -> MemoryPage:
    """The caller's personal and shared memories, newest first."""
    created, id = cursors.unpack(cursor, CURSOR) if cursor else ("~", "")  # "~" sorts after every time.
    older = "(created, id) < (%(created)s, %(id)s)"
    found = _select(tx, caller, filters, older, ("created", "id"), limit + 1, created=created, id=id)
    items, block = found[:limit], frame.Block(sys.maxsize)
    for memory in items:
        _add(block, memory)
    next_cursor = cursors.pack(items[-1].created, items[-1].id) if len(found) > limit else None
    return MemoryPage(items=items, next_cursor=next_cursor, text=block.text())


def context(tx: Transaction, caller: Caller, filters: Filters, budget: int) -> Context:
    """The current memories that fit, for a project and for everywhere: pinned ones, the newest, then noted ones."""
    found = _select(tx, caller, filters, HANDED_OVER, ("standing", "created", "id"), CANDIDATES + 1, everywhere=True)
    ids, block = {memory.id for memory in found}, frame.Block(budget)
    items = [memory for memory in found if memory.repeats not in ids and _add(block, memory)]
    text, truncated = block.text(), block.truncated or len(found) > CANDIDATES
    return Context(items=items, text=text, used_chars=len(text), budget=budget, truncated=truncated)


def _select(
    tx: Transaction,
    caller: Caller,
    filters: Filters,
    condition: str,
    order: tuple[str, ...],
    limit: int,
    *,
    everywhere: bool = False,
    **values: str,
) -> list[WireMemory]:
    """The first rows of both spaces, merged. With `everywhere`, those of no project pass too."""
    conditions = ["space = %(space)s AND type = 'memory' AND body IS NOT NULL", condition]
    if filters.project:
        # `owner/name` finds a project on any host; a bare name finds none, as two projects may share it.
        conditions.append(
            """(project IN (%(project)s, %(also)s) OR strpos(%(project)s, '/') > 0
                AND substr(project, strpos(project, '/') + 1) = lower(%(project)s))"""
        )
    for number, word in enumerate(set(filters.query.casefold().split())):
        conditions.append(f"strpos(folded, %(word{number})s) > 0")
        values[f"word{number}"] = word
    found: list[tuple[list[object], WireMemory]] = []
    for kind, space in ((PERSONAL, Space(tx, caller, "personal")), (SHARED, Space(tx, caller, "team"))):
        if filters.kind in (None, kind):
            rows = space.run(
                f"""SELECT body, {", ".join(order)} FROM {space.schema}.records
                    WHERE {" AND ".join(conditions).format(schema=space.schema)}
                    ORDER BY {" DESC, ".join(order)} DESC LIMIT {limit}""",
                project=filters.project,
                also=EVERYWHERE if everywhere else filters.project,
                **values,
            )
            found += (([row[name] for name in order], space.memory(row["body"])) for row in rows)
    return [memory for _, memory in sorted(found, key=lambda pair: pair[0], reverse=True)[:limit]]


def _add(block: frame.Block, memory: WireMemory) -> bool:
    links = {"Replaced by": memory.replaced_by, "Conflicts with": memory.conflicts_with}
    remarks = tuple(f"{words} {id[: frame.SHORT_ID]}." for words, id in links.items() if id)
    return block.add(f"{memory.kind.title()}, {memory.project}", frame.entry(memory.record(), remarks))
