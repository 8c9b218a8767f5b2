"""The two routes that keep a machine's store in step: one out, one in."""

from fastapi import APIRouter

from passalong.core import wire
from passalong.server.delivery import deliver
from passalong.server.exchange import exchange
from passalong.server.routes.access import Db, MayWrite, SignedIn

router = APIRouter(prefix="/v1", tags=["sync"])


@router.post("/operations")
def deliver_operations(db: Db, caller: MayWrite, body: wire.Batch) -> wire.Receipts:
    """Apply a batch in order, with a receipt for each operation. Sending it again is safe."""
    return wire.Receipts(receipts=deliver(db, caller, body.operations))


@router.post("/exchange")
def exchange_changes(db: Db, caller: SignedIn, body: wire.ExchangeRequest) -> wire.Exchange:
    """Check access, and fetch the changes and withdrawals since a cursor."""
    with db.transaction() as tx:
        return exchange(tx, caller, body)
