"""Lists and budgeted context for callers that have no local store."""

import sys
from dataclasses import dataclass

from pydantic import TypeAdapter

from passalong.core import frame
from passalong.core.memory import EVERYWHERE
from passalong.core.wire import Context, Id, Kind, Matches, MemoryPage, Time, WireMemory
from passalong.server import cursors, projects, switches
from passalong.server.database import Transaction
from passalong.server.space import Space, both
from passalong.server.tokens import Caller

CURSOR = TypeAdapter(tuple[Time, Id])
CANDIDATES = 500  # More than the largest budget can hold.
# An approval, fix or recipe that the judge of 0.1.0 captured has standing 1, and counts only if it was said again.
HANDED_OVER = """body ->> 'replaced_by' = '' AND (standing != 1 OR EXISTS (
    SELECT FROM {schema}.records other WHERE other.space = records.space AND other.repeats = records.id))"""
SWITCHED_ON = "project != ALL(%(off)s::text[])"


@dataclass(frozen=True)
class Filters:
    """Empty means any. Every word of `query` must occur in the text or its description, in any case."""

    project: str
    kind: Kind | None
    query: str


ANY = Filters("", None, "")


def page(tx: Transaction, caller: Caller, filters: Filters, cursor: str, limit: int) -> MemoryPage:
    """The caller's personal and shared memories, newest first."""
    created, id = cursors.unpack(cursor, CURSOR) if cursor else ("~", "")  # "~" sorts after every time.
    older = "(created, id) < (%(created)s, %(id)s)"
    within = projects.matching(tx, caller, filters.project) if filters.project else None
    found = _select(tx, caller, filters, within, older, ("created", "id"), limit + 1, created=created, id=id)
    items = found[:limit]
    next_cursor = cursors.pack(items[-1].created, items[-1].id) if len(found) > limit else None
    return MemoryPage(items=items, next_cursor=next_cursor, text=framed(items, in_order=False).text)


def context(tx: Transaction, caller: Caller, filters: Filters, budget: int) -> Context:
    """The current memories that fit, for a project and for everywhere: pinned ones, the newest, then noted ones."""
    within = [*projects.matching(tx, caller, filters.project), EVERYWHERE] if filters.project else None
    wanted, off = f"{HANDED_OVER} AND {SWITCHED_ON}", switches.projects_off(Space(tx, caller, "personal"))
    found = _select(tx, caller, filters, within, wanted, ("standing", "created", "id"), CANDIDATES + 1, off=off)
    ids, block = {memory.id for memory in found}, frame.Block(budget)
    items = [memory for memory in found if memory.repeats not in ids and _add(block, memory)]
    text, truncated = block.text(), block.truncated or len(found) > CANDIDATES
    return Context(items=items, text=text, used_chars=len(text), budget=budget, truncated=truncated)


def newest(tx: Transaction, caller: Caller, within: list[str] | None, off: list[str], limit: int) -> list[WireMemory]:
    """The latest memories that nothing has replaced, of some projects or of all, but of none that is `off`."""
    wanted = f"body ->> 'replaced_by' = '' AND {SWITCHED_ON}"
    return _select(tx, caller, ANY, within, wanted, ("created", "id"), limit, off=off)


def starting_with(tx: Transaction, caller: Caller, prefix: str) -> list[WireMemory]:
    """A few of the memories whose ids begin like this."""
    return _select(tx, caller, ANY, None, "id >= %(start)s AND id < %(start)s || '~'", ("id",), 5, start=prefix)


def own_tied_to(tx: Transaction, caller: Caller, memory: WireMemory) -> list[WireMemory]:
    """The caller's memories that repeat this one or were replaced by it."""
    tied = "%(id)s IN (repeats, body ->> 'replaced_by') AND (author IS NULL OR author = %(me)s::uuid)"
    return _select(tx, caller, ANY, None, tied, ("created", "id"), CANDIDATES, id=memory.id, me=str(caller.member))


def framed(memories: list[WireMemory], budget: int = sys.maxsize, in_order: bool = True) -> Matches:
    """The memories that fit a budget of characters, and their text for a model."""
    block = frame.Block(budget, in_order=in_order)
    items = [memory for memory in memories if _add(block, memory)]
    return Matches(items=items, text=block.text())


def _select(
    tx: Transaction,
    caller: Caller,
    filters: Filters,
    within: list[str] | None,
    condition: str,
    order: tuple[str, ...],
    limit: int,
    **values: object,
) -> list[WireMemory]:
    """The first rows of both spaces, merged. `within` holds the ids of projects, or is None for all."""
    conditions = ["space = %(space)s AND type = 'memory' AND body IS NOT NULL", condition]
    if within is not None:
        # A range and not an equality, so that only the index by project gives the order.
        conditions.append("project_key BETWEEN md5(wanted) AND md5(wanted)")
    for number, word in enumerate(set(filters.query.casefold().split())):
        conditions.append(f"strpos(folded, %(word{number})s) > 0")
        values[f"word{number}"] = word
    found: list[tuple[list[object], WireMemory]] = []
    for kind, space in both(tx, caller).items():
        if filters.kind in (None, kind):
            # Each project is read on its own, so that an index gives its first rows in order.
            rows = space.run(
                f"""SELECT found.* FROM unnest(%(within)s::text[]) wanted, LATERAL (
                        SELECT body, {", ".join(order)} FROM {space.schema}.records
                        WHERE {" AND ".join(conditions).format(schema=space.schema)}
                        ORDER BY {"project_key DESC, " * (within is not None)}{" DESC, ".join(order)} DESC LIMIT {limit}
                    ) found ORDER BY {" DESC, ".join(order)} DESC LIMIT {limit}""",
                within=[""] if within is None else list(set(within)),
                **values,
            )
            found += (([row[name] for name in order], space.memory(row["body"])) for row in rows)
    return [memory for _, memory in sorted(found, key=lambda pair: pair[0], reverse=True)[:limit]]


def _add(block: frame.Block, memory: WireMemory) -> bool:
    links = {"Replaced by": memory.replaced_by, "Conflicts with": memory.conflicts_with}
    remarks = tuple(f"{words} {id[: frame.SHORT_ID]}." for words, id in links.items() if id)
    return block.add(f"{memory.kind.title()}, {memory.project}", frame.entry(memory.record(), remarks))
