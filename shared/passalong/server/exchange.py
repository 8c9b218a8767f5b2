"""What changed for one member since a cursor. It reads only the ends of two logs."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from passalong.core.wire import Exchange, ExchangeRequest
from passalong.server import cursors
from passalong.server.database import Transaction
from passalong.server.space import Space
from passalong.server.tokens import Caller

Position = Annotated[int, Field(ge=0, lt=2**63)]
CURSOR = TypeAdapter(tuple[str, Position, Position])


def exchange(tx: Transaction, caller: Caller, request: ExchangeRequest) -> Exchange:
    """One page of personal changes and one of shared changes."""
    start = (caller.identity.account, 0, 0)
    account, personal_after, team_after = cursors.unpack(request.cursor, CURSOR) if request.cursor else start
    if account != caller.identity.account:
        raise cursors.bad_cursor()
    personal, team = Space(tx, caller, "personal"), Space(tx, caller, "team")
    own = personal.changes(personal_after, request.limit)
    shared = team.changes(team_after, request.limit)

    # A teammate who reuses a personal id must not replace or erase that record on its owner's machines.
    if foreign := [row.id for row in shared.rows if row.author != caller.member]:
        personal.load(foreign)
    # By id, because a memory promoted between the two reads is in both pages.
    latest = {row.id: (personal, row) for row in own.rows}
    latest |= {row.id: (team, row) for row in shared.rows if not personal.get(row.id)}

    live = [(space, row.type, row.body) for space, row in latest.values() if row.body]
    return Exchange.model_validate(
        {
            "identity": caller.identity,
            "memories": [space.memory(body) for space, type, body in live if type == "memory"],
            "excerpts": [body for _, type, body in live if type == "excerpt"],
            "withdrawn": [row.id for _, row in latest.values() if not row.body],
            "erasures": [body for _, type, body in live if type == "erasure"],
            "cursor": cursors.pack(account, own.position, shared.position),
            "more": own.more or shared.more,
        }
    )
