"""Pending work. The service does it when woken, and `sync` does it in its own process.

The team's client, the embedding model and the judge are slow to load, so each is imported by the job that needs it.
"""

import time
from collections.abc import Callable
from itertools import takewhile

from passalong.core import lock, trace
from passalong.core.errors import StoreUnavailable
from passalong.core.home import Home
from passalong.embeddings import installed
from passalong.embeddings.model import Model
from passalong.memory.chats.caller import Store
from passalong.memory.recording import capture, journal, transcripts
from passalong.memory.saving import forgetting
from passalong.memory.transfer import past_chats
from passalong.store import index
from passalong.team import report

_BATCH = 20
_TURN_SECONDS = 600
# Emptying the log holds up writers while it waits for readers.
_PURGE_SECONDS = 0.2
_POLL_SECONDS = 0.05


class Jobs:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._judge: capture.Judge | None = None
        self.model = Model(home)
        self.running = False
        # Set where a transcript may hold turns that no hook reported.
        self.transcripts_changed = True
        self._unread: list[past_chats.ChatFile] = []
        self._read: dict[str, int] = {}

    def run(self) -> bool:
        """Do all that is pending. False if something has to be tried again."""
        self.running = True
        try:
            while self._alone(self._step) or self._embed() or self._pause_for_rows():
                pass
            with Store(self._home, wait=_PURGE_SECONDS) as store:
                clean = forgetting.purge(store) if store.settings.history else forgetting.erase_history(store)
        finally:
            self.running = False
        trace.clear_failure(self._home, "worker")
        return clean

    def settle_with_server(self) -> report.Outbox:
        """Deliver the outbox and pull the server's changes now, or raise the cause."""
        from passalong.team.connection import Connection
        from passalong.team.delivery import deliver, is_due
        from passalong.team.exchange import exchange

        connection = Connection.current(self._home)
        with Store(self._home) as store, connection.api:
            deliver(store, connection)
            # What arrives can leave more to deliver, such as a memory that it replaces.
            while exchange(store, connection) and is_due(store):
                deliver(store, connection)
            return report.outbox(store)

    def judge_all(self, imports_too: bool = True) -> None:
        """Judge the turns that wait, and nothing else."""

        def judge_some(store: Store) -> bool:
            return (imports_too or journal.has_waiting_turns(store)) and self._judge_turns(store)

        while self._alone(judge_some) or self._pause_for_rows():
            pass

    def _step(self, store: Store) -> bool:
        """A little of the most urgent work. False once there is none."""
        journal.drain(store)
        capture.expire(store)
        past_chats.drop_abandoned(store)
        return self._judge_turns(store) or index.refresh_some(store) or self._follow(store)

    def _alone(self, job: Callable[[Store], bool]) -> bool:
        """Run a job while no other process runs one."""
        with lock.holding(self._home, "jobs", _TURN_SECONDS), Store(self._home) as store:
            return job(store)

    def _embed(self) -> bool:
        """Make a few vectors, under a lock of their own so that no judging waits. False once none is missing."""
        if lock.is_held(self._home, "vectors", _PURGE_SECONDS):
            return True
        with lock.holding(self._home, "vectors", _TURN_SECONDS):
            with Store(self._home, wait=_PURGE_SECONDS) as store:
                forgetting.purge_if_due(store)  # It must not wait for the end of a long backlog.
            with Store(self._home) as store:
                if installed.why_unused(self._home, store.settings):
                    return False
                from passalong.embeddings import indexing

                embedder = self.model.embedder(store.settings)
                return embedder is not None and indexing.embed_some(store, embedder)

    def _judge_turns(self, store: Store) -> bool:
        # A turn is judged once the transcript has shown all of it, or was read after its rows were due.
        due = {turn.key for turn in capture.waiting(store, _BATCH) if not transcripts.lacks_rows(turn)}
        for agent, path in transcripts.awaited(store):
            self._catch_up(store, agent, path)
        ready = list(takewhile(lambda turn: turn.in_transcript or turn.key in due, capture.waiting(store, _BATCH)))
        for turn in ready:
            try:
                capture.settle(store, turn, self.loaded_judge())
            except (StoreUnavailable, ImportError):
                raise
            except Exception as error:
                capture.discard(store, turn)
                trace.note_failure(self._home, "judge", f"A turn was dropped. {trace.describe(error)}")
        return bool(ready)

    def _pause_for_rows(self) -> bool:
        """Give a client a moment to write its transcript. False if no turn waits."""
        with Store(self._home) as store:
            waits = journal.has_waiting_turns(store)
        if waits:
            time.sleep(_POLL_SECONDS)
        return waits

    def _follow(self, store: Store) -> bool:
        if self.transcripts_changed:
            self.transcripts_changed = False
            self._unread = [file for file in past_chats.unread(store) if self._read.get(file.path) != file.size]
        if not self._unread:
            return False
        file = self._unread[0]
        self._catch_up(store, file.agent, file.path)
        self._read[file.path] = self._unread.pop(0).size
        return True

    def _catch_up(self, store: Store, agent: str, path: str) -> None:
        try:
            transcripts.catch_up(store, agent, path)
        except OSError:
            pass  # A client may name a transcript that it never writes.
        except StoreUnavailable:
            raise
        except Exception as error:
            trace.note_failure(self._home, "judge", f"{path} could not be read. {trace.describe(error)}")

    def loaded_judge(self) -> capture.Judge:
        """The judge, which is loaded on first use."""
        from passalong.judge.judge import Judge

        self._judge = self._judge or Judge()
        return self._judge
