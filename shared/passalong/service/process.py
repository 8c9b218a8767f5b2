"""The service's life: it answers requests, runs jobs when woken, and leaves when it has no reason to stay."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from passalong.core import trace
from passalong.core.errors import StoreBusy, StoreUnavailable
from passalong.core.home import Home
from passalong.memory.chats.caller import has_store
from passalong.relay import Handler, Message, channel, place
from passalong.service import background
from passalong.service.background import scanning
from passalong.service.background.follower import Follower
from passalong.service.handle import handle
from passalong.service.listener import Listener
from passalong.text.warming import warm

IDLE_SECONDS = 600
_RETRY_SECONDS = 2
# Jobs start this long after they are asked for, when the hook that asked has been answered.
_HEAD_START_SECONDS = 0.02
# How long a job's thread may keep the interpreter from a hook's.
_SWITCH_SECONDS = 0.0005


class Service:
    def __init__(self, home: Home, run_command: Handler) -> None:
        self._home, self._run_command = home, run_command
        self._woken, self._written, self._stirred = threading.Event(), threading.Event(), threading.Event()
        self._dismissed, self._last_job = False, time.monotonic()
        self._work = background.take_over(home, self._woken.set)
        background.wake(home)
        # The service is everyone's, so it keeps nothing that describes the request that started it.
        for name in place.VARIABLES:
            os.environ.pop(name, None)
        if sys.platform != "win32":
            time.tzset()
        self._follower = Follower(home, self._follow, self._stirred.set)
        self._listener = Listener(home, self._answer)

    def run(self) -> None:
        """Serve until dismissed, idle, outdated, or left without a home."""
        with suppress(FileNotFoundError):
            os.unlink(self._home.file("run", channel.STARTING_FILE))
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.freeze()
        for loop in (self._run_jobs, self._scan):
            threading.Thread(target=loop, daemon=True).start()
        idle_limit = float(os.environ.get("PASSALONG_IDLE_SECONDS") or IDLE_SECONDS)
        while self._is_wanted():
            left = max(self._listener.last_request, self._last_job) + idle_limit - time.monotonic()
            if left <= 0 and not self._work.jobs.running:
                break
            self._stirred.wait(left if left > 0 else idle_limit)
            self._stirred.clear()
        self._listener.close()

    def _is_wanted(self) -> bool:
        try:
            return not self._dismissed and self._listener.is_found() and place.build() == self._listener.build
        except OSError:
            return False  # The package was removed.

    def _answer(self, request: Message) -> Message:
        if request["operation"] == "stop":
            self._dismissed = True
            self._stirred.set()
        if request["operation"] in ("stop", "ping"):
            return {}
        return (self._run_command if request["operation"] == "command" else handle)(request | {"home": self._home.path})

    def _follow(self) -> None:
        self._work.jobs.transcripts_changed = True
        self._woken.set()

    def _run_jobs(self) -> None:
        warm()
        unfinished = False
        while True:
            if self._woken.wait(_RETRY_SECONDS if unfinished else None):
                time.sleep(_HEAD_START_SECONDS)
                self._last_job = time.monotonic()
            self._woken.clear()
            self._written.set()  # A round can be long, so the scan does not wait for its end.
            unfinished = not self._attempt("worker", self._round)
            self._written.set()
            self._work.team.wake(None)

    def _round(self) -> bool:
        self._work.jobs.transcripts_changed |= self._follower.watch()
        self._work.refresh_search()
        finished = self._work.jobs.run()
        self._work.refresh_search()
        return finished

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
        if not self._is_wanted():
            self._stirred.set()
            return True
        try:
            return not has_store(self._home) or job()
        except StoreBusy:
            return False
        except Exception as error:
            if self._is_wanted():
                trace.note_failure(self._home, part, trace.describe(error))
            return True
