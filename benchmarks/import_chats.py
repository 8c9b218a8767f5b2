"""What `passalong import --chats` costs.

Run: python -m benchmarks.import_chats [MEGABYTES...]
That prints time and peak memory, with history on, as generated input grows.

Or: python -m benchmarks.import_chats --turns FILE [--every N]
That prints the CPU time of the import and a `sync`, for each turn, as a multiple of `python -c pass`. Each line of FILE
is a turn, with its `source` (a project), `chat`, `date`, `prompt`, `tools` and `reply`. Every Nth chat is taken.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.searching import new_user, print_table
from tests.support import examples
from tests.support.model import give_model
from tests.support.payloads.base import new_id
from tests.support.user import PASSALONG

TURNS_PER_CHAT = 40
TOOL_NAMES = {"shell": "Bash", "edit": "Edit", "read": "Read"}
SOURCE = "".join(f"    total_{n} = price(order, {n}) * quantity\n" for n in range(400))


def rows(turn):
    """The role and content of each row that Claude Code writes for a turn."""
    yield "user", turn["prompt"]
    for tool in turn["tools"]:
        call, output = new_id(), tool.get("output", "")
        arguments = {"command": tool["command"]} if tool["kind"] == "shell" else {"file_path": tool["path"]}
        failure = {"is_error": True, "content": f"Exit code {tool['exit']}\n{output}"} if tool.get("exit") else {}
        yield "assistant", [{"type": "tool_use", "id": call, "name": TOOL_NAMES[tool["kind"]], "input": arguments}]
        yield "user", [{"type": "tool_result", "tool_use_id": call, "content": output} | failure]
    yield "assistant", turn["reply"]


def write_chat(user, turns, project):
    """Write one transcript, and return its size."""
    chat, parent = new_id(), None
    path = user.home / f".claude/projects/{project.name}/{chat}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        for number, turn in enumerate(turns):
            common = {"sessionId": chat, "cwd": str(project)}
            common["timestamp"] = f"{turn['date']}T{number // 60 % 24:02}:{number % 60:02}:00Z"
            for role, content in rows(turn):
                row = {"type": role, "parentUuid": parent, "uuid": (parent := new_id()), **common}
                file.write(json.dumps(row | {"message": {"role": role, "content": content}}) + "\n")
    return path.stat().st_size


def write_chats(user, megabytes):
    """Turns of about 40 KB. As in real chats, most of each is what tools printed."""
    chance, written = random.Random(1), 0
    prompts = examples.read()
    weights = [0.08 if example.keep else 1 for example in prompts]  # About 5% of real prompts are durable.
    read = {"kind": "read", "path": "orders.py", "output": SOURCE}
    tools = [read, read, {"kind": "shell", "command": "pytest -q", "output": "12 passed\n" * 50}]
    while written < megabytes * 2**20:
        turns = [
            {"date": "2026-03-01", "prompt": e.prompt, "tools": tools, "reply": f"I changed order_{chance.random()}."}
            for e in chance.choices(prompts, weights, k=TURNS_PER_CHAT)
        ]
        written += write_chat(user, turns, user.project())


def usage(user, *command):
    """A command's CPU seconds and peak megabytes."""
    process = subprocess.Popen(command, env=user.environment, cwd=user.project(), stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def chats_in(path, every):
    chats = defaultdict(list)
    for turn in map(json.loads, path.read_bytes().splitlines()):
        chats[turn["source"], turn["chat"]].append(turn)
    return list(chats.values())[::every]


def per_turn(chats, history):
    """With no service, all the work is done by the processes that are measured."""
    with new_user() as user, user.keep_service_away():
        give_model(user).run("config", "history", history)
        for turns in chats:
            write_chat(user, turns, user.project(turns[0]["source"].replace("/", "-")))
        bare, seconds, count = [], [], sum(map(len, chats))
        for command in (("import", "--chats"), ("sync",)):
            seconds.append(usage(user, PASSALONG, *command)[0])
            bare += [usage(user, sys.executable, "-c", "pass")[0] for _ in range(15)]
        start, kept = statistics.median(bare), user.json("status")
        times = (f"{seconds[0]:.1f} s", f"{seconds[1]:.1f} s", f"{start * 1000:.1f} ms")
        return history, f"{count:,}", f"{kept['excerpts']:,}", *times, f"{sum(seconds) / count / start:.2f}x"


def measure(megabytes):
    with new_user() as user:
        give_model(user).run("config", "history", "on")
        write_chats(user, megabytes)
        began = time.perf_counter()
        _, peak = usage(user, PASSALONG, "import", "--chats")
        return megabytes, time.perf_counter() - began, peak, user.json("status")["excerpts"]


def table(sizes):
    first = None
    for size, seconds, peak, excerpts in map(measure, sizes):
        first = first or (size, seconds, peak)
        size_cell, time_cell = f"{size} MB ({size / first[0]:.0f}x)", f"{seconds:.0f} s ({seconds / first[1]:.1f}x)"
        yield size_cell, f"{excerpts:,}", time_cell, f"{peak:.0f} MB ({peak / first[2]:.2f}x)"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[50, 500])
    parser.add_argument("--turns", type=Path)
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    if options.turns:
        header = ("History", "Turns", "Excerpts", "Import", "Sync", "Bare start", "Per turn")
        print_table(header, (per_turn(chats_in(options.turns, options.every), state) for state in ("off", "on")))
    else:
        print_table(("Input", "Excerpts kept", "Time", "Peak memory"), table(options.sizes))
