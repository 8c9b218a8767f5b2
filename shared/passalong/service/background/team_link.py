"""Dealings with team servers: an exchange for each reader, and delivery with back-off.

Delivery has a thread of its own, so that a stalled server never holds up the judging of turns. The modules that
speak to a server load httpx and pydantic, so they are imported only once there is a server to speak to.
"""

from __future__ import annotations

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from passalong.core import sign_in, trace
from passalong.core.errors import ConfigUnreadable, ServerFailure
from passalong.core.home import Home
from passalong.core.sign_in import Credentials
from passalong.memory.chats.caller import Store, has_store
from passalong.team import report

if TYPE_CHECKING:
    from passalong.team.connection import Connection

_FIRST_WAIT, _LONGEST_WAIT = 1, 300


@dataclass
class _Line:
    """One sign-in's connection, and when its delivery is tried next."""

    credentials: Credentials
    connection: Connection | None = None
    exchanging: threading.Lock = field(default_factory=threading.Lock)
    failures: int = 0
    retry_at: float = 0


class TeamLink:
    """`on_change` is called when the server's word has changed the store."""

    TOO_SLOW = "The exchange with the team server did not finish in time."

    def __init__(self, home: Home, on_change: Callable[[], None]) -> None:
        self._home, self._on_change = home, on_change
        self._lines: dict[Credentials, _Line] = {}
        self._woken = threading.Event()

    def start_delivering(self) -> None:
        """Deliver the outbox from now on, whenever woken."""
        threading.Thread(target=self._deliver_forever, daemon=True).start()

    def wake(self, override: Credentials | None) -> None:
        """Look for something to deliver, also for the sign-in that a request brings from its environment."""
        if override:
            self._line(override)
        self._woken.set()

    def exchange(self, credentials: Credentials | None, seconds: float) -> str:
        """Check a sign-in's access and pull what changed. Returns why that failed, or nothing."""
        from passalong.team.exchange import exchange

        if credentials is None:
            return "This machine has just been signed out."
        line = self._line(credentials)
        if not line.exchanging.acquire(timeout=seconds):
            return self.TOO_SLOW
        try:
            with Store(self._home) as store:
                if exchange(store, self._connection(line)):
                    self._on_change()
        except Exception as error:
            return trace.describe(error)
        finally:
            line.exchanging.release()
        line.retry_at = 0  # The server is back.
        self._woken.set()
        return ""

    def _line(self, credentials: Credentials) -> _Line:
        return self._lines.setdefault(credentials, _Line(credentials))

    def _connection(self, line: _Line) -> Connection:
        from passalong.team.connection import Connection

        line.connection = line.connection or Connection(self._home, line.credentials)
        return line.connection

    def _deliver_forever(self) -> None:
        while True:
            lines = self._lines_in_use()
            for line in lines:
                if line.retry_at <= time.monotonic() and has_store(self._home):
                    self._deliver(line)
            retries = [max(line.retry_at - time.monotonic(), _FIRST_WAIT / 10) for line in lines if line.failures]
            self._woken.wait(min(retries, default=None))
            self._woken.clear()

    def _lines_in_use(self) -> list[_Line]:
        try:
            saved = sign_in.saved(self._home)
        except ConfigUnreadable:
            saved = None  # Every reader reports this.
        from_environments = [line for line in list(self._lines.values()) if not line.credentials.token_id]
        return [
            *([self._line(saved)] if saved else []),
            *(line for line in from_environments if line.credentials.token),
        ]

    def _deliver(self, line: _Line) -> None:
        from passalong.team.delivery import deliver, is_due

        try:
            with Store(self._home) as store:
                store.use_account(line.credentials.account)
                if is_due(store):
                    deliver(store, self._connection(line))
            line.failures = 0
        except Exception as error:
            asked = min(error.retry_after, _LONGEST_WAIT) if isinstance(error, ServerFailure) else 0
            line.retry_at = time.monotonic() + max(asked, back_off(line.failures))
            line.failures += 1
            if line.connection is None and has_store(self._home):
                trace.note_failure(self._home, report.DELIVERY, trace.describe(error))


def back_off(failures: int) -> float:
    """Seconds until the next try. They vary, so that a team's machines do not all return at once."""
    return float(min(_FIRST_WAIT * 2 ** min(failures, 20), _LONGEST_WAIT) * random.uniform(0.5, 1))
