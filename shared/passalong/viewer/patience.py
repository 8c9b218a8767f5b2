"""How long a page waits for the team server."""

import time
from collections.abc import Callable

from passalong.memory.chats.caller import Store
from passalong.service import background

_USUAL_SECONDS, _BRIEF_SECONDS, _STALL_SECONDS = 3.0, 0.3, 20.0


class Patience:
    """Once the server has let a page wait in vain, the pages that follow hardly wait for it, for a while."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._brief_until = clock, 0.0

    def seconds(self) -> float:
        """How long the next page waits."""
        return _BRIEF_SECONDS if self._clock() < self._brief_until else _USUAL_SECONDS

    def exchange(self, store: Store) -> tuple[str, ...]:
        """Pull the team's changes. Returns what the page should say is missing."""
        began = self._clock()
        remarks = background.exchange(store, self.seconds())
        if not remarks:
            self._brief_until = 0
        elif self._clock() - began >= _USUAL_SECONDS:
            self._brief_until = self._clock() + _STALL_SECONDS
        return remarks
