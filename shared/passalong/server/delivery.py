"""Takes operations in: checks and filters each on its own, then commits them together."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from passalong.core.wire import MEMORY_BYTES, Operation, PutExcerpt, PutMemory, Receipt
from passalong.server.database import Database
from passalong.server.refusal import Refusal, invalid
from passalong.server.tokens import Caller
from passalong.server.writer import Writer
from passalong.text.clean import clean, clean_about

OPERATION: TypeAdapter[Operation] = TypeAdapter(Annotated[Operation, Field(discriminator="op")])
FILTERED = {"text": clean, "proof": clean, "project": clean, "about": clean_about}


def deliver(db: Database, caller: Caller, items: Sequence[object]) -> list[Receipt]:
    """A receipt for each item, returned only once the batch is committed."""
    receipts = [Receipt(status="delivered")] * len(items)
    operations = {}
    for index, item in enumerate(items):  # Before the transaction, so that no lock waits on the filter.
        try:
            operations[index] = admit(item)
        except Refusal as refusal:
            receipts[index] = refusal.receipt()
    with db.transaction() as tx:
        writer = Writer(tx, caller, list(operations.values()))
        for index, operation in operations.items():
            try:
                writer.apply(operation)
            except Refusal as refusal:
                receipts[index] = refusal.receipt()
        writer.save()
    return receipts


def admit(item: object) -> Operation:
    """A well-formed operation whose text has passed the secret filter."""
    try:
        operation = OPERATION.validate_python(item)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    if not isinstance(operation, PutMemory | PutExcerpt):
        return operation
    if isinstance(operation, PutMemory) and len(operation.memory.model_dump_json().encode()) > MEMORY_BYTES:
        raise Refusal("too_large", f"A memory with its proof and files may hold {MEMORY_BYTES:,} bytes.")
    name = "memory" if isinstance(operation, PutMemory) else "excerpt"
    fields = getattr(operation, name).model_dump(exclude_unset=True)
    fields |= {field: cleaned(fields[field]) for field, cleaned in FILTERED.items() if fields.get(field)}
    if not fields["text"].strip():
        raise Refusal("invalid", "There is no text to keep: it is blank, or all of it is marked private.")
    try:
        return OPERATION.validate_python(dict(operation) | {name: fields})
    except ValidationError:
        raise Refusal("invalid", "With its secrets redacted this is over the size limit. Shorten it.") from None
