"""How delivery and the sign-in stand, for `status`, `doctor` and the page."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from passalong.core import trace
from passalong.core.home import Home
from passalong.store import memories
from passalong.store import outbox as outbox_rows
from passalong.store.database import Store

if TYPE_CHECKING:
    from passalong.core import wire

# The name under which the last failed delivery is traced.
DELIVERY = "delivery"
_CHECK_SECONDS = 5


@dataclass(frozen=True)
class Rejection:
    """`id` is the record's, `op` what was asked for, and `detail` the server's sentence for `reason`."""

    id: str
    op: str
    reason: str
    detail: str


@dataclass(frozen=True)
class Outbox:
    """`queued` counts changes with no receipt yet and `delivered` one's own memories that have theirs.

    `failure` is why the last attempt failed, while anything is queued. `elsewhere` counts the changes that wait
    for another account.
    """

    queued: int
    delivered: int
    rejected: tuple[Rejection, ...]
    failure: str
    elsewhere: int


def outbox(store: Store) -> Outbox:
    """The outbox of the account in use. No server is asked."""
    queued, failure = outbox_rows.count_waiting(store), trace.last_failure(store.home, DELIVERY)
    return Outbox(
        queued,
        memories.count_delivered(store),
        tuple(Rejection(item.record, item.op, item.reason, item.detail) for item in outbox_rows.rejected(store)),
        failure.cause if failure and queued else "",
        outbox_rows.count_for_other_accounts(store),
    )


def check_sign_in(home: Home) -> wire.Identity:
    """Check the token against the server. Any error, `NoTeam` when there is no sign-in, names the fix."""
    from passalong.team.connection import Connection  # It loads httpx, which a hook cannot afford.

    connection = Connection.current(home)
    connection.api.give_up_after(_CHECK_SECONDS)
    with connection.api:
        return connection.identity()
