"""The history table. Every change to an excerpt passes through here."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from passalong.core import clock, words
from passalong.core.memory import Excerpt, Memory, new_id
from passalong.store import erasure, forgotten, index, outbox, set_aside
from passalong.store.database import Store, slots


def visible(store: Store) -> str:
    """The condition that every read for a user or an agent applies."""
    return f"NOT hidden AND account IN ('', '{store.account}') AND {int(store.settings.history)}"


def select(store: Store, where: str, *values: object) -> dict[int, Excerpt]:
    """The visible excerpts that match an SQL condition, by key, oldest first. For use within store/ only."""
    return select_any(store, f"{visible(store)} AND {where}", *values)


def select_any(store: Store, where: str, *values: object) -> dict[int, Excerpt]:
    """As `select`, with hidden ones too. For use within store/ only."""
    rows = store.rows(f"SELECT key, {', '.join(Excerpt.__match_args__)} FROM history WHERE {where}", *values)
    return {row[0]: Excerpt(*row[1:]) for row in sorted(rows, key=lambda row: row[0])}


def by_keys(store: Store, keys: Collection[int]) -> dict[int, Excerpt]:
    """The visible excerpts among these keys."""
    return select(store, f"key IN ({slots(keys)})", *keys)


def with_id_prefix(store: Store, prefix: str) -> list[Excerpt]:
    """The visible excerpts whose id begins with `prefix`."""
    return list(select(store, "id >= ? AND id < ?", prefix, f"{prefix}~").values())


def to_send(store: Store, excerpt: str) -> Excerpt | None:
    """An excerpt by its whole id, unless it is hidden and so must not go to a server."""
    return next(iter(select_any(store, "id = ? AND NOT hidden", excerpt).values()), None)


def source_of(store: Store, memory: Memory) -> list[Excerpt]:
    """The prompt and reply that a memory came from, where history has them."""
    found = select(store, "turn_key = (SELECT turn_key FROM memories WHERE id = ?)", memory.id)
    if not found and memory.turn:  # Records from another machine have no turn here.
        where = "chat = ? AND agent = ? AND turn = ? AND turn_key IS NULL"
        found = select(store, where, memory.chat, memory.agent, memory.turn)
    return list(found.values())


def each(store: Store, keys: Iterable[int]) -> Iterator[tuple[int, Excerpt]]:
    """The excerpts with these keys, hidden ones too, read one at a time."""
    for key in keys:
        yield from select_any(store, "key = ?", key).items()


def keys_of(store: Store, excerpt: str) -> list[int]:
    """The key of the excerpt with this id, if it is here."""
    return store.column("SELECT key FROM history WHERE id = ?", excerpt)


def keys_of_turn(store: Store, turn: int) -> list[int]:
    """The keys of a turn's prompt and reply."""
    return store.column("SELECT key FROM history WHERE turn_key = ?", turn)


def ids_until(store: Store, at: str) -> list[str]:
    """The ids of the account's excerpts up to a time."""
    return store.column("SELECT id FROM history WHERE account = ? AND created <= ?", store.account, at)


def places(store: Store, keys: Collection[int]) -> dict[int, tuple[str, str]]:
    """The chat and the time of each visible excerpt among these keys."""
    rows = store.rows(
        f"SELECT key, chat, created FROM history WHERE key IN ({slots(keys)}) AND {visible(store)}", *keys
    )
    return {key: (chat, created) for key, chat, created in rows}


def keys_between(store: Store, start: str, end: str, limit: int) -> list[int]:
    """The keys of the latest excerpts from one time to just before another."""
    sql = "SELECT key FROM history WHERE created >= ? AND created < ? ORDER BY created DESC LIMIT ?"
    return store.column(sql, start, end, limit)


def add(store: Store, excerpts: Sequence[Excerpt], **local: Any) -> None:
    """Add new excerpts and queue them. `local` sets the columns that belong to this machine."""
    insert(store, excerpts, **local, account=store.account)
    if not local.get("hidden"):
        outbox.add(store, store.account, outbox.PUT_EXCERPT, (excerpt.id for excerpt in excerpts))


def insert(store: Store, excerpts: Sequence[Excerpt], **local: Any) -> None:
    """As `add`, without telling a server."""
    indexed = [
        (store.insert("history", **asdict(excerpt), **local), excerpt.project, words.terms(excerpt.text))
        for excerpt in excerpts
    ]
    index.add(store, index.HISTORY, indexed)


def overwrite(store: Store, excerpt: Excerpt) -> bool:
    """Take the account's version of an excerpt. False if there is none here to overwrite."""
    sql = "SELECT key, turn_key, former_accounts, text, project, account FROM history WHERE id = ?"
    for key, turn, former, *here in store.rows(sql, excerpt.id):
        if here != [excerpt.text, excerpt.project, store.account]:
            _drop(store, key)
            insert(store, [excerpt], turn_key=turn, former_accounts=former, account=store.account)
        return True
    return False


def set_hidden(store: Store, hidden: bool, keys: Iterable[int]) -> None:
    """Hide excerpts, or show them again. A server withdraws an id for good, so hiding gives ours a new one."""
    for key in keys:
        for excerpt, account in store.rows(
            "SELECT id, account FROM history WHERE key = ? AND hidden != ?", key, hidden
        ):
            store.update("history", "key = ?", key, hidden=hidden)
            if not hidden:
                outbox.add(store, account, outbox.PUT_EXCERPT, [excerpt])
            elif outbox.withdraw(store, "history", excerpt):
                store.update("history", "key = ?", key, id=new_id(), former_accounts="")
                erasure.note_erased(store, excerpt)


def move(store: Store, project: str, successor: str) -> None:
    """Move a project's excerpts, and its list of forgotten statements, to another project."""
    forgotten.move(store, project, successor)
    for excerpt in select_any(store, "project = ?", project).values():
        rewrite(store, replace(excerpt, project=successor))


def rewrite(store: Store, excerpt: Excerpt) -> None:
    """Store an excerpt whose words or project changed. It keeps its key, which is its place in its chat."""
    key = store.value("SELECT key FROM history WHERE id = ?", excerpt.id)
    index.remove(store, index.HISTORY, key)
    store.update("history", "key = ?", key, text=excerpt.text, project=excerpt.project)
    index.add(store, index.HISTORY, [(key, excerpt.project, words.terms(excerpt.text))])
    account = store.value("SELECT account FROM history WHERE key = ? AND NOT hidden", key) or ""
    outbox.add(store, account, outbox.PUT_EXCERPT, [excerpt.id])


def erase(store: Store, keys: Iterable[int]) -> set[int]:
    """Delete excerpts, for good and on every machine, and return the keys of their turns."""
    turns = set()
    for key in keys:
        for excerpt, turn, created in store.rows("SELECT id, turn_key, created FROM history WHERE key = ?", key):
            outbox.withdraw(store, "history", excerpt)
            _drop(store, key)
            erasure.note_erased(store, excerpt)
            set_aside.outdate(store, created)
            turns.add(turn)
    return turns - {None}


def _drop(store: Store, key: int) -> None:
    index.remove(store, index.HISTORY, key)
    store.run("DELETE FROM history WHERE key = ?", key)


def exists(store: Store) -> bool:
    """Whether there is history to erase: here, or on a server from which this machine took it."""
    return bool(index.size(store, index.HISTORY) or store.value("SELECT 1 FROM accounts WHERE with_history"))


def erase_all(store: Store) -> None:
    """Delete all history, on every machine. Chats can be imported again once it is switched back on."""
    holders = "SELECT account || ' ' || former_accounts FROM history UNION SELECT id FROM accounts WHERE with_history"
    set_aside.outdate(store, store.value("SELECT min(created) FROM history") or clock.now())
    for account in set(" ".join(store.column(holders)).split()):
        outbox.add_erasure(store, account, outbox.ERASE_HISTORY, clock.now())
    store.run("DELETE FROM outbox WHERE op = ?", outbox.PUT_EXCERPT)
    store.update("accounts", "with_history", with_history=False)
    index.clear(store, index.HISTORY)
    store.run("DELETE FROM history")
    store.update("turns", "in_history", in_history=False)
    store.run("DELETE FROM imports")
