"""What a request needs of the slower work: judged turns, search by meaning, and the team's latest changes.

Every process can do that work itself. The service only has it warm, and goes on with it between requests.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from passalong.core import sign_in, trace
from passalong.core.errors import StoreBusy
from passalong.core.home import Home
from passalong.core.turn import Outcome
from passalong.embeddings import installed
from passalong.memory.chats.caller import Chat, Store
from passalong.memory.recall.search import Query, Ranker, Ranking, by_words
from passalong.memory.recording import capture, journal
from passalong.relay import channel, place
from passalong.service.background import scanning

if TYPE_CHECKING:
    from passalong.service.background.jobs import Jobs
    from passalong.service.background.searcher import Searcher
    from passalong.service.background.team_link import TeamLink

Result = TypeVar("Result")


@dataclass
class Work:
    """One process's background work for a home. Only the service has `wake_jobs`.

    Each part is imported when it is first used, since most hooks without a service need none.
    """

    home: Home
    wake_jobs: Callable[[], None] | None = None
    # Hashes of recent prompts in which the judge found nothing.
    without_rules: deque[int] = field(default_factory=lambda: deque(maxlen=100))

    @cached_property
    def jobs(self) -> Jobs:
        from passalong.service.background.jobs import Jobs

        return Jobs(self.home)

    @cached_property
    def team(self) -> TeamLink:
        from passalong.service.background.team_link import TeamLink

        return TeamLink(self.home, on_change=partial(wake, self.home))

    @cached_property
    def searcher(self) -> Searcher:
        from passalong.service.background.searcher import Searcher  # It loads numpy.

        return Searcher(self.jobs.model)

    def rules_in(self, prompt: str) -> list[Outcome]:
        """The rules that a prompt states. One that is known to state none is not judged again."""
        if hash(prompt) in self.without_rules:
            return []
        try:
            rules = capture.stated_in(prompt, self.jobs.loaded_judge())
        except Exception:
            return []  # The job that settles the turn meets the same failure, and reports it.
        if not rules:
            self.without_rules.append(hash(prompt))
        return rules

    def refresh_search(self) -> None:
        """Have the model and the vectors in memory follow the settings and the store."""
        with Store(self.home) as store:
            if "searcher" in vars(self) or not installed.why_unused(self.home, store.settings):
                self.searcher.load(store)


def take_over(home: Home, wake_jobs: Callable[[], None]) -> Work:
    """Make this process the one that goes on working between requests."""
    work = _work(home)
    work.wake_jobs, work.jobs.transcripts_changed = wake_jobs, True
    work.team.start_delivering()
    return work


def wake(home: Home) -> None:
    """Have the service look for work, starting it if need be. Nothing waits for it."""
    work = _work(home)
    if work.wake_jobs:
        work.team.wake(sign_in.override(home))
        work.wake_jobs()
    elif not channel.tell(home.path, place.request("wake")):
        channel.start_service(home.path)


def wake_if_useful(store: Store) -> None:
    """After a change to the store: wake the service if it has vectors to make, a server to tell or text to scan."""
    if store.account or not installed.why_unused(store.home, store.settings) or scanning.is_due(store):
        wake(store.home)


def is_warm(home: Home) -> bool:
    """Whether this process is the service."""
    return _work(home).wake_jobs is not None


def bring_up_to_date(store: Store, seconds: float) -> tuple[str, ...]:
    """Do what comes before a read. Returns what the reader should know may be missing."""
    deadline = time.monotonic() + seconds
    return (*exchange(store, seconds), *judge_waiting(store, deadline - time.monotonic()))


def exchange(store: Store, seconds: float) -> tuple[str, ...]:
    """Check access with the team server and pull its changes. If that fails, shared memory stays withheld."""
    if not store.account:
        return ()
    link = _work(store.home).team
    failure = _within(seconds, partial(link.exchange, sign_in.current(store.home), seconds), link.TOO_SLOW)
    store.use_account(store.account)  # The server may only now have said whose token it is.
    store.shared_readable = not failure
    if not is_warm(store.home):
        wake(store.home)
    missing = "Team memory is unavailable, not empty: shared memories and other machines' changes are missing."
    return (f"{missing} {failure}",) if failure else ()


def judge_waiting(store: Store, seconds: float) -> tuple[str, ...]:
    """Judge the turns that have just ended. Returns a remark if some are left."""
    if not journal.has_waiting_turns(store):
        return ()
    _within(seconds, partial(_judge, store.home), None)
    left = journal.has_waiting_turns(store)
    return ("The latest turns have not been judged yet, so their outcomes may be missing.",) if left else ()


def judge_ahead(home: Home, prompt: str) -> None:
    """In the service, judge a prompt while the agent works, so that the end of an ordinary turn costs nothing."""
    if is_warm(home):
        _within(0, partial(_work(home).rules_in, prompt), None)


def capture_now(store: Store, chat: Chat) -> None:
    """In the service, keep the rules of a turn that has just ended, in time for its notice."""
    if is_warm(store.home):
        with suppress(StoreBusy):  # They are then kept with the rest of the turn.
            capture.keep_stated(store, chat, _work(store.home).rules_in)


def ranker(waits_for_model: bool) -> Ranker:
    """Ranks by words and meaning. With no model, or one that is not loaded and not waited for, by words alone."""

    def rank(store: Store, query: Query) -> Ranking:
        began, work = time.perf_counter(), _work(store.home)
        status = installed.why_unused(store.home, store.settings)
        if not status and not (is_warm(store.home) and work.jobs.model.is_loaded(store.settings)):
            wake(store.home)
            status = "" if waits_for_model else "still loading"
        if not status and (ranking := work.searcher.rank(store, query, waits_for_model)):
            return ranking
        neural = f"{status or 'the model cannot be loaded'}, so words alone were matched"
        return replace(by_words(store, query), neural=neural, rank_ms=(time.perf_counter() - began) * 1000)

    return rank


@cache
def _work(home: Home) -> Work:
    return Work(home)


def _judge(home: Home) -> None:
    try:
        _work(home).jobs.judge_all(imports_too=False)
    except Exception as error:
        trace.note_failure(home, "worker", trace.describe(error))


def _within(seconds: float, job: Callable[[], Result], late: Result) -> Result:
    """A job's result, or `late`. A late job goes on by itself for as long as the process lives."""
    result: list[Result] = []
    thread = threading.Thread(target=lambda: result.append(job()), daemon=True)
    thread.start()
    thread.join(max(seconds, 0))
    return result[0] if result else late
