"""What a user waits for, as multiples of `python -c pass` measured in between.

Run: python -m benchmarks.hooks [--prompts FILE] [--runs N] [MEMORIES...]
FILE holds a `prompt` on each line. Without it, the training data's are used. Embedding 100,000 memories takes minutes.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.searching import import_lines, new_user, print_table
from tests.support import examples
from tests.support.mcp import McpServer
from tests.support.model import give_model
from tests.support.payloads.base import new_id

# A person, or a model, takes far longer than this between two events.
PAUSE = 0.1
COLUMNS = ("Start", "First prompt", "Later prompt", "Tool", "Stop", "MCP ready", "recall")


def timed(command, user, payload=b""):
    """Seconds until a process has answered and left."""
    time.sleep(PAUSE)
    began = time.perf_counter()
    done = subprocess.run(
        command, env=user.environment, cwd=user.project(), input=payload, capture_output=True, check=True
    )
    elapsed = time.perf_counter() - began
    assert b"not working" not in done.stdout, done.stdout
    return elapsed


def chat_payloads(user, prompts):
    """(column, payload) for each event of a new chat with two turns."""
    chat = user.chat()
    yield "Start", chat.payload("SessionStart", source="startup")
    for column, prompt in zip(("First prompt", "Later prompt"), prompts, strict=True):
        chat.turn_id = new_id()
        result = {"stdout": "collected 12 items\n12 passed in 0.31s", "stderr": ""}
        step = {"tool_name": "Bash", "tool_input": {"command": "pytest -q"}, "tool_response": result}
        yield column, chat.payload("UserPromptSubmit", prompt=prompt)
        yield "Tool", chat.payload("PostToolUse", tool_use_id=new_id(), **step)
        yield "Stop", chat.payload("Stop", last_assistant_message="Done. The tests pass.")


def open_server(user, launcher):
    """An MCP server that has listed its tools."""
    server = McpServer(launcher.argv("mcp", "--client", "claude"), user.project(), user.environment, "claude-code")
    server.request("tools/list")
    return server


def megabytes(process):
    """A process's resident memory, with shared pages divided among those that share them."""
    rows = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
    return next(int(row.split()[1]) for row in rows if row.startswith("Pss:")) / 1024


def measure(user, launcher, pairs, with_service):
    """Each wait's median as a multiple of a bare start."""
    hook, times = ["/bin/sh", "-c", launcher.hook_line("claude", {})], defaultdict(list)
    for prompts in pairs:
        for column, payload in chat_payloads(user, prompts):
            times["bare"].append(timed([sys.executable, "-c", "pass"], user))
            times[column].append(timed(hook, user, json.dumps(payload).encode()))
        if with_service:
            began = time.perf_counter()
            server = open_server(user, launcher)
            times["MCP ready"].append(time.perf_counter() - began)
            server.close()
            command = [str(Path(sys.executable).with_name("passalong")), "recall", "--", prompts[0][:200]]
            times["recall"].append(timed(command, user))
        else:
            user.run("sync")
    bare = statistics.median(times["bare"])
    ratios = [f"{statistics.median(times[column]) / bare:.1f}x" if times[column] else "" for column in COLUMNS]
    return [*ratios, f"{bare * 1000:.1f} ms"]


def six_chats(user, launcher):
    """The memory of all our processes, once each of six chats has called a tool."""
    servers = [open_server(user, launcher) for _ in range(6)]
    for server in servers:
        server.call("recall", {"query": "how are releases signed"})
    total = sum(map(megabytes, (user.start_service(), *(server.pid for server in servers))))
    for server in servers:
        server.close()
    return f"{total:.0f} MB"


def rows(sizes, runs, prompts):
    chance = random.Random(1)
    english = [e for e in examples.read() if e.language == "en"]
    rules, prompts = [e.marked for e in english if e.keep], prompts or [e.prompt for e in english if not e.keep]
    pairs = [chance.sample(prompts, 2) for _ in range(runs)]
    with new_user() as user:
        give_model(user).remember("Another project makes each prompt look for its name.", cwd=user.project("school"))
        launcher = user.use_launcher()
        for stored, size in zip([0, *sizes], sizes, strict=False):
            import_lines(user, ({"text": f"{chance.choice(rules)} See ticket_{n}."} for n in range(stored, size)))
            user.run("sync", timeout=None)
            user.stop_worker()
            user.start_service()
            memory = six_chats(user, launcher)
            yield [f"{size:,}", "warm", *measure(user, launcher, pairs, True), memory]
            with user.keep_service_away():
                yield [f"{size:,}", "absent", *measure(user, launcher, pairs[: runs // 3 + 1], False), ""]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--runs", type=int, default=31)
    parser.add_argument("--prompts", type=Path)
    options = parser.parse_args()
    given = [json.loads(line)["prompt"] for line in options.prompts.open(encoding="utf-8")] if options.prompts else []
    header = ("Memories", "Service", *COLUMNS, "Bare start", "Six chats")
    print_table(header, rows(options.sizes, options.runs, given))
