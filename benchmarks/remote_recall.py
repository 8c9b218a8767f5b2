"""Does remote `recall` slow down as shared memory grows? Run `python -m benchmarks.remote_recall`.

Two databases are filled through the API, each behind two server processes. A memory has ten words, drawn by Zipf's law
from 20,000, and one of 50 projects. Fifty members then call `recall` over MCP without pause: mostly with three words
drawn in the same way, and one time in ten each within a project or with no query. The sizes take turns in short rounds.
"""

import itertools
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks.team_server import parse_options, take_turns
from passalong.core.wire import BATCH_LIMIT
from tests.support.postgres import Postgres
from tests.support.team_server import Person, TeamServer, found, put_memory

CLIENTS = PROJECTS = 50
TARGET = 1.5
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aou"]
WORDS = ["".join(parts) for parts in itertools.islice(itertools.product(SYLLABLES, repeat=3), 20_000)]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def words(chance: random.Random, count: int) -> str:
    return " ".join(chance.choices(WORDS, cum_weights=ZIPF, k=count))


def project(number: int) -> str:
    return f"example.com/acme/service-{number % PROJECTS}"


class Team:
    """One database of a given size, its two servers and its members."""

    def __init__(self, stack: ExitStack, postgres: Postgres, size: int) -> None:
        self.size, self.hits = size, 0
        self.seconds: list[float] = []
        database, chance = postgres.new_database(), random.Random(size)
        token = found(database)
        urls = [stack.enter_context(TeamServer(database)).url for _ in range(2)]
        admin = Person(urls[0], token)
        self.members = [Person(urls[n % 2], admin.add(f"member{n}@example.com").token) for n in range(CLIENTS)]
        self.chances = [random.Random(number) for number in range(CLIENTS)]
        started = time.perf_counter()
        for first in range(0, size, BATCH_LIMIT):
            numbers = range(first, min(first + BATCH_LIMIT, size))
            batch = (put_memory(words(chance, 10), kind="shared", project=project(number)) for number in numbers)
            assert set(admin.deliver(*batch)) == {"delivered"}
        print(f"{size:,}: uploaded in {time.perf_counter() - started:.1f} s", flush=True)

    def round(self, seconds: float) -> None:
        ends = time.perf_counter() + seconds
        with ThreadPoolExecutor(CLIENTS) as pool:
            self.hits += sum(pool.map(lambda number: self._work(number, ends), range(CLIENTS)))

    def _work(self, number: int, ends: float) -> int:
        chance, hits = self.chances[number], 0
        while (started := time.perf_counter()) < ends:
            query = {"query": words(chance, 3)}
            arguments = chance.choice([{}, query | {"project": f"acme/service-{number}"}, *[query] * 8])
            text = self.members[number].tool("recall", {"Passalong-Project": project(number)}, **arguments)
            self.seconds.append(time.perf_counter() - started)
            hits += text.startswith("<passalong-memory>")
        return hits


def main() -> int:
    options = parse_options(__doc__)
    with Postgres() as postgres, ExitStack() as stack:
        teams = [Team(stack, postgres, size) for size in options.sizes]
        for team in teams:  # Opens the connections.
            team.round(2)
            team.seconds, team.hits = [], 0
        take_turns([team.round for team in teams], options)

    print("\n| Shared memories | Calls | With a result | p50 ms | p95 ms |\n|---|---|---|---|---|")
    times = [(statistics.median(team.seconds), statistics.quantiles(team.seconds, n=20)[-1]) for team in teams]
    for team, (p50, p95) in zip(teams, times, strict=True):
        print(f"| {team.size:,} | {len(team.seconds):,} | {team.hits:,} | {p50 * 1000:.0f} | {p95 * 1000:.0f} |")
    ratios = [large / small for small, large in zip(*times, strict=True)]
    print(f"\nLarge to small: p50 {ratios[0]:.2f}, p95 {ratios[1]:.2f} (target: at most {TARGET})")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
