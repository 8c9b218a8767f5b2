"""Does the exchange slow down as shared memory grows? Run `python -m benchmarks.team_server`.

Two databases are filled through the API, one small and one large, each behind two server processes. Fifty
members then exchange without pause, switching process on every request, and share a memory now and then.
The sizes take turns in short rounds, so that other load on the machine falls on both alike.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from passalong.core.wire import BATCH_LIMIT
from passalong.server import cursors
from passalong.server.exchange import CURSOR
from tests.support.postgres import Postgres
from tests.support.team_server import Person, TeamServer, found, put_memory

CLIENTS = 50
EXCHANGES_PER_WRITE = 25
TARGET = 1.5


def shared(number: int) -> dict[str, object]:
    text = f"Service {number} is deployed by scripts/deploy-{number}.sh, after the smoke tests pass on staging."
    return put_memory(text, kind="shared", chat=f"chat-{number // 5}")


class Team:
    """One database of a given size, its two servers and its members."""

    def __init__(self, stack: ExitStack, postgres: Postgres, size: int) -> None:
        self.size = size
        self.seconds: list[float] = []
        self.errors: list[str] = []
        self.written: list[str] = []
        database = postgres.new_database()
        token = found(database)
        urls = [stack.enter_context(TeamServer(database)).url for _ in range(2)]
        admin = Person(urls[0], token)
        tokens = [admin.add(f"member{number}@example.com").token for number in range(CLIENTS)]
        self.members = [[Person(url, token) for url in urls] for token in tokens]
        self.seen: list[list[str]] = [[] for _ in tokens]

        started = time.perf_counter()
        for first in range(0, size, BATCH_LIMIT):
            batch = map(shared, range(first, min(first + BATCH_LIMIT, size)))
            assert set(admin.deliver(*batch)) == {"delivered"}
        uploaded = time.perf_counter()
        while admin.pull()["more"]:
            pass
        up, down = uploaded - started, time.perf_counter() - uploaded
        print(f"{size:,}: uploaded in {up:.1f} s, downloaded in {down:.1f} s")
        self.cursors = [self._caught_up(person, admin.cursor) for person, _ in self.members]

    @staticmethod
    def _caught_up(person: Person, cursor: str) -> str:
        """Another member's cursor at the same place, to spare fifty identical first downloads."""
        _, _, position = cursors.unpack(cursor, CURSOR)
        return cursors.pack(person.ask("GET", "/v1/me")["account"], 0, position)

    def round(self, seconds: float) -> None:
        ends = time.perf_counter() + seconds
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(lambda number: self._work(number, ends), range(CLIENTS)))

    def missed(self) -> int:
        """How many members did not hear of every new memory exactly once."""
        for number, (person, _) in enumerate(self.members):
            while self._exchange(number, person):
                pass
        return sum(sorted(seen) != sorted(self.written) for seen in self.seen)

    def _work(self, number: int, ends: float) -> None:
        turn = number
        while time.perf_counter() < ends:
            turn += 1
            person = self.members[number][turn % 2]
            try:
                if turn % EXCHANGES_PER_WRITE == 0:
                    put = shared(turn)
                    assert person.deliver(put) == ["delivered"]
                    self.written.append(put["memory"]["id"])
                started = time.perf_counter()
                self._exchange(number, person)
                self.seconds.append(time.perf_counter() - started)
            except (AssertionError, httpx.HTTPError) as error:
                self.errors.append(repr(error))

    def _exchange(self, number: int, person: Person) -> bool:
        page = person.ask("POST", "/v1/exchange", {"cursor": self.cursors[number]})
        self.cursors[number] = page["cursor"]
        self.seen[number] += [memory["id"] for memory in page["memories"]]
        return page["more"]


def parse_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--sizes", type=int, nargs=2, default=(10_000, 100_000), metavar=("SMALL", "LARGE"))
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=5, help="the length of one round")
    return parser.parse_args()


def take_turns(rounds: list[Callable[[float], None]], options: argparse.Namespace) -> None:
    """Run each size's round in turn, reversing their order every time."""
    for number in range(options.rounds):
        for run in rounds[:: -1 if number % 2 else 1]:
            run(options.seconds)


def main() -> int:
    options = parse_options(__doc__)
    with Postgres() as postgres, ExitStack() as stack:
        teams = [Team(stack, postgres, size) for size in options.sizes]
        for team in teams:  # Opens the connections.
            team.round(1)
            team.seconds.clear()
        take_turns([team.round for team in teams], options)
        missed = [team.missed() for team in teams]

    print("\n| Shared memories | Exchanges | p50 ms | p95 ms | Errors | Members who missed a change |")
    print("|---|---|---|---|---|---|")
    p95 = [statistics.quantiles(team.seconds, n=20)[-1] for team in teams]
    for team, slow, behind in zip(teams, p95, missed, strict=True):
        times = f"{statistics.median(team.seconds) * 1000:.0f} | {slow * 1000:.0f}"
        print(f"| {team.size:,} | {len(team.seconds):,} | {times} | {len(team.errors)} | {behind} |")
    print(f"\np95, large to small: {p95[1] / p95[0]:.2f} (target: at most {TARGET})")
    errors = {error for team in teams for error in team.errors}
    for error in errors:
        print(error, file=sys.stderr)
    return int(bool(errors) or any(missed) or p95[1] / p95[0] > TARGET)


if __name__ == "__main__":
    sys.exit(main())
