"""Reads texts whose secrets are marked with ⟦ and ⟧, and checks what the write filter makes of them."""

import json
import random
import re
import string
from pathlib import Path

from passalong.text.clean import clean

HELD_OUT = Path(__file__).parents[1] / "data/secrets-held-out.jsonl"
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
