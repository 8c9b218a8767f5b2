"""The worker's life: it answers requests, runs jobs when woken, and leaves when it has no reason to stay."""

import os
import threading
import time
from collections.abc import Callable

from passalong.core import trace
from passalong.core.errors import StoreBusy, StoreUnavailable
from passalong.core.home import Home
from passalong.core.lock import FileLock
from passalong.memory.chats.caller import has_store
from passalong.service.background import channel, scanning
from passalong.service.background.follower import Follower
from passalong.service.background.jobs import Jobs
from passalong.service.background.listener import Listener, Request
from passalong.service.background.searcher import Searcher
from passalong.service.background.team_link import Courier

IDLE_SECONDS = 600
_CHECK_SECONDS = 0.5
_RETRY_SECONDS = 2


class Worker:
    def __init__(self, home: Home, lock: FileLock) -> None:
        self._home, self._lock = home, lock
        self._woken, self._dismissed = threading.Event(), threading.Event()
        self._written = threading.Event()
        self._courier = Courier(home, on_change=self._woken.set)
        self._jobs = Jobs(home)
        self._searcher = Searcher(home, self._jobs.model)
        self._last_job = time.monotonic()

    def run(self) -> None:
        """Serve until dismissed, idle, outdated, or left without a home."""
        answering = {"rank": self._searcher.rank, "exchange": self._courier.exchange}
        listener = Listener(self._home, {"wake": self._wake, "stop": self._stop, **answering})
        self._woken.set()
        threading.Thread(target=self._work, daemon=True).start()
        threading.Thread(target=self._scan, daemon=True).start()
        follower = Follower(self._home)
        idle_limit = float(os.environ.get("PASSALONG_IDLE_SECONDS") or IDLE_SECONDS)
        while not self._dismissed.wait(_CHECK_SECONDS) and self._lock.is_intact():
            if follower.watch() | follower.settled():
                self._jobs.transcripts_changed = True
                self._woken.set()
            idle = time.monotonic() - max(listener.last_request, self._last_job)
            if (idle > idle_limit and not self._jobs.running) or not _is_installed(listener.address.build):
                break
        if self._lock.is_intact():
            listener.close()

    def _wake(self, request: Request) -> dict[str, object]:
        self._courier.wake(request)
        self._woken.set()
        self._searcher.refresh()
        return {}

    def _stop(self, _: Request) -> dict[str, object]:
        self._dismissed.set()
        return {}

    def _work(self) -> None:
        unfinished = False
        while True:
            if self._woken.wait(_RETRY_SECONDS if unfinished else None):
                self._last_job = time.monotonic()
            self._woken.clear()
            self._written.set()  # A round can be long, so the scan does not wait for its end.
            unfinished = not self._attempt("worker", self._jobs.run)
            self._written.set()
            self._courier.wake({})
            self._searcher.refresh()

    def _scan(self) -> None:
        """Loading the catalogue takes seconds, so the scan has a thread of its own, for which nothing waits."""
        unfinished = False
        while True:
            self._written.wait(_RETRY_SECONDS if unfinished else None)
            self._written.clear()
            unfinished = not self._attempt(scanning.PART, self._scan_new)

    def _scan_new(self) -> bool:
        try:
            if scanning.scan_new(self._home):
                self._woken.set()
        except StoreUnavailable as error:
            return not isinstance(error, StoreBusy)  # The other jobs name the cause.
        return True

    def _attempt(self, part: str, job: Callable[[], bool]) -> bool:
        """Run a job while there is a store. False if it has to be tried again."""
        try:
            return not (self._lock.is_intact() and has_store(self._home)) or job()
        except StoreBusy:
            return False
        except Exception as error:
            if self._lock.is_intact():
                trace.note_failure(self._home, part, trace.describe(error))
            return True


def _is_installed(build: str) -> bool:
    try:
        return channel.build() == build
    except OSError:
        return False
