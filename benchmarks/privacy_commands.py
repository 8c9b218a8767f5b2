"""How many privacy commands and near misses are heard, and what the prompt filters cost.

Usage: python benchmarks/privacy_commands.py [--misses] [--no-timing] [--ordinary FILE] FILE...

Each line of a file is {"lang", "prompt", "command"}, where command is a flag, "lift:" and a flag, or null.
The file after --ordinary has a "prompt" on each line, none of them meant as a privacy command.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from passalong.text.dictation import asks_to_share, dictated
from passalong.text.machine_text import typed
from passalong.text.privacy import hear

ORDINARY = Path(__file__).parents[1] / "tests/data/capture-dev.jsonl"
BUDGET = 0.002
SIZES = (10_000, 100_000, 1_000_000, 10_000_000)
AWKWARD = {
    "log": "2026-03-01 10:00:{n} INFO saved session {n}, memory ok\n",
    "prose full of cues": "Don't save row {n} in memory, and remember to keep this chat module private. ",
    "one endless sentence": "do not remember this {n}, save that for the team and ",
    "open quotes and tags": " 'a “b <skill> <private {n} «c ",
    "commands": "Make this chat private. Step {n}\n",
    "dictations": "Remember this: rule {n} holds. ",
    "Russian": "Не сохраняй строку {n} в память, запомни это. ",
    "Spanish": "No guardes la fila {n} en memoria, recuerda que es privada. ",
    "Japanese": "{n}行目はメモリに保存しないで、覚えておいて。",
    "Chinese": "不要把第{n}行保存到内存，记住这个。",
}
PROMPTS = (
    "Fix the failing test in calc.py, and don't use a global.",
    "Don't keep the session in memory; store it in Redis and log the error.",
    "Исправь тест и не сохраняй результат в файл.",
    "修复这个测试，不要保存到文件。",
    "Arregla el test y no guardes el resultado en un archivo.",
    "テストを直して、結果はファイルに保存しないで。",
    "Remember this: releases are signed by scripts/sign.sh.",
)
# The modules imported before the clock starts are those that a hook needs anyway.
COLD_START = """
import json, re, sys, time, passalong.core.frame, passalong.text
start = time.process_time()
from passalong.text import dictation, machine_text, privacy
text = machine_text.typed(sys.argv[1])
privacy.hear(text), dictation.dictated(text), dictation.asks_to_share(text)
print(time.process_time() - start)
"""


def print_rates(path: Path, show_misses: bool) -> None:
    """Print the share of commands heard with the right flag, and of near misses heard at all."""
    rows = rows_of(path)
    right, wrong, certain, lifted = 0, 0, 0, 0
    for row in rows:
        commands = hear(typed(row["prompt"]))
        heard = [("lift:" if command.lift else "") + command.flag for command in commands]
        if row["command"]:
            right += row["command"] in heard
        else:
            wrong += bool(heard)
            certain += any(c.certain and (c.flag == "private" or c.alone) for c in commands)
        lifted += any(name.startswith("lift:") and name != row["command"] for name in heard)
        if show_misses and (row["command"] not in heard if row["command"] else heard):
            print(f"  wanted {row['command']}, heard {heard}: {row['prompt']!r}")
    wanted = sum(bool(row["command"]) for row in rows)
    print(
        f"{path.name}: commands heard {share(right, wanted)}, near misses heard "
        f"{share(wrong, len(rows) - wanted)}, {certain} of them would erase, {lifted} false lifts"
    )


def print_ordinary(path: Path, show_misses: bool) -> None:
    """Print how many ordinary prompts set or lift a flag, and how many dictate something."""
    prompts = [typed(row["prompt"]) for row in rows_of(path)]
    flagged, dictating = list(filter(hear, prompts)), list(filter(dictated, prompts))
    if show_misses:
        for prompt in flagged + dictating:
            print(f"  heard {hear(prompt) + dictated(prompt)}: {prompt[:200]!r}")
    print(f"{path.name}: of {len(prompts):,} prompts, {len(flagged)} set or lift a flag and {len(dictating)} dictate")


def rows_of(path: Path) -> list[dict]:
    """The objects of a JSON Lines file."""
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def share(part: int, whole: int) -> str:
    """A count with its percentage."""
    return f"{part}/{whole} ({part / max(whole, 1):.0%})"


def print_cold_starts(cache: str) -> None:
    """Print the cost of imports and calls in a new process, beside that of an empty interpreter."""
    # An installed package has its bytecode on disk, whatever this shell says.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = cache
    empty = min(seconds(subprocess.run, [sys.executable, "-c", "pass"]) for _ in range(9))
    print(f"\nProcessor time of imports and calls in a new process; `python -c pass` takes {empty * 1000:.1f} ms")
    for prompt in PROMPTS:
        cost = cold_start(prompt, 9)
        print(f"{cost * 1000:6.1f} ms {cost / empty:5.2f}x  {prompt}")
    costs = sorted(cold_start(json.loads(line)["prompt"], 5) for line in ORDINARY.read_text("utf-8").splitlines())
    for name, part in (("median", 0.5), ("90th percentile", 0.9), ("slowest", 1)):
        cost = costs[round(part * (len(costs) - 1))]
        print(f"{cost * 1000:6.1f} ms {cost / empty:5.2f}x  {name} of the prompts in {ORDINARY.name}")
    print(f"Under {BUDGET * 1000:.0f} ms: {share(sum(cost < BUDGET for cost in costs), len(costs))}")


def cold_start(prompt: str, runs: int) -> float:
    """The least that the filters cost a new process."""
    return min(float(subprocess.check_output([sys.executable, "-c", COLD_START, prompt])) for _ in range(runs))


def print_growth() -> None:
    """Print time against size: it grows in step with the text up to the readers' limit, and hardly after it."""
    print(f"\nMilliseconds at {', '.join(f'{size:,}' for size in SIZES)} characters")
    for name, piece in AWKWARD.items():
        text = "".join(piece.format(n=f"{n:02}") for n in range(SIZES[-1] // 15))
        run_filters(text[:500])
        times = [seconds(run_filters, text[:size]) for size in SIZES]
        print(f"{name:22}{''.join(f'{t * 1000:9.1f}' for t in times)}")


def run_filters(prompt: str) -> None:
    """What a prompt hook asks of the three filters."""
    text = typed(prompt)
    hear(text)
    dictated(text)
    asks_to_share(text)


def seconds(function, argument) -> float:
    """How long one call takes."""
    start = time.perf_counter()
    function(argument)
    return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="print each prompt that is heard wrongly")
    parser.add_argument("--no-timing", action="store_true", help="print the rates only")
    parser.add_argument("--ordinary", type=Path, metavar="FILE", help="count what is heard in ordinary prompts")
    arguments = parser.parse_args()
    for file in arguments.files:
        print_rates(file, arguments.misses)
    if arguments.ordinary:
        print_ordinary(arguments.ordinary, arguments.misses)
    if not arguments.no_timing:
        with tempfile.TemporaryDirectory() as folder:
            print_cold_starts(folder)
        print_growth()
