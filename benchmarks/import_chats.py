"""Time and peak memory of `passalong import --chats`, with history on, as the input grows.

Run: python -m benchmarks.import_chats [MEGABYTES...]
"""

import json
import random
import sys
import time

from benchmarks.hooks import peak_megabytes
from benchmarks.searching import new_user, print_table
from tests.support import examples
from tests.support.model import give_model
from tests.support.payloads.base import new_id
from tests.support.user import PASSALONG

TURNS_PER_CHAT = 40
SOURCE = "".join(f"    total_{n} = price(order, {n}) * quantity\n" for n in range(400))


def rows(prompt, chance):
    """One Claude Code turn of about 40 KB. As in real chats, most of it is what tools printed."""
    calls = [("Read", {"file_path": "orders.py"}, SOURCE)] * 2 + [
        ("Bash", {"command": "pytest -q"}, "12 passed\n" * 50)
    ]
    yield "user", prompt
    for name, arguments, output in calls:
        call = new_id()
        yield "assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}]
        yield "user", [{"type": "tool_result", "tool_use_id": call, "content": output}]
    yield "assistant", f"I changed order_{chance.randrange(10**6)} and ran the tests."


def write_chats(user, megabytes):
    chance, written = random.Random(1), 0
    prompts = examples.read()
    weights = [0.08 if example.keep else 1 for example in prompts]  # About 5% of real prompts are durable.
    folder = user.home / ".claude/projects/shop"
    folder.mkdir(parents=True)
    while written < megabytes * 2**20:
        common = {"sessionId": new_id(), "cwd": str(user.project()), "timestamp": "2026-03-01T10:00:00Z"}
        with (folder / f"{common['sessionId']}.jsonl").open("w") as file:
            for example in chance.choices(prompts, weights, k=TURNS_PER_CHAT):
                for role, content in rows(example.prompt, chance):
                    row = {"type": role, "uuid": new_id(), "message": {"role": role, "content": content}, **common}
                    written += file.write(json.dumps(row) + "\n")


def measure(megabytes):
    with new_user() as user:
        give_model(user).run("config", "history", "on")
        write_chats(user, megabytes)
        began = time.perf_counter()
        peak = peak_megabytes([PASSALONG, "import", "--chats"], user.environment, b"")
        return megabytes, time.perf_counter() - began, peak, user.json("status")["excerpts"]


def table(sizes):
    first = None
    for size, seconds, peak, excerpts in map(measure, sizes):
        first = first or (size, seconds, peak)
        size_cell, time_cell = f"{size} MB ({size / first[0]:.0f}x)", f"{seconds:.0f} s ({seconds / first[1]:.1f}x)"
        yield size_cell, f"{excerpts:,}", time_cell, f"{peak:.0f} MB ({peak / first[2]:.2f}x)"


if __name__ == "__main__":
    print_table(("Input", "Excerpts kept", "Time", "Peak memory"), table(list(map(int, sys.argv[1:])) or [50, 500]))
