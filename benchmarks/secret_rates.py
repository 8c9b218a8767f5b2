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
from collections import Counter
from pathlib import Path

from benchmarks.searching import print_table
from passalong.text.clean import clean, visible
from passalong.text.secrets import secret_values
from tests.support.marked_secrets import HELD_OUT, MARKED, examples, is_right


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
