"""A space is one member's personal records or one organisation's shared ones, with a log of changes.

Every change takes the next position in its space, and the writer holds the space's lock until it commits.
Positions therefore become visible in order, and a reader that has seen one has seen all before it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from passalong.core.memory import PERSONAL, SHARED
from passalong.core.wire import WireMemory
from passalong.server.database import Transaction
from passalong.server.refusal import removed
from passalong.server.terms import indexed_terms
from passalong.server.tokens import Caller

PAGE_BYTES = 2 * 1024 * 1024


@dataclass(frozen=True)
class Row:
    """A stored record. `body` is None once withdrawn; `applied` holds the keys of its latest puts."""

    id: str
    type: Literal["memory", "excerpt", "erasure"]
    body: dict[str, Any] | None
    author: UUID | None = None
    applied: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Changes:
    """One page of a space's log, and the position of its last row."""

    rows: list[Row]
    position: int
    more: bool


class Space:
    """Reads and writes within one transaction. Writes gather in memory until `flush`."""

    def __init__(self, tx: Transaction, caller: Caller, schema: Literal["personal", "team"]) -> None:
        self.schema = schema
        self._tx = tx
        self._email = caller.identity.email
        self._id = caller.personal_space if schema == "personal" else caller.organisation
        self._head: int
        self._rows: dict[str, Row] = {}
        self._unsaved: dict[str, Row] = {}

    def run(self, statement: str, **values: object) -> list[dict[str, Any]]:
        """Run a statement as this space's role, with `%(space)s` bound."""
        return self._tx.run(self.schema, statement, space=self._id, **values)

    def memory(self, body: dict[str, Any]) -> WireMemory:
        """A stored memory. A personal one is stored without its author, which would tie it to a team."""
        return WireMemory(**body | {"author": self._email} if self.schema == "personal" else body)

    def changes(self, after: int, limit: int) -> Changes:
        """The records that changed after a position, up to `limit` of them or about `PAGE_BYTES`."""
        found = self.run(
            f"""SELECT id, type, author, position, fits, CASE WHEN fits THEN body END AS body FROM (
                    SELECT *, coalesce(sum(bytes) OVER earlier, 0) < {PAGE_BYTES} AS fits FROM (
                        SELECT id, type, author, position, bytes, body FROM {self.schema}.records
                        WHERE space = %(space)s AND position > %(after)s ORDER BY position LIMIT %(limit)s
                    ) page
                    WINDOW earlier AS (ORDER BY position ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
                ) measured ORDER BY position""",
            after=after,
            limit=limit + 1,
        )
        page = [row for row in found[:limit] if row["fits"]]
        rows = [Row(row["id"], row["type"], row["body"], row["author"]) for row in page]
        return Changes(rows, page[-1]["position"] if page else after, len(found) > len(page))

    def lock(self) -> None:
        """Become the only writer until the transaction ends. Lock the personal space before the team's."""
        # Positions keep up with the clock so that, after a backup is restored, new changes still come
        # after the cursors that clients hold.
        rows = self.run(
            f"""SELECT greatest(head, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint) AS head
                FROM {self.schema}.spaces WHERE id = %(space)s FOR UPDATE"""
        )
        if not rows:
            raise removed()
        self._head = rows[0]["head"]

    def load(self, ids: Iterable[str]) -> None:
        """Fetch the records that `get` will be asked for."""
        # LIMIT keeps this one index probe per id, even while the statistics lag behind a first upload.
        rows = self.run(
            f"""SELECT r.* FROM unnest(%(ids)s::text[]) wanted (id), LATERAL (
                    SELECT id, type, body, author, applied FROM {self.schema}.records
                    WHERE space = %(space)s AND id = wanted.id LIMIT 1
                ) r""",
            ids=list(ids),
        )
        self._rows.update((row["id"], Row(**row)) for row in rows)

    def get(self, id: str) -> Row | None:
        """A loaded record, as this transaction has left it."""
        return self._rows.get(id)

    def put(self, row: Row) -> None:
        """Add or replace a record."""
        self._rows[row.id] = self._unsaved[row.id] = row

    def withdraw(self, row: Row) -> None:
        """Empty a record, and keep its id."""
        self.put(Row(row.id, row.type, None, row.author))

    def withdraw_where(self, condition: str, **values: object) -> None:
        """Empty every record that meets a condition."""
        self.flush()
        for row in self.run(
            f"""SELECT id, type, author FROM {self.schema}.records
                WHERE space = %(space)s AND body IS NOT NULL AND {condition}""",
            **values,
        ):
            self.withdraw(Row(body=None, **row))

    def drop(self, id: str) -> None:
        """Remove a record without a withdrawal, because it has moved to another space."""
        del self._rows[id]
        self._unsaved.pop(id, None)
        self.run(f"DELETE FROM {self.schema}.records WHERE space = %(space)s AND id = %(id)s", id=id)

    def flush(self) -> None:
        """Write what has gathered, in one statement. The space must be locked."""
        if not self._unsaved:
            return
        rows = [_columns(row, position) for position, row in enumerate(self._unsaved.values(), self._head + 1)]
        self._head += len(rows)
        self._unsaved.clear()
        self.run(
            f"""WITH moved AS (UPDATE {self.schema}.spaces SET head = %(head)s WHERE id = %(space)s)
                INSERT INTO {self.schema}.records (space, id, position, type, author, body, folded, terms, applied)
                SELECT %(space)s, id, position, type, author, body, folded, terms, applied
                FROM jsonb_populate_recordset(NULL::{self.schema}.records, %(rows)s)
                ON CONFLICT (space, id) DO UPDATE SET position = excluded.position, body = excluded.body,
                    folded = excluded.folded, terms = excluded.terms, applied = excluded.applied""",
            head=self._head,
            rows=Jsonb(rows),
        )


def both(tx: Transaction, caller: Caller) -> dict[str, Space]:
    """The spaces that a caller can read, by the kind of memory in each."""
    return {PERSONAL: Space(tx, caller, "personal"), SHARED: Space(tx, caller, "team")}


def _columns(row: Row, position: int) -> dict[str, object]:
    # Case is folded here because PostgreSQL's own folding depends on the database's locale.
    memory = row.body if row.type == "memory" else None
    folded = f"{memory['text']}\n{memory.get('about', '')}".casefold() if memory else None
    searched = {"folded": folded, "terms": indexed_terms(memory) if memory else None}
    return vars(row) | searched | {"position": position, "author": row.author and str(row.author)}
