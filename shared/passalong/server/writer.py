"""What each operation does to the caller's personal space and to the team's.

Ids are looked up in those two spaces only, the personal one first. Someone else's personal id therefore
behaves exactly like one that was never used.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, assert_never

from passalong.core import clock
from passalong.core.memory import DICTATED, PERSONAL, SHARED
from passalong.core.wire import (
    LATER_FIELDS,
    EraseHistory,
    Forget,
    MakePrivate,
    Operation,
    Promote,
    PutExcerpt,
    PutMemory,
    SwitchProject,
    WireExcerpt,
    WireMemory,
)
from passalong.memory.saving import digests, forgetting
from passalong.server import forgotten, switches
from passalong.server.database import Transaction
from passalong.server.refusal import Refusal
from passalong.server.space import Row, Space
from passalong.server.tokens import Caller
from passalong.text.secrets import REDACTED

KEYS_KEPT = 32
CLOCK_SLACK = 24 * 3600

# Erasures are records too, so that they travel in the log. No client's id can hold a colon.
HISTORY_ID = "erasure:history"


class Writer:
    """Applies the operations that it was made for. A refused one has changed nothing."""

    def __init__(self, tx: Transaction, caller: Caller, operations: Sequence[Operation]) -> None:
        self._caller = caller
        self._forgotten: list[dict[str, Any]] = []
        self._personal, self._team = Space(tx, caller, "personal"), Space(tx, caller, "team")
        ids = {id for operation in operations for id in _ids_needed(operation)}
        self._personal.lock()
        self._personal.load(ids)
        if not all(map(_is_personal, operations)):
            self._team.lock()
        self._team.load(ids)

    def apply(self, operation: Operation) -> None:
        """Carry out one operation, or raise `Refusal`."""
        match operation:
            case PutMemory():
                self._put_memory(operation.key, operation.memory)
            case PutExcerpt():
                self._put_excerpt(operation.key, operation.excerpt)
            case Forget():
                self._forget(operation)
            case Promote():
                self._promote(operation.id)
            case MakePrivate():
                self._make_private(operation)
            case EraseHistory():
                self._personal.withdraw_where("type = 'excerpt' AND created <= %(at)s", at=operation.at)
                self._note_erasure(HISTORY_ID, operation)
            case SwitchProject():
                switches.switch(self._personal, operation.project, operation.off)
            case _:
                assert_never(operation)

    def save(self) -> None:
        """Write the changes; the transaction's commit makes them last."""
        self._personal.flush()
        self._team.flush()
        forgotten.add(self._personal, self._forgotten)

    def memory(self, id: str) -> WireMemory:
        """A memory that the caller can see, or a refusal."""
        space, row = self._find(id)
        if not row or not row.body or row.type != "memory":
            raise Refusal("not_found", "You have no memory with that id. List them with GET /v1/memories.")
        return space.memory(row.body)

    def require_unused(self, id: str, key: str) -> None:
        """Refuse an id that is taken, unless by the put with this key."""
        _, row = self._own(id, "memory")
        if row and key not in row.applied:
            raise Refusal("conflict", "You have another memory with that id. Choose a new id, or send none.")

    def _find(self, id: str) -> tuple[Space, Row | None]:
        space = self._team if self._team.get(id) and not self._personal.get(id) else self._personal
        return space, space.get(id)

    def _own(self, id: str, type: str) -> tuple[Space, Row | None]:
        space, row = self._find(id)
        if row and not row.body:
            raise Refusal("forgotten", "That id was forgotten. To keep the text, save it as a new memory.")
        if row and space is self._team and row.author != self._caller.member:
            raise Refusal("not_author", "Only its author can change a shared memory. Save one of your own.")
        if row and row.type != type:
            raise Refusal("conflict", "A memory and a piece of history cannot have the same id.")
        return space, row

    def _put_memory(self, key: str, memory: WireMemory) -> None:
        space, old = self._own(memory.id, "memory")
        if old and key in old.applied:
            return
        if memory.via != DICTATED:
            self._require_not_private(memory)
        body, applied = memory.model_dump(mode="json"), _applied(old, key)
        if old and old.body:
            body |= _left_unsaid(old.body, memory)
        if memory.kind == SHARED:
            self._share(Row(memory.id, "memory", body, applied=applied))
        elif space is self._team:
            # Applying it would publish words that were written as personal.
            raise Refusal("already_shared", "That memory has been shared since. Edit the shared memory.")
        else:
            self._personal.put(Row(memory.id, "memory", body | {"author": ""}, applied=applied))
        if old and old.body and _edits_words_out(old.body["text"], memory.text):
            self._bar_words(old)

    def _put_excerpt(self, key: str, excerpt: WireExcerpt) -> None:
        _, old = self._own(excerpt.id, "excerpt")
        if old and key in old.applied:
            return
        self._require_not_private(excerpt)
        if excerpt.created <= self._erased_until(HISTORY_ID):
            raise Refusal("history_erased", "Your history was erased after this was written. Drop it.")
        self._personal.put(Row(excerpt.id, "excerpt", excerpt.model_dump(), applied=_applied(old, key)))

    def _forget(self, forget: Forget) -> None:
        space, row = self._find(forget.id)
        foreign = row and row.body and space is self._team and row.author != self._caller.member
        if foreign and not self._caller.is_admin:
            raise Refusal("not_author", "Only its author or an admin can forget a shared memory.")
        if forget.words:  # Before the withdrawal, while the caller's other machines still have the words.
            at = forget.at and min(forget.at, clock.now(CLOCK_SLACK))
            self._personal.put(Row(f"erasure:words:{forget.id}", "erasure", forget.model_dump() | {"at": at}))
            self._bar_words(row)
        if row is None:  # Its put may still be on the way.
            space.put(Row(forget.id, "memory", None))
        elif row.body:
            space.withdraw(row)

    def _bar_words(self, row: Row | None) -> None:
        if row and row.body and row.type == "memory":
            self._forgotten.append(digests.of(row.body["text"], row.body["project"]))

    def _promote(self, id: str) -> None:
        space, row = self._own(id, "memory")
        if row is None:
            raise Refusal("not_found", "The server has no memory of yours with that id. Deliver it first.")
        if space is self._personal:  # As a repeat, it would hide behind a memory that the team does not have.
            self._share(replace(row, body={**(row.body or {}), "repeats": ""}))

    def _share(self, row: Row) -> None:
        taken = self._team.get(row.id)
        if taken and (taken.author != self._caller.member or not taken.body):
            raise Refusal("conflict", "The team has used that id already. Save the text as a new memory.")
        if self._personal.get(row.id):
            self._personal.drop(row.id)
        body: dict[str, Any] = {**(row.body or {}), "kind": SHARED, "author": self._caller.identity.email}
        self._team.put(Row(row.id, "memory", body, self._caller.member, row.applied))

    def _make_private(self, erasure: MakePrivate) -> None:
        condition = """chat = %(chat)s AND body ->> 'agent' = %(agent)s AND created <= %(at)s
                       AND body ->> 'via' IS DISTINCT FROM %(dictated)s"""
        values = erasure.model_dump() | {"dictated": DICTATED}
        self._personal.withdraw_where(condition, **values)
        self._team.withdraw_where(f"{condition} AND author = %(me)s", me=self._caller.member, **values)
        self._note_erasure(_chat_id(erasure), erasure)

    def _note_erasure(self, id: str, erasure: MakePrivate | EraseHistory) -> None:
        at = min(erasure.at, clock.now(CLOCK_SLACK))  # One wrong clock must not block years of records.
        if at > self._erased_until(id):
            self._personal.put(Row(id, "erasure", erasure.model_dump() | {"at": at}))

    def _erased_until(self, id: str) -> str:
        row = self._personal.get(id)
        return str(row.body["at"]) if row and row.body else ""

    def _require_not_private(self, record: WireMemory | WireExcerpt) -> None:
        if record.created <= self._erased_until(_chat_id(record)):
            raise Refusal("private_chat", "That chat was made private after this was written. Drop it.")


def apply_to_known(tx: Transaction, caller: Caller, operation: Promote | Forget) -> WireMemory:
    """Promote or forget a memory, and return its last state. Unlike in a batch, an unknown id is not found."""
    writer = Writer(tx, caller, [operation])
    before = writer.memory(operation.id)
    writer.apply(operation)
    writer.save()
    return before if isinstance(operation, Forget) else writer.memory(operation.id)


def _left_unsaid(old: dict[str, Any], new: WireMemory) -> dict[str, Any]:
    """The stored fields that an older client cannot send. A description does not outlast the words it describes."""
    kept = {*LATER_FIELDS} - new.model_fields_set - (set() if old["text"] == new.text else {"about"})
    return {name: old[name] for name in kept if name in old}


def _edits_words_out(old: str, new: str) -> bool:
    """A later redaction is no edit, and no digest may be kept of its secret."""
    return old != new and new.count(REDACTED) <= old.count(REDACTED) and forgetting.takes_words_out(old, new)


def _applied(old: Row | None, key: str) -> list[str]:
    return [*(old.applied if old else []), key][-KEYS_KEPT:]


def _chat_id(source: WireMemory | WireExcerpt | MakePrivate) -> str:
    return "erasure:" + hashlib.sha256(json.dumps([source.agent, source.chat]).encode()).hexdigest()


def _ids_needed(operation: Operation) -> list[str]:
    match operation:
        case PutMemory(memory=record) | PutExcerpt(excerpt=record):
            return [record.id, _chat_id(record), HISTORY_ID]
        case Forget() | Promote():
            return [operation.id]
        case MakePrivate():
            return [_chat_id(operation)]
        case EraseHistory():
            return [HISTORY_ID]
        case SwitchProject():
            return []


def _is_personal(operation: Operation) -> bool:
    if isinstance(operation, PutMemory):
        return operation.memory.kind == PERSONAL
    return isinstance(operation, PutExcerpt | EraseHistory | SwitchProject)
