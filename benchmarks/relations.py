"""How well repeats, reversals and conflicts between two statements are told apart, and what that costs.

Usage: python benchmarks/relations.py [--misses] [--turns REAL_TURNS] FILE...

Each line of a file is {"lang", "old", "new", "relation"}, where relation is repeat, reversal, conflict or null.
With --turns, each note in a file of real turns (their `call`) is also compared with its project's earlier notes.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

from passalong.text.relations import CONFLICT, REPEAT, REVERSAL, relation

NEIGHBOURS = 12
# The modules imported before the clock starts are those that a hook has loaded by then.
COLD_START = """
import sys, time, passalong.core.memory, passalong.core.statement, passalong.core.words, passalong.text
passalong.core.words.terms(sys.argv[1])
start = time.perf_counter()
from passalong.text.relations import relation
for old in sys.argv[2:]:
    relation(old, sys.argv[1])
print(time.perf_counter() - start)
"""


def print_scores(name: str, rows: list[dict], show_misses: bool) -> None:
    """Print the share right in each class, and the answers that would lose a true memory."""
    answers = [(row, relation(row["old"], row["new"])) for row in rows]
    wrong = [(row, answer) for row, answer in answers if answer != row["relation"]]
    for row, answer in wrong if show_misses else ():
        print(f"  wanted {row['relation']}, got {answer}: {row['old']} | {row['new']}")
    classes = []
    for kind in (REPEAT, REVERSAL, CONFLICT, None):
        given = [answer for row, answer in answers if row["relation"] == kind]
        classes.append(f"{kind or 'unrelated'} {given.count(kind)}/{len(given)}")
    losses = sum(answer in (REPEAT, REVERSAL) for _, answer in wrong)
    noise = sum(answer == CONFLICT and row["relation"] is None for row, answer in wrong)
    missed = sum(answer is None and row["relation"] in (REVERSAL, CONFLICT) for row, answer in wrong)
    right = len(rows) - len(wrong)
    print(f"{name}: {right}/{len(rows)} right ({', '.join(classes)})")
    print(f"  {losses} wrongly merged or replaced, {noise} false conflicts, {missed} changes left without a warning")


def pairs_of_notes(turns: list[dict]) -> list[dict]:
    """Every pair of one project's notes, labelled by the later turn's `repeats` and `reverses`."""
    noted = [turn for turn in turns if turn.get("call")]
    return [
        {
            "old": old["call"]["note"],
            "new": new["call"]["note"],
            "relation": {new.get("repeats"): REPEAT, new.get("reverses"): REVERSAL}.get(old["id"]),
        }
        for old, new in combinations(noted, 2)
        if old["source"] == new["source"]
    ]


def read_lines(file: Path) -> list[dict]:
    """The objects in a JSON Lines file."""
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]


def print_cost(rows: list[dict]) -> None:
    """Print what one new statement and its neighbours cost a new process, beside an empty interpreter."""
    with tempfile.TemporaryDirectory() as cache:
        # An installed package has its bytecode on disk, whatever this shell says.
        env = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", COLD_START, rows[0]["new"], *(row["old"] for row in rows[:NEIGHBOURS])]
        cost = min(float(subprocess.check_output(command, env=env)) for _ in range(9))
        starts = []
        for _ in range(9):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-c", "pass"], env=env, check=True)
            starts.append(time.perf_counter() - start)
    print(f"Imports and {NEIGHBOURS} comparisons: {cost * 1000:.1f} ms, {cost / min(starts):.2f}x `python -c pass`")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="print each pair that is judged wrongly")
    parser.add_argument("--turns", type=Path, help="real turns with recorded calls")
    arguments = parser.parse_args()
    for file in arguments.files:
        pairs = read_lines(file)
        print_scores(file.name, pairs, arguments.misses)
    if arguments.turns:
        print_scores(arguments.turns.name, pairs_of_notes(read_lines(arguments.turns)), arguments.misses)
    print_cost(pairs)
