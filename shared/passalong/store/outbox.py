"""What a server has yet to acknowledge. It holds ids and no text, so forgetting leaves no copy here.

A record has one item at most: a later change takes the place of an earlier one, under a new `nonce`.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from passalong.core.memory import DELIVERED, QUEUED, REJECTED
from passalong.store.database import Store

PUT_MEMORY, PUT_EXCERPT, FORGET, FORGET_WORDS = "put_memory", "put_excerpt", "forget", "forget_words"
MAKE_PRIVATE, ERASE_HISTORY = "make_private", "erase_history"
# Teammates' memories are filed under their team, whose name starts like this. Nothing is sent for them.
TEAM = "team-"
_ADD = """INSERT OR REPLACE INTO outbox (account, op, record, agent, chat, at, nonce)
          VALUES (?, ?, ?, ?, ?, ?, lower(hex(randomblob(12))))"""


@dataclass(frozen=True)
class Item:
    """`nonce` stays the same for each retry. `reason` and `detail` are set once it is rejected."""

    account: str
    op: str
    record: str
    nonce: str
    agent: str
    chat: str
    at: str
    reason: str
    detail: str


def delivers(account: str) -> bool:
    """Whether changes to the records filed under this name go to a server."""
    return bool(account) and not account.startswith(TEAM)


def add(store: Store, account: str, op: str, records: Iterable[str]) -> None:
    """Queue an operation on some records, within the transaction that changes them."""
    if delivers(account):
        store.run_many(_ADD, [(account, op, record, "", "", "") for record in records])


def add_erasure(store: Store, account: str, op: str, at: str, agent: str = "", chat: str = "") -> None:
    """Queue the erasure of a chat or of all history, which also covers what this machine never had."""
    if delivers(account):
        store.run(_ADD, account, op, f"{op} {agent} {chat}".strip(), agent, chat, at)


def withdraw(store: Store, table: str, record: str, op: str = FORGET) -> bool:
    """Queue a record's erasure for its account, and for those that it left at a logout. False if no server has it."""
    names = store.value(f"SELECT account || ' ' || former_accounts FROM {table} WHERE id = ?", record) or ""
    holders = set(filter(delivers, names.split()))
    for account in holders:
        add(store, account, op, [record])
    return bool(holders)


def date_forgetting(store: Store, record: str, at: str) -> None:
    """Add to a record's queued `FORGET_WORDS` the time up to which its repeats go with it."""
    store.update("outbox", "record = ? AND op = ?", record, FORGET_WORDS, at=at)


def accounts_awaiting_erasure(store: Store) -> set[str]:
    """The accounts whose servers have yet to hear of an erasure."""
    return set(store.column("SELECT DISTINCT account FROM outbox WHERE reason = '' AND op NOT LIKE 'put%'"))


def waiting(store: Store, limit: int) -> list[Item]:
    """The account's oldest items that have no receipt yet."""
    return _select(store, "reason = '' ORDER BY key LIMIT ?", limit)


def rejected(store: Store) -> list[Item]:
    """The account's items that were refused for good."""
    return _select(store, "reason != '' ORDER BY key")


def find(store: Store, record: str) -> Item | None:
    """The account's item for a record."""
    return next(iter(_select(store, "record = ?", record)), None)


def count_waiting(store: Store) -> int:
    """How many of the account's items have no receipt yet."""
    return int(store.value("SELECT count(*) FROM outbox WHERE account = ? AND reason = ''", store.account))


def count_for_other_accounts(store: Store) -> int:
    """How many items wait for an account other than the one in use."""
    return int(store.value("SELECT count(*) FROM outbox WHERE account != ? AND reason = ''", store.account))


def settle(store: Store, item: Item, reason: str = "", detail: str = "") -> None:
    """Store a receipt, unless the record has changed again since this item was read."""
    where, values = "account = ? AND record = ? AND nonce = ?", (item.account, item.record, item.nonce)
    if not store.value(f"SELECT 1 FROM outbox WHERE {where}", *values):
        return
    if reason:
        store.update("outbox", where, *values, reason=reason, detail=detail)
    else:
        store.run(f"DELETE FROM outbox WHERE {where}", *values)
    if item.op == PUT_MEMORY:
        store.update("memories", "id = ?", item.record, state=REJECTED if reason else DELIVERED)


def remove(store: Store, account: str, record: str) -> None:
    """Drop an item that no longer needs sending."""
    store.run("DELETE FROM outbox WHERE account = ? AND record = ?", account, record)


def queue_memory(store: Store, memory: str) -> None:
    """Queue a memory as it now is, for the account that it is filed under. A hidden one waits until it is shown."""
    account = store.value("SELECT account FROM memories WHERE id = ? AND NOT hidden", memory) or ""
    if delivers(account):
        store.update("memories", "id = ?", memory, state=QUEUED)
        add(store, account, PUT_MEMORY, [memory])


def queue_described_or_placed(store: Store) -> None:
    """Queue again the account's delivered memories that have a description, a folder or a bond to a branch."""
    sql = "SELECT id FROM memories WHERE account = ? AND state = ? AND (about || folder != '' OR branch_only)"
    for memory in store.column(sql, store.account, DELIVERED):
        queue_memory(store, memory)


def _select(store: Store, where: str, *values: object) -> list[Item]:
    sql = f"SELECT {', '.join(Item.__match_args__)} FROM outbox WHERE account = ? AND {where}"
    return [Item(*row) for row in store.rows(sql, store.account, *values)]
