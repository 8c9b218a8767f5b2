"""What becomes of this machine's records when an account begins or ends."""

from passalong.memory.saving import forgetting
from passalong.store import accounts, memories, memory_writes, ownership
from passalong.store.database import Store
from passalong.store.ownership import count_local as count_local

# Memories deleted in one transaction, so that hooks get their turn.
_BATCH = 250


def upload_local(store: Store) -> None:
    """Move all records that have no account into this one, as personal records, and queue them for the server."""
    with store.transaction():
        ownership.give_to_account(store)


def drop_shared(store: Store) -> None:
    """Erase the copies of the team's memory, whose withdrawals this machine will no longer hear of."""
    while store.team and ownership.delivered_shared(store, limit=1):
        with store.transaction():
            accounts.rewind(store, store.team)
            for memory in ownership.delivered_shared(store, limit=_BATCH):
                if memory.chat and memories.is_own(store, memory.id):
                    ownership.note_left_with_team(store, memory)
                memory_writes.drop(store, memory.id)
    forgetting.purge(store)


def make_local(store: Store, server_keeps: bool) -> None:
    """Keep the account's own records on this machine, as personal ones. Only their erasure is ever sent."""
    with store.transaction():
        ownership.take_from_account(store, server_keeps)
