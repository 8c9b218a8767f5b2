"""Turns. One holds redacted text only until it is judged; after that it is a marker against repeats."""

from __future__ import annotations

from passalong.core.record import Record
from passalong.core.turn import Step
from passalong.store.database import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

OPEN, ENDED, DONE = "open", "ended", "done"
WAITING = "state != 'done'"
# The value of `imported` until the import has read the turn's whole file.
HELD = 2


class StoredTurn(Record):
    """`mark` is a checksum of the typed prompt, or 0 where nobody typed one or no hook saw it.

    Nothing may ever be taken from a turn whose `keep` is false. A `veiled` turn was cut short or is in a veiled
    chat, so the agent's words are not kept. A turn that `awaits_parent` opened a fork whose parent was
    not yet known: its `keep` is false as a precaution, which the worker lifts if the parent forbids nothing.
    `rows_due` is when its end was reported, if its reply or its exit codes have to come from the transcript.
    """

    key: int
    chat: int
    id: str
    mark: int
    at: str
    state: str
    keep: int
    project: str
    folder: str
    branch: str
    commit: str
    prompt: str
    reply: str
    veiled: int
    asks_to_share: int
    hidden: int
    imported: int
    in_transcript: int
    judged: int
    in_history: int
    account: str
    awaits_parent: int
    rows_due: str


def select(store: Store, where: str, *values: object, limit: int = -1) -> list[StoredTurn]:
    """The turns that match, oldest first."""
    rows = store.rows(f"SELECT * FROM turns WHERE {where} ORDER BY +key LIMIT ?", *values, limit)
    return [StoredTurn(*row) for row in rows]


def last(store: Store, where: str, *values: object) -> StoredTurn | None:
    """The newest turn that matches."""
    rows = store.rows(f"SELECT * FROM turns WHERE {where} ORDER BY key DESC LIMIT 1", *values)
    return StoredTurn(*rows[0]) if rows else None


def add(store: Store, **fields: object) -> StoredTurn:
    """Record a new turn. Whichever process judges it, what it holds is for the account in use now."""
    return select(store, "key = ?", store.insert("turns", **fields, account=store.account))[0]


def change(store: Store, turn: StoredTurn, **fields: object) -> StoredTurn:
    """Change a turn and return it as it now is."""
    store.update("turns", "key = ?", turn.key, **fields)
    return turn.replace(**fields)


def end_open(store: Store, where: str, *values: object) -> None:
    """End turns whose own end never came."""
    store.update("turns", f"{WAITING} AND state = 'open' AND {where}", *values, state=ENDED)


def ended_count(store: Store) -> int:
    """How many turns wait to be judged."""
    return int(store.value(f"SELECT count(*) FROM turns WHERE {WAITING} AND state = 'ended'"))


def steps(store: Store, turn: StoredTurn) -> tuple[Step, ...]:
    """A turn's steps in order."""
    rows = store.rows("SELECT kind, subject, exit, output, id FROM steps WHERE turn = ? ORDER BY key", turn.key)
    return tuple(Step(*row) for row in rows)


def add_step(store: Store, turn: StoredTurn, step: Step) -> None:
    """Append a step, unless a second copy of the hook already has."""
    if not (step.id and store.value("SELECT 1 FROM steps WHERE turn = ? AND id = ?", turn.key, step.id)):
        store.insert("steps", turn=turn.key, **step.as_dict())


def set_steps(store: Store, turn: StoredTurn, new: Iterable[Step]) -> None:
    """Replace a turn's steps."""
    store.run("DELETE FROM steps WHERE turn = ?", turn.key)
    for step in new:
        store.insert("steps", turn=turn.key, **step.as_dict())


def erase_text(store: Store, turn: StoredTurn, **fields: object) -> None:
    """Erase a turn's words and leave its marker."""
    set_steps(store, turn, ())
    change(store, turn, prompt="", reply="", **fields)
