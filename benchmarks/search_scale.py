"""How fast is search in a large store, beside a plain FTS5 query, and how large is the service?

Usage: python -m benchmarks.search_scale [--records N]

Each record joins three sentences of the training prompts and a ticket number, and goes in through `import`.
Embedding 100,000 records takes far longer than the rest, so a record's vector is the mean of its sentences' real
vectors: the same size, and the same work to search. Queries are prompts that are in no record. Each is timed through
the whole of `recall`, from opening the store to the described results, in turn with the plain query.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.plain_bm25 import PlainBm25
from benchmarks.searching import import_lines, new_user, print_table, recall
from passalong.embeddings.embedder import as_bytes
from passalong.embeddings.encoder import Encoder
from passalong.store import vectors
from passalong.store.index import MEMORIES
from tests.support import examples
from tests.support.model import cached_folder, give_model
from tests.support.user import User

QUESTIONS = Path(__file__).parents[1] / "tests/data/retrieval-tuning.jsonl"
QUERIES, PROJECTS = 60, 10


def fill(user: User, sentences: list[str], count: int) -> list[str]:
    """Import the records, a tenth of them into each project, store their vectors and return their texts."""
    choices = np.random.default_rng(1).integers(len(sentences), size=(count, 3))
    texts = [f"{' '.join(sentences[n] for n in chosen)} (T{number})" for number, chosen in enumerate(choices)]
    projects = ["", *(f"example.com/acme/p{number}" for number in range(1, PROJECTS))]
    import_lines(user, ({"text": text, "project": projects[n % PROJECTS]} for n, text in enumerate(texts)))
    encoder = Encoder(cached_folder())
    encoded = encoder.encode(sentences)
    with user.store() as store:
        keys = store.column("SELECT key FROM memories ORDER BY key")
        vectors.start_over(store, MEMORIES, encoder.fingerprint)
        made = (as_bytes(encoded[chosen].mean(axis=0, keepdims=True)) for chosen in choices)
        vectors.save(store, MEMORIES, dict(zip(keys, made, strict=True)))
    return texts


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    """The wall time of one call."""
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def compare(name: str, user: User, plain: PlainBm25, queries: list[str]) -> list[str]:
    """One row: p50 and p95 of each way to search, and our p95 as a share of each plain one."""
    ways = (lambda q: recall(user, q), lambda q: plain.best(q, 10, stop_words=True), lambda q: plain.best(q, 10))
    times = zip(*([milliseconds(way, query) for way in ways] for query in queries), strict=True)
    spans = [(statistics.median(each), statistics.quantiles(each, n=20)[-1]) for each in times]
    return [name, *(f"{p50:.0f} / {p95:.0f}" for p50, p95 in spans), *(f"{spans[0][1] / s[1]:.2f}" for s in spans[1:])]


def main(count: int) -> None:
    """Print the times, then the service's size."""
    prompts = [e.prompt for e in examples.read() if e.language == "en"]
    long = random.Random(1).sample([prompt for prompt in prompts if len(prompt.split()) >= 20], QUERIES)
    short = [json.loads(line)["question"] for line in QUESTIONS.read_text("utf-8").splitlines()[:QUERIES]]
    sentences = [s for p in prompts if p not in long for s in re.split(r"(?<=[.!?]) ", p) if 30 < len(s) < 200]
    with new_user() as user:
        plain = PlainBm25(fill(user, sentences, count), str(user.folder / "plain.db"))
        give_model(user).chat().turn("We deploy on Tuesdays, never on Fridays.")  # The service then holds the judge.
        user.run("sync")
        print(f"{count:,} records. Neural search: {recall(user, short[0]).ranking.neural}. Times are p50 / p95 in ms.")
        header = ["Queries", "recall", "Plain FTS5", "Plain, no stop words", "p95 ratio", "p95 ratio, no stop words"]
        kinds = {"prompts of 20 words or more": long, "short questions": short}
        print_table(header, (compare(name, user, plain, queries) for name, queries in kinds.items()))
        process = str(user.json("status")["worker"])
        status = Path("/proc", process, "status")
        if status.exists():
            print(f"\nThe service's peak: {int(re.findall(r'VmHWM:.*?([0-9]+)', status.read_text())[0]) / 1024:.0f} MB")
        else:
            print(
                f"\nThe service now: {int(subprocess.check_output(['ps', '-o', 'rss=', '-p', process])) / 1024:.0f} MB"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--records", type=int, default=100_000)
    main(parser.parse_args().records)
