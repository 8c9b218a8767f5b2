"""Changes that the server works out itself, for callers that have no local store."""

from dataclasses import replace

from passalong.core import clock, wire
from passalong.core.memory import Memory, new_id
from passalong.server import reading
from passalong.server.database import Transaction
from passalong.server.delivery import admit
from passalong.server.tokens import Caller
from passalong.server.writer import Writer, apply_to_known


def store(tx: Transaction, caller: Caller, memories: list[Memory]) -> None:
    """Store new or changed memories, through the same filter and rules as a machine's."""
    _apply(tx, caller, [admit({"op": "put_memory", "key": new_id(), "memory": vars(memory)}) for memory in memories])


def forget(tx: Transaction, caller: Caller, id: str) -> list[Memory]:
    """Erase a memory with its words and the caller's repeats of it. Returns those that are current again."""
    is_repeat = Writer(tx, caller, [wire.Forget(id=id)]).memory(id).repeats
    at = None if is_repeat else clock.now()
    memory = apply_to_known(tx, caller, wire.Forget(id=id, words=True, at=at))
    tied = reading.own_tied_to(tx, caller, memory)
    _apply(tx, caller, [wire.Forget(id=other.id, words=True, at=at) for other in tied if other.repeats == id])
    older = [replace(other.record(), replaced_by=memory.replaced_by) for other in tied if other.repeats != id]
    store(tx, caller, older)
    return [] if memory.replaced_by else older


def _apply(tx: Transaction, caller: Caller, operations: list[wire.Operation]) -> None:
    writer = Writer(tx, caller, operations)
    for operation in operations:
        writer.apply(operation)
    writer.save()
