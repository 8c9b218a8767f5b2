"""Briefs and fixes on real chats, and the time that a brief of a 50 MB transcript takes.

Run: python -m benchmarks.resuming FILE [--briefs OUT --truth OUT] [--hints OUT] [--large]

FILE is as for `benchmarks.real_chats`. Each chat is cut at a random turn and its brief is written in this process.
`--briefs` and `--truth` get 30 of them for a model to read. For the fixes, every failed command is taken to have been
explained by a proven memory with its error's line, which is far more than are ever saved. `--hints` gets each match.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.searching import new_user
from passalong.core import clock, frame
from passalong.core.events import Origin, RecordedTurn
from passalong.core.memory import Memory
from passalong.core.turn import EDIT, SHELL, Step, Turn
from passalong.judge.evidence.output import error_line
from passalong.memory.recall import fixes
from passalong.memory.resuming import brief, work
from passalong.memory.resuming.consent import Allowed
from passalong.memory.resuming.recent import Source
from passalong.text import continuing
from passalong.text.clean import clean
from passalong.text.machine_text import typed
from tests.support.payloads.base import new_id

# What a prompt hook has left for a brief.
BYTES = 7_400
SUBSTANTIAL_CHARACTERS, COMPARED = 40, 80


def steps(row):
    return tuple(
        Step(SHELL, tool["command"], tool.get("exit"), tool.get("output") or "")
        if tool["kind"] == SHELL
        else Step(EDIT, tool["path"])
        for tool in row["tools"]
    )


def brief_of(rows):
    origin = Origin("claude", "chat")
    turns = (RecordedTurn(origin, Turn(row["prompt"], steps(row), row["reply"]), clock.now(), 0, 0) for row in rows)
    source = Source("claude", "chat", "/project", clock.now())
    return brief.written(work.gather(source, Allowed(tuple(turns)), work.LATEST_TURNS, lambda *_: False), (), (), BYTES)


def holds(text, part):
    """Whether a brief has the opening of a part, give or take its quoting."""
    return "".join(frame.defused(clean(part)).split())[:COMPARED] in "".join(text.replace("\n  | ", "").split())


def last_request(rows):
    prompts = [typed(row["prompt"]) for row in rows]
    return next((prompt for prompt in reversed(prompts) if len(prompt) >= SUBSTANTIAL_CHARACTERS), "")


def last_failure(rows):
    """The last command of the last three turns that failed with some output, and was not run again."""
    ran = [step for row in rows[-3:] for step in steps(row) if step.kind == SHELL]
    failed = [
        s
        for n, s in enumerate(ran)
        if s.exit and s.output.strip() and s.subject not in [t.subject for t in ran[n + 1 :]]
    ]
    return failed[-1].subject if failed else ""


def measure_briefs(chats, options):
    chance, counts, samples = random.Random(1), Counter(), []
    for rows in chats.values():
        cut = chance.randint(1, len(rows))
        before, text = rows[:cut], brief_of(rows[:cut])
        files = [step.subject for row in before[-3:] for step in steps(row) if step.kind == EDIT]
        wanted = {"request": [last_request(before)], "files": files, "failure": [last_failure(before)]}
        for name, parts in wanted.items():
            if any(parts):
                counts[name, "of"] += 1
                counts[name] += all(holds(text, part) for part in parts)
        counts["longest"] = max(counts["longest"], len(text))
        if cut < len(rows) and last_request(before):
            following = {key: rows[cut][key][:1_000] for key in ("prompt", "reply")}
            samples.append((rows[cut - 1]["id"], text, last_request(before), following))
    for name in ("request", "files", "failure"):
        print(f"{name}: {counts[name]} of {counts[name, 'of']} ({counts[name] / counts[name, 'of']:.1%})")
    print(f"longest brief: {counts['longest']} characters")
    samples = chance.sample(samples, min(30, len(samples)))
    write(options.briefs, ({"id": id, "brief": text} for id, text, _, _ in samples))
    write(options.truth, ({"id": id, "request": asked, "next": following} for id, _, asked, following in samples))


def measure_requests(chats):
    """An upper bound: it assumes that another chat was always active just before."""
    heard = Counter()
    for rows in chats.values():
        for number, row in enumerate(rows):
            request = continuing.request_in(typed(row["prompt"]))
            heard[bool(request and (number == 0 or request.reach != continuing.BARE))] += 1
    print(f"prompts that bring a brief, asked for or not: {heard[True]} of {heard.total()}")


def measure_hints(rows, options):
    saved, given, failures, had = [], [], 0, set()
    for row in sorted(rows, key=lambda row: row["date"] or ""):
        for step in (step for step in steps(row) if step.kind == SHELL and step.exit):
            failures += 1
            offered = [m for m in reversed(saved) if m.chat != row["chat"] and (row["chat"], m.text) not in had]
            for memory in fixes.explaining(offered, step, [row["source"]])[:1]:
                had.add((row["chat"], memory.text))
                earlier = {
                    "error": memory.text,
                    "earlier": memory.proof,
                    "same project": memory.project == row["source"],
                }
                given.append(earlier | {"command": step.subject, "output": step.output})
            text = f"A fix.\nError: {error_line(step.output)}"
            saved.append(Memory(new_id(), text, row["source"], "", "claude", chat=row["chat"], proof=step.subject))
    print(f"failed commands with a hint: {len(given)} of {failures}")
    write(options.hints, given)


def measure_large():
    with new_user() as user:
        chat = user.chat("claude")
        chat.turn("Make the invoice export handle leap days")
        turn = 0
        while chat.transcript.stat().st_size < 50_000_000:
            turn += 1
            chat._row("user", f"Now check the ledger number {turn} for the same fault", promptId=new_id())
            for call in (new_id() for _ in range(20)):
                chat._row("assistant", [{"type": "tool_use", "id": call, "name": "Bash", "input": {"command": "make"}}])
                chat._row("user", [{"type": "tool_result", "tool_use_id": call, "content": "compiled one.c\n" * 250}])
        user.keep_service_away()
        began = time.monotonic()
        context = user.chat("codex").prompt("Continue where I left off").context
        print(f"50 MB, {turn} turns, no service: {time.monotonic() - began:.1f} s, arrived: {f'{turn} for' in context}")


def write(path, rows):
    if path:
        path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("file", "--briefs", "--truth", "--hints"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--large", action="store_true", help="Time the large transcript instead.")
    options = parser.parse_args()
    if options.large:
        return measure_large()
    rows, chats = [json.loads(line) for line in options.file.read_bytes().splitlines()], defaultdict(list)
    for row in rows:
        chats[row["source"], row["chat"]].append(row)
    measure_briefs(chats, options)
    measure_requests(chats)
    return measure_hints(rows, options)


if __name__ == "__main__":
    main()
