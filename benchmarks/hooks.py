"""What the installed hooks cost, as multiples of `python -c pass` measured between them.

Run: python -m benchmarks.hooks [--runs N] [MEMORIES...]

Embedding 100,000 memories first takes about ten minutes.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict

from benchmarks.searching import import_lines, new_user, print_table
from passalong.core.home import Home
from passalong.install.launcher import Launcher
from passalong.install.machine import Machine
from passalong.service.background import channel
from tests.support.model import give_model
from tests.support.payloads.base import new_id
from training import examples


def timed(command, environment, payload=b""):
    """Seconds until a process has answered and left."""
    began = time.perf_counter()
    done = subprocess.run(command, env=environment, input=payload, capture_output=True, check=True)
    elapsed = time.perf_counter() - began
    assert b"not working" not in done.stdout, done.stdout
    return elapsed


def peak_megabytes(command, environment, payload):
    """Measured from a small parent, since a child's peak starts at its parent's size."""
    probe = "import os, sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    done = subprocess.run(
        [sys.executable, "-S", "-c", probe, *command], env=environment, input=payload, capture_output=True
    )
    return int(done.stdout.splitlines()[-1]) / 1024


def turn(user, prompt):
    """The payloads of a new chat's first turn, by the name of their row."""
    chat = user.chat()
    chat.turn_id = new_id()
    result = {"stdout": "collected 12 items\n12 passed in 0.31s", "stderr": ""}
    step = {"tool_name": "Bash", "tool_input": {"command": "pytest -q"}, "tool_response": result}
    payloads = {
        "start": chat.payload("SessionStart", source="startup"),
        "prompt": chat.payload("UserPromptSubmit", prompt=prompt),
        "tool": chat.payload("PostToolUse", tool_use_id=new_id(), **step),
        "stop": chat.payload("Stop", last_assistant_message="Done. The tests pass."),
    }
    return {name: json.dumps(payload).encode() for name, payload in payloads.items()}


def measure(user, prompts, warm):
    """Each hook's ratio to a bare start, and the highest peak of memory."""
    home = Home(str(user.state))
    launcher = Launcher(home, Machine(user.environment))
    for change in launcher.write():
        change.apply()
    hook = ["/bin/sh", "-c", launcher.hook_line("claude", {})]
    lock, times = channel.worker_lock(home), defaultdict(list)
    if warm:
        user.run("recall", "warm the model")
    else:  # Holding its lock keeps the worker away, as in the moments while one starts.
        user.stop_worker()
        lock.acquire()
    for prompt in prompts:
        for name, payload in turn(user, prompt).items():
            times["bare"].append(timed([sys.executable, "-c", "pass"], user.environment))
            times[name].append(timed(hook, user.environment, payload))
        user.run("sync")
    peaks = [peak_megabytes(hook, user.environment, payload) for payload in turn(user, prompts[0]).values()]
    lock.release()
    user.run("sync")
    bare = statistics.median(times.pop("bare"))
    ratios = [f"{statistics.median(each) / bare:.1f}x" for each in times.values()]
    return [*ratios, f"{max(peaks):.0f} MB", f"{bare * 1000:.1f} ms"]


def rows(sizes, runs):
    chance = random.Random(1)
    english = [e for e in examples.read() if e.language == "en"]
    rules, prompts = [e.marked for e in english if e.keep], [e.prompt for e in english if not e.keep]
    with new_user() as user:
        give_model(user).remember("Another project makes each prompt look for its name.", cwd=user.project("school"))
        for stored, size in zip([0, *sizes], sizes, strict=False):
            texts = (f"{chance.choice(rules)} See ticket_{n}." for n in range(stored, size))
            import_lines(user, ({"text": text} for text in texts))
            user.run("sync", timeout=None)
            for warm in (True, False):
                yield [f"{size:,}", "warm" if warm else "absent", *measure(user, chance.sample(prompts, runs), warm)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--runs", type=int, default=31)
    options = parser.parse_args()
    header = ("Memories", "Worker", "Start", "Prompt", "Tool", "Stop", "Peak memory", "Bare start")
    print_table(header, rows(options.sizes, options.runs))
