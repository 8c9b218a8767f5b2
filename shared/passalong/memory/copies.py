"""What becomes of this machine's records when an account begins or ends."""

from __future__ import annotations

from passalong.core.memory import DELIVERED, PERSONAL, SAVED, SHARED
from passalong.memory import forgetting
from passalong.store import accounts, memories, outbox
from passalong.store.database import Store

# Memories deleted in one transaction, so that hooks get their turn.
_BATCH = 250


def count_local(store: Store) -> tuple[int, int]:
    """How many memories and excerpts belong to no account."""
    count = "SELECT count(*) FROM {} WHERE account = '' AND NOT hidden"
    return store.value(count.format("memories")), store.value(count.format("history"))


def upload_local(store: Store) -> None:
    """Give the account all that belonged to none, as personal records, and queue it."""
    with store.transaction():
        local = "SELECT id FROM {} WHERE account = '' AND NOT hidden ORDER BY key"
        outbox.add(store, store.account, outbox.PUT_EXCERPT, store.column(local.format("history")))
        waiting = store.column(local.format("memories"))
        for table in ("memories", "history", "turns"):
            store.update(table, "account = ''", account=store.account)
        for memory in waiting:
            outbox.queue_memory(store, memory)


def drop_shared(store: Store) -> None:
    """Erase the copies of the team's memory, whose withdrawals this machine will no longer hear of."""
    where, values = "kind = ? AND state = ? AND account IN (?, ?) AND NOT hidden", (SHARED, DELIVERED)
    while store.team and memories.select_any(store, where, *values, store.account, store.team, limit=1):
        with store.transaction():
            accounts.rewind(store, store.team)
            for memory in memories.select_any(store, where, *values, store.account, store.team, limit=_BATCH):
                memories.drop(store, memory.id)
    forgetting.purge(store)


def make_local(store: Store) -> None:
    """Keep the account's own records on this machine alone, as personal ones. Nothing more is sent for them."""
    with store.transaction():
        store.update("memories", "account = ?", store.account, account="", kind=PERSONAL, state=SAVED)
        # A repeat of a memory that stayed with the team would never be shown.
        store.update(
            "memories", "account = '' AND repeats NOT IN (SELECT id FROM memories UNION SELECT '')", repeats=""
        )
        store.update("history", "account = ?", store.account, account="")
        store.update("turns", "account = ?", store.account, account="")
        store.run("DELETE FROM outbox WHERE account = ? AND op LIKE 'put%'", store.account)
        store.update("accounts", "id = ?", store.account, cursor="", with_history=False)
