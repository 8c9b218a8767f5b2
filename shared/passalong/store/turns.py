"""The turns and steps tables. Only `memory/chats/turn_life.py` changes them."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from passalong.core.turn import Step
from passalong.store.database import Store

OPEN, HELD, ENDED, DONE = "open", "held", "ended", "done"
GIVEN, PENDING, HIDDEN, REFUSED = "given", "pending", "hidden", "refused"
# What a notice says of a memory.
SAVED, LISTED, WITHDRAWN, RESTORED = "saved", "listed", "withdrawn", "restored"
# The mark of a prompt that held a secret or private text. It matches any prompt of the transcript.
UNMARKED = -1
# Lets SQLite use the index of unfinished turns.
_UNFINISHED = "state != 'done'"


@dataclass(frozen=True)
class StoredTurn:
    """One prompt with what followed it. `memory/chats/turn_life.py` explains `state` and `consent`."""

    key: int
    chat: int
    id: str
    # A checksum of the typed prompt, `UNMARKED`, or 0 where nobody typed one or no hook saw it.
    mark: int
    at: str
    state: str
    consent: str
    project: str
    folder: str
    # The chat's working folder within `folder`, which is the project's top.
    subfolder: str
    branch: str
    commit: str
    account: str
    prompt: str
    reply: str
    asks_to_share: int
    speaks_of_remembering: int
    # No person was there: a program sent the prompt.
    headless: int
    imported: int
    # The agent's words may not be kept.
    veiled: int
    # It ended in an error or an interruption, so it has no reply.
    cut_off: int
    # When its end was reported, if its reply or its exit codes have yet to come from the transcript.
    rows_due: str
    # What has been done with it.
    in_transcript: int
    judged: int
    in_history: int
    reminded: int
    saves: int
    # "new:old" for each note of this turn that was meant to replace a memory.
    replacing: str
    # "how:id" for each memory that a notice of this turn named.
    told: str
    # What stays for a day after its text is erased: checksums of the prompt's and the reply's clauses, by which a
    # later note is recognised as a quotation, and the reply itself if it asked the user something.
    prompt_prints: str
    reply_prints: str
    question: str

    @property
    def may_keep(self) -> bool:
        return self.consent in (GIVEN, HIDDEN)

    def told_of(self, how: str) -> list[str]:
        """The ids of the memories that this turn's notices called saved, listed, withdrawn or restored."""
        return [one.partition(":")[2] for one in dict.fromkeys(self.told.split()) if one.startswith(how)]


_COLUMNS = ", ".join(f'"{name}"' for name in StoredTurn.__match_args__)


def get(store: Store, key: int) -> StoredTurn | None:
    """A turn by its key."""
    return _last(store, "key = ?", key)


def latest(store: Store, chat: int) -> StoredTurn | None:
    """A chat's newest turn."""
    return _last(store, "chat = ?", chat)


def typed_before(store: Store, chat: int, key: int) -> StoredTurn | None:
    """A chat's newest turn before this key that a person opened."""
    return _last(store, "chat = ? AND +mark != 0 AND key < ?", chat, key)


def typed_at(store: Store, chat: int, at: str) -> StoredTurn | None:
    """The turn that a chat's prompt opened at this time."""
    return _last(store, "chat = ? AND at = ?", chat, at)


def previous(store: Store, turn: StoredTurn) -> StoredTurn | None:
    """The turn before this one."""
    return _last(store, "chat = ? AND key < ?", turn.chat, turn.key)


def with_id(store: Store, chat: int, turn: str) -> list[StoredTurn]:
    """A chat's turns that have the client's id, oldest first."""
    return _select(store, "id = ? AND chat = ?", turn, chat) if turn else []


def with_mark(store: Store, chat: int, mark: int) -> list[StoredTurn]:
    """A chat's turns whose prompt may be the one with this mark, oldest first."""
    return _select(store, "mark IN (?, ?, 0) AND chat = ?", mark, UNMARKED, chat)


def first_with_mark(store: Store, agent: str, mark: int) -> dict[int, str]:
    """When each of a client's chats first had a prompt with this mark, by the chat's key."""
    sql = "SELECT chat, min(at) FROM turns JOIN chats ON chats.key = chat WHERE mark = ? AND agent = ? GROUP BY chat"
    return dict(map(tuple, store.rows(sql, mark, agent)))


def typed_between(store: Store, chat: int, after: str, until: str) -> list[StoredTurn]:
    """A chat's turns that a person opened between two times."""
    return _select(store, "chat = ? AND +mark != 0 AND +at > ? AND +at <= ?", chat, after, until)


def elsewhere(store: Store, turn: str, besides: int = 0) -> StoredTurn | None:
    """The turn with this id in any other chat."""
    return _last(store, "id = ? AND chat != ?", turn, besides)


def of_chat(store: Store, chat: int) -> list[StoredTurn]:
    """A chat's turns, oldest first."""
    return _select(store, "chat = ?", chat)


def unfinished(store: Store, chat: int | None = None) -> list[StoredTurn]:
    """The turns that still hold text, of one chat or of all."""
    return _select(store, _UNFINISHED) if chat is None else _select(store, f"{_UNFINISHED} AND chat = ?", chat)


def asking(store: Store) -> list[StoredTurn]:
    """The turns that still hold a question for the user."""
    return _select(store, "prompt_prints || reply_prints || question != '' AND question != ''")


def in_state(store: Store, state: str, limit: int = -1, imported: bool | None = None) -> list[StoredTurn]:
    """The oldest open, held or ended turns. `imported` picks an import's or the others."""
    return _select(
        store, f"{_UNFINISHED} AND state = ? AND imported = coalesce(?, imported)", state, imported, limit=limit
    )


def quotable(store: Store, chat: int, before: int) -> list[StoredTurn]:
    """A chat's earlier turns that still have their text or its checksums."""
    return _select(store, "chat = ? AND key < ? AND (prompt_prints != '' OR prompt != '')", chat, before)


def ended_count(store: Store) -> int:
    """How many turns wait to be judged."""
    return int(store.value(f"SELECT count(*) FROM turns WHERE {_UNFINISHED} AND state != 'open'"))


def reminders_and_saves(store: Store, agent: str) -> tuple[int, int]:
    """How many of a client's turns came with a reminder, and how many notes its model has saved."""
    sql = "SELECT total(reminded), total(saves) FROM turns WHERE chat IN (SELECT key FROM chats WHERE agent = ?)"
    reminded, saves = store.rows(sql, agent)[0]
    return int(reminded), int(saves)


def add(store: Store, **fields: Any) -> StoredTurn:
    """Record a new turn. Whichever process judges it, what it holds is for the account in use now."""
    return _select(store, "key = ?", store.insert("turns", **fields, account=store.account))[0]


def change(store: Store, turn: StoredTurn, **fields: Any) -> StoredTurn:
    """Change a turn and return it as it now is."""
    store.update("turns", "key = ?", turn.key, **fields)
    return replace(turn, **fields)


def add_told(store: Store, turn: StoredTurn, told: str) -> None:
    """Append to a turn's `told`."""
    store.run("UPDATE turns SET told = told || ' ' || ? WHERE key = ?", told, turn.key)


def drop_replies(store: Store, chat: int, before: int) -> None:
    """Erase what a chat's earlier turns still hold of their replies."""
    where = "chat = ? AND key < ? AND (reply_prints != '' OR question != '')"
    store.update("turns", where, chat, before, reply_prints="", question="")


def drop_leftovers(store: Store, older_than: str) -> None:
    """Erase the checksums and questions of old turns."""
    where = "prompt_prints || reply_prints || question != '' AND at < ?"
    store.update("turns", where, older_than, prompt_prints="", reply_prints="", question="")


def steps(store: Store, turn: StoredTurn) -> tuple[Step, ...]:
    """A turn's steps in order."""
    rows = store.rows("SELECT kind, subject, exit, output, id FROM steps WHERE turn = ? ORDER BY key", turn.key)
    return tuple(Step(*row) for row in rows)


def add_step(store: Store, turn: StoredTurn, step: Step) -> None:
    """Append a step, unless a second copy of the hook already has."""
    if not (step.id and store.value("SELECT 1 FROM steps WHERE turn = ? AND id = ?", turn.key, step.id)):
        store.insert("steps", turn=turn.key, **asdict(step))


def set_steps(store: Store, turn: StoredTurn, new: Iterable[Step]) -> None:
    """Replace a turn's steps."""
    store.run("DELETE FROM steps WHERE turn = ?", turn.key)
    for step in new:
        store.insert("steps", turn=turn.key, **asdict(step))


def _select(store: Store, where: str, *values: object, limit: int = -1) -> list[StoredTurn]:
    rows = store.rows(f"SELECT {_COLUMNS} FROM turns WHERE {where} ORDER BY +key LIMIT ?", *values, limit)
    return [StoredTurn(*row) for row in rows]


def _last(store: Store, where: str, *values: object) -> StoredTurn | None:
    rows = store.rows(f"SELECT {_COLUMNS} FROM turns WHERE {where} ORDER BY key DESC LIMIT 1", *values)
    return StoredTurn(*rows[0]) if rows else None
