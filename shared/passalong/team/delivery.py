"""Sending the outbox. Records are read as they are now, and an item leaves only when its receipt is stored."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from passalong.core import lock, optional, trace, wire
from passalong.core.errors import ServerFailure
from passalong.core.settings import Settings
from passalong.memory.transfer import pulling, switches
from passalong.store import history, memories, outbox
from passalong.store.database import Store, has_store
from passalong.store.outbox import Item
from passalong.team.api import plain_detail
from passalong.team.connection import Connection
from passalong.team.report import DELIVERY
from passalong.text.secrets.catalogue import for_sending, scan_for

# Under what a proxy lets through unless it is told otherwise.
_BATCH_BYTES = 900_000
_LOCK_SECONDS = 600


def is_due(store: Store) -> bool:
    """Whether anything waits for the store's account."""
    return bool(outbox.waiting(store, 1) or switches.untold(store))


def deliver(store: Store, connection: Connection) -> None:
    """Send all that waits for the connection's account, or raise the cause and leave a trace of it."""
    try:
        _send_all(store, connection)
    except Exception as error:
        if has_store(store.home):
            trace.note_failure(store.home, DELIVERY, trace.describe(error))
        raise
    trace.clear_failure(store.home, DELIVERY)


def _send_all(store: Store, connection: Connection) -> None:
    with connection.acting(store):
        if switches.untold(store):
            with _alone(store):
                _send_switches(store, connection)
        while first := outbox.waiting(store, wire.BATCH_LIMIT):
            with _alone(store):
                has_text = any(item.op in (outbox.PUT_MEMORY, outbox.PUT_EXCERPT) for item in first)
                if has_text and optional.SECOND_SCAN.is_installed:
                    scan_for(store.home)  # Slow at first, and the user may forget a record meanwhile.
                _send_batch(store, connection)


def _alone(store: Store) -> AbstractContextManager[object]:
    """Two processes sending at once could land a change before the one that it replaces."""
    busy = "Another passalong process is still delivering. Try again in a moment."
    return lock.holding(store.home, "delivery", _LOCK_SECONDS, busy)


def _send_switches(store: Store, connection: Connection) -> None:
    """What a read-only token or an older server cannot take holds up nothing, and is offered again next time."""
    store.settings = Settings.load(store.home)  # The user may have switched again while another process was sending.
    waiting = [wire.SwitchProject(project=project, off=off) for project, off in switches.untold(store).items()]
    batch = waiting[: wire.BATCH_LIMIT]
    try:
        receipts = _receipts(connection, batch)
    except ServerFailure as failure:
        if failure.reason == "read_only":
            return
        raise
    taken = (one for one, receipt in zip(batch, receipts, strict=True) if receipt.status == "delivered")
    switches.note_on_server(store, {one.project: one.off for one in taken})


def _receipts(connection: Connection, batch: Sequence[wire.Operation]) -> list[wire.Receipt]:
    answered = connection.api.ask("POST", "/v1/operations", wire.Receipts, wire.Batch(operations=list(batch))).receipts
    if len(answered) != len(batch):
        raise ServerFailure(f"{connection.api.url} did not give a receipt for each item. Ask its operator.")
    return answered


def _send_batch(store: Store, connection: Connection) -> None:
    batch: dict[Item, wire.Operation] = {}
    receipts: dict[Item, wire.Receipt] = {}
    size = 0
    for item in outbox.waiting(store, wire.BATCH_LIMIT):
        try:
            operation = _operation(store, item)
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            receipts[item] = wire.Receipt(status="rejected", reason="invalid", detail=f"{faults}.")
            continue
        if operation is None:
            receipts[item] = wire.Receipt(status="rejected", reason="not_found", detail="It is no longer here.")
            continue
        size += len(operation.model_dump_json().encode())
        if batch and size > _BATCH_BYTES:
            break
        batch[item] = operation
    if batch:
        receipts.update(zip(batch, _receipts(connection, list(batch.values())), strict=True))
    with store.transaction():
        for item, receipt in receipts.items():
            reason = "" if receipt.status == "delivered" else receipt.reason or "invalid"
            pulling.take_receipt(store, item, reason, plain_detail(receipt.detail))


def _operation(store: Store, item: Item) -> wire.Operation | None:
    match item.op:
        case outbox.PUT_MEMORY:
            if memory := memories.to_send(store, item.record):
                # Elsewhere, a tie to a memory that never left this machine would hide this one.
                untied: dict[str, Any] = dict.fromkeys(pulling.local_ties(store, memory), "")
                memory = replace(memory, **untied)
                return wire.PutMemory(key=item.nonce, memory=wire.WireMemory.of(for_sending(store.home, memory)))
        case outbox.PUT_EXCERPT:
            if excerpt := history.to_send(store, item.record):
                scanned = for_sending(store.home, excerpt)
                return wire.PutExcerpt(key=item.nonce, excerpt=wire.WireExcerpt.of(scanned))
        case outbox.FORGET | outbox.FORGET_WORDS:
            return wire.Forget(id=item.record, words=item.op == outbox.FORGET_WORDS, at=item.at or None)
        case outbox.MAKE_PRIVATE:
            return wire.MakePrivate(agent=item.agent, chat=item.chat, at=item.at)
        case outbox.ERASE_HISTORY:
            return wire.EraseHistory(at=item.at)
    return None
