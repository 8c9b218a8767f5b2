"""Pending work. The worker does it when woken, and `sync` does it in its own process."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from passalong.core import trace
from passalong.core.errors import StoreBusy, StoreUnavailable
from passalong.core.home import Home
from passalong.core.lock import FileLock
from passalong.memory import capture, catch_up, forgetting, journal
from passalong.memory.access import Store
from passalong.neural.model import Model

if TYPE_CHECKING:
    from passalong.neural.encoder import Encoder

_BATCH = 20
_TURN_SECONDS = 600
# Emptying the log holds up writers while it waits for readers.
_PURGE_SECONDS = 0.2


class Jobs:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._judge: tuple[Encoder | None, capture.Judge] | None = None
        self.model = Model(home)
        self.running = False

    def run(self) -> bool:
        """Do all that is pending. False if something has to be tried again."""
        self.running = True
        try:
            while self._step():
                pass
            with Store(self._home, wait=_PURGE_SECONDS) as store:
                clean = forgetting.purge(store) if store.settings.history else forgetting.erase_history(store)
        finally:
            self.running = False
        trace.clear_failure(self._home, "worker")
        return clean

    def _step(self) -> bool:
        """A little of the most urgent work, by one process at a time. False once there is none."""
        lock = FileLock(os.path.join(self._home.folder("run"), "jobs.lock"))
        if not lock.acquire(_TURN_SECONDS):
            raise StoreBusy("Another passalong process is still working. Try again in a moment.")
        try:
            with Store(self._home) as store:
                journal.drain(store)
                capture.expire(store)
                return self._judge_turns(store)
        finally:
            lock.release()

    def _judge_turns(self, store: Store) -> bool:
        # Only a turn that had ended before its transcript was read is sure to have its exit codes.
        due = {turn.key for turn in capture.waiting(store, _BATCH)}
        for agent, path in catch_up.awaited(store):
            try:
                catch_up.catch_up(store, agent, path)
            except OSError:
                continue  # A client may name a transcript that it never writes.
        for turn in capture.waiting(store, _BATCH):
            if turn.key not in due:
                break
            try:
                capture.settle(store, turn, self._current_judge(store))
            except (StoreUnavailable, ImportError):
                raise
            except Exception as error:
                capture.discard(store, turn)
                trace.note_failure(self._home, "judge", f"A turn was dropped. {trace.describe(error)}")
        return bool(due)

    def _current_judge(self, store: Store) -> capture.Judge:
        from passalong.judge.judge import Judge

        encoder = self.model.encoder(store.settings)
        if self._judge is None or self._judge[0] is not encoder:
            self._judge = (encoder, Judge(encoder))
        return self._judge[1]
