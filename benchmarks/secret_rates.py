"""How many secrets the write filter removes, and how many innocent texts it changes.

Usage: python -m benchmarks.secret_rates [--misses] [--chats CHATS] [FILE]

Each line of FILE is {"lang", "kind", "text"}. ⟦ and ⟧ mark a secret, and <<hex:40>> stands for random characters, so
that the file holds nothing that looks like a live credential. A secret counts as removed when no six of its
characters in a row are left, beyond those that stood elsewhere in the text.

CHATS holds real turns without secrets, one {"prompt", "reply", "tools": [{"command"}]} on each line. Each of those
texts that the filter changes is a false alarm.
"""

import argparse
import json
import random
import re
import string
from collections import Counter
from pathlib import Path

from benchmarks.searching import print_table
from passalong.text.clean import clean, visible
from passalong.text.secrets import secret_values

HELD_OUT = Path(__file__).parents[1] / "tests/data/secrets-held-out.jsonl"
MARKED = re.compile(r"⟦(.*?)⟧", re.DOTALL)
ALNUM = string.ascii_letters + string.digits
ALPHABETS = {
    "alnum": ALNUM,
    "upper": string.ascii_uppercase + string.digits,
    "hex": "0123456789abcdef",
    "base64": ALNUM + "+/",
    "urlsafe": ALNUM + "-_",
    "digits": string.digits,
}
RUN = 6


def expanded(text, chance):
    return re.sub(r"<<(\w+):(\d+)>>", lambda m: "".join(chance.choices(ALPHABETS[m[1]], k=int(m[2]))), text)


def is_right(marked):
    """Whether every marked secret is removed or, with none marked, the text is unchanged."""
    text, around = MARKED.sub(r"\1", marked), MARKED.sub("[redacted]", marked)
    kept = clean(text)
    if text == marked:
        return kept == text
    pieces = {secret[n : n + RUN] for secret in MARKED.findall(marked) for n in range(max(len(secret) - RUN, 0) + 1)}
    return all(kept.count(piece) <= around.count(piece) for piece in pieces)


def examples(path):
    """Each line of a file, with its marked text ready to be filtered."""
    chance = random.Random(1)
    return [(row, expanded(row["text"], chance)) for row in map(json.loads, path.read_bytes().splitlines())]


def rows(path, show_misses):
    right, total = Counter(), Counter()
    for row, marked in examples(path):
        verdict = is_right(marked)
        for group in ("innocent",) if row["kind"] == "innocent" else ("all secrets", row["kind"], row["lang"]):
            total[group] += 1
            right[group] += verdict
        if show_misses and not verdict:
            print(repr(marked), repr(clean(MARKED.sub(r"\1", marked))), sep="\n  ")
    return [[group, str(count), f"{right[group]} ({right[group] / count:.0%})"] for group, count in total.items()]


def false_alarms(path, show_misses):
    turns = [json.loads(line) for line in path.read_bytes().splitlines()]
    groups = {
        "prompts": [turn["prompt"] for turn in turns],
        "replies": [turn["reply"] for turn in turns],
        "commands": [tool.get("command") for turn in turns for tool in turn["tools"]],
    }
    for group, texts in groups.items():
        found = [secret_values(visible(text)) for text in texts if text]
        changed = [values for values in found if values]
        if show_misses:
            print(*changed, sep="\n")
        yield [group, str(len(found)), f"{len(changed)} ({len(changed) / max(len(found), 1):.2%})"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=HELD_OUT)
    parser.add_argument("--misses", action="store_true", help="print each text that comes out wrong")
    parser.add_argument("--chats", type=Path, help="also count the false alarms in these real turns")
    options = parser.parse_args()
    print_table(("Texts", "Count", "Right"), rows(options.file, options.misses))
    if options.chats:
        print_table(("Real texts", "Count", "Changed"), list(false_alarms(options.chats, options.misses)))
