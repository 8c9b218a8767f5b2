"""The exchange that comes before a read: it checks access and pulls what has changed."""

from contextlib import suppress
from dataclasses import replace

from passalong.core import clock, wire
from passalong.core.errors import ServerFailure, StoreBusy
from passalong.core.memory import Memory
from passalong.memory.saving import forgetting
from passalong.memory.transfer import pulling
from passalong.store import accounts, memories, outbox
from passalong.store.accounts import Account
from passalong.store.database import Store
from passalong.team.connection import Connection

# A page is applied in one transaction, which a hook may have to wait for.
_PAGE = 250
_RENEW_SECONDS = 30 * 24 * 3600
# Emptying the log waits for readers, and a reader is waiting for us.
_PURGE_SECONDS = 0.2


def exchange(store: Store, connection: Connection) -> bool:
    """Bring the store up to date with the server, or raise the cause. True if anything changed."""
    changed = False
    with connection.acting(store):
        while True:
            account = accounts.current(store)
            page = _next_page(store, connection, account)
            after = replace(account, cursor=page.cursor, role=page.identity.role, with_history=store.settings.history)
            # After the server's upgrade, its copies lack those fields until we have read them all and sent ours.
            after = replace(after, old_server=page.identity.is_from_first_release or (account.old_server and page.more))
            if after != account:
                with store.transaction():
                    if accounts.current(store) != account:
                        continue  # Another process has applied this page, or has started over.
                    accounts.save(store, after)
                    _apply(store, page, bool(account.old_server or after.old_server))
                    if account.old_server and not after.old_server:
                        outbox.queue_described_or_placed(store)
                changed = True
            if not page.more and accounts.current(store).cursor:
                break
        _renew_if_due(connection, page.identity)
    if changed:
        with suppress(StoreBusy), Store(store.home, wait=_PURGE_SECONDS) as brief:  # The jobs try again.
            forgetting.purge(brief)
    return changed


def _next_page(store: Store, connection: Connection, account: Account) -> wire.Exchange:
    # Excerpts that came while history was off were passed over.
    cursor = "" if store.settings.history and not account.with_history else account.cursor
    request = wire.ExchangeRequest(cursor=cursor, limit=_PAGE)
    try:
        return connection.api.ask("POST", "/v1/exchange", wire.Exchange, request)
    except ServerFailure as failure:
        if failure.reason != "bad_cursor":
            raise
    return connection.api.ask("POST", "/v1/exchange", wire.Exchange, wire.ExchangeRequest(limit=_PAGE))


def _apply(store: Store, page: wire.Exchange, may_lack_fields: bool) -> None:
    for erasure in page.erasures:
        match erasure:
            case wire.Forget():
                pulling.forget_words(store, erasure.id, erasure.at or "")
            case wire.MakePrivate():
                pulling.make_private(store, erasure.agent, erasure.chat, erasure.at)
            case wire.EraseHistory():
                pulling.erase_history(store, erasure.at)
    pulled = [_completed(store, one.record()) if may_lack_fields else one.record() for one in page.memories]
    new = pulling.take_memories(store, pulled)
    pulling.take_excerpts(store, [excerpt.record() for excerpt in page.excerpts])
    for record in page.withdrawn:
        pulling.withdraw(store, record)
    pulling.forget_late_repeats(store, new)
    pulling.relate(store, new)


def _completed(store: Store, pulled: Memory) -> Memory:
    """A memory with the fields that a server of version 0.1.0 dropped, as this machine has them."""
    here = memories.find(store, pulled.id)
    if here is None or any(getattr(pulled, name) for name in wire.LATER_FIELDS):
        return pulled
    completed = replace(pulled, **{name: getattr(here, name) for name in wire.LATER_FIELDS})
    return completed if here.text == pulled.text else replace(completed, about="")


def _renew_if_due(connection: Connection, identity: wire.Identity) -> None:
    """Renew a saved token before it expires. One that comes from the environment is never renewed."""
    if (
        not connection.from_environment
        and not connection.renewed
        and identity.token_expires < clock.now(_RENEW_SECONDS)
    ):
        connection.renewed = True
        with suppress(ServerFailure):
            connection.api.send("POST", "/v1/renew")
