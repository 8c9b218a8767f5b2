"""Tool calls that a hook has announced, so that the MCP server can tell which chat they come from."""

import json
from dataclasses import asdict

from passalong.core import clock
from passalong.core.events import Origin
from passalong.store.database import Store

# The user may leave an approval dialog open for long.
_LIFETIME = 3600


def add(store: Store, origin: Origin, call: str, signature: int, at: str) -> None:
    """Record a call by the client's id for it, and by a checksum of its tool and arguments."""
    store.run("DELETE FROM calls WHERE at < ?", clock.now(-_LIFETIME))
    store.insert("calls", agent=origin.agent, id=call, signature=signature, at=at, origin=json.dumps(asdict(origin)))


def find(store: Store, agent: str, call: str, signature: int) -> list[Origin]:
    """Where a call may have come from, newest first. An announcement that is found by checksum is used up."""
    where, value = ("id = ?", call) if call else ("signature = ?", signature)
    sql = f"SELECT rowid, origin FROM calls WHERE agent = ? AND {where} AND at >= ? ORDER BY rowid DESC"
    rows = store.rows(sql, agent, value, clock.now(-_LIFETIME))
    if not call and len({row["origin"] for row in rows}) == 1:
        store.run_many("DELETE FROM calls WHERE rowid = ?", [(row["rowid"],) for row in rows])
    return [Origin(**json.loads(row["origin"])) for row in rows]
