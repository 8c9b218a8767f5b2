"""Moving records between this machine alone and an account."""

from passalong.core.memory import DELIVERED, PERSONAL, SAVED, SHARED, Memory
from passalong.store import memories, outbox
from passalong.store.database import Store

_RECORDS = ("memories", "history")


def count_local(store: Store) -> tuple[int, int]:
    """How many memories and excerpts belong to no account."""
    count = "SELECT count(*) FROM {} WHERE account = '' AND NOT hidden"
    return store.value(count.format("memories")), store.value(count.format("history"))


def give_to_account(store: Store) -> None:
    """File all that belonged to no account under the one in use, and queue it."""
    local = "SELECT id FROM {} WHERE account = '' AND NOT hidden ORDER BY key"
    outbox.add(store, store.account, outbox.PUT_EXCERPT, store.column(local.format("history")))
    waiting = store.column(local.format("memories"))
    for table in (*_RECORDS, "turns"):
        store.update(table, "account = ''", account=store.account)
    for memory in waiting:
        outbox.queue_memory(store, memory)


def take_from_account(store: Store, server_keeps: bool) -> None:
    """Make the account's records local and personal. Each notes if a server keeps it, for a later erasure."""
    for table in _RECORDS if server_keeps else ():
        sql = f"UPDATE {table} SET former_accounts = former_accounts || ' ' || account WHERE account = ? AND NOT hidden"
        store.run(sql, store.account)
    store.update("memories", "account = ?", store.account, account="", kind=PERSONAL, state=SAVED)
    # A repeat of a memory that stayed with the team would never be shown.
    store.update("memories", "account = '' AND repeats NOT IN (SELECT id FROM memories UNION SELECT '')", repeats="")
    for table in ("history", "turns"):
        store.update(table, "account = ?", store.account, account="")
    store.run("DELETE FROM outbox WHERE account = ? AND op LIKE 'put%'", store.account)
    store.update("accounts", "id = ?", store.account, cursor="", with_history=False)


def note_left_with_team(store: Store, memory: Memory) -> None:
    """Record that the account's server keeps a memory of this one's chat, of which this machine will have no copy."""
    holders = {store.account, *accounts_holding(store, memory.agent, memory.chat)}
    store.set_meta(_left_by(memory.agent, memory.chat), " ".join(sorted(holders)))


def accounts_holding(store: Store, agent: str, chat: str) -> list[str]:
    """The accounts whose teams kept a memory of this chat when the user signed out."""
    return store.meta(_left_by(agent, chat)).split()


def _left_by(agent: str, chat: str) -> str:
    return f"left with a team by {agent} {chat}"


def delivered_shared(store: Store, limit: int) -> list[Memory]:
    """Some of this machine's copies of the team's memory."""
    where = "kind = ? AND state = ? AND account IN (?, ?) AND NOT hidden"
    return memories.select_any(store, where, SHARED, DELIVERED, store.account, store.team, limit=limit)
