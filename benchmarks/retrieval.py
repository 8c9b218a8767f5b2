"""Is a coding memory found, and handed over unasked, for a question in other words? Is chatter left in peace?

Usage: python -m benchmarks.retrieval [--tuning | --terse] [FILE]

FILE holds labelled turns like tests/data/capture-dev.jsonl, the default. Its English keep turns are one project's
memories: first imported as they were said, then as the judge captures them, where a turn that it drops is a miss.
Each prompt goes to a real hook in a chat of its own. Plain BM25 always offers its best three.
--tuning scores tests/data/retrieval-tuning.jsonl instead, on which the ranking's constants were chosen.
--terse scores tests/data/terse-requests.jsonl: rules as people type them, each with a short request that it governs.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from benchmarks.plain_bm25 import PlainBm25
from benchmarks.searching import import_lines, new_user, print_table, recall, share
from passalong.core.frame import SHORT_ID
from passalong.core.memory import new_id
from tests.embeddings.helpers import warm
from tests.support.datasets import PROJECT_SIZE, TOP, json_lines
from tests.support.model import give_model
from tests.support.user import User

DATA = Path(__file__).parents[1] / "tests/data"
QUIET = ("chatter", "transient", "routine")


def said(turn: dict) -> str:
    """The part of a keep turn that holds the lesson."""
    if turn["class"] in ("recipe", "fix"):
        return turn["reply"]
    return f"{turn['previous_reply']} {turn['prompt']}" if turn["class"] == "approved-proposal" else turn["prompt"]


def imported(user: User, texts: list[str], project: Path | None = None) -> list[set[str]]:
    """Import each text, and return the id that it was given."""
    ids = [new_id() for _ in texts]
    import_lines(user, ({"id": one, "text": text} for one, text in zip(ids, texts, strict=True)), project)
    return [{one} for one in ids]


def captured(user: User, turns: list[dict]) -> list[set[str]]:
    """Play each turn through the hooks, and return the ids of the memories that it left."""
    chats = [user.chat() for _ in turns]
    for chat, turn in zip(chats, turns, strict=True):
        chat.started = True
        if turn.get("previous_reply"):
            chat.turn("What do you think?", turn["previous_reply"])
        tools = (tool for tool in turn["tools"] if tool["kind"] != "read")
        steps = [t["path"] if t["kind"] == "edit" else (t["command"], t["exit"], t["output"]) for t in tools]
        chat.turn(turn["prompt"], turn["reply"], steps)
    memories = user.memories()
    return [{m["id"] for m in memories if any(s["chat"] == chat.id for s in m["sources"])} for chat in chats]


def holds(context: str, right: set[str]) -> bool:
    """Whether a hook's context shows one of these memories."""
    return any(f"id {one[:SHORT_ID]}" in context for one in right)


def in_top(user: User, question: str, right: set[str], project: str = "") -> bool:
    """Whether `recall` puts one of these memories among its first few."""
    return any(item.memory.id in right for item in recall(user, question, TOP, project).items)


def scores(user: User, asked: list[tuple[str, set[str]]], others: list[dict]) -> list[str]:
    """One row of the main table."""
    user.run("sync")
    top = share(in_top(user, *pair) for pair in asked)
    after_start = share(holds(user.chat().ask(question).context, right) for question, right in asked)
    alone = [user.chat().without_preload().prompt(question).context for question, _ in asked]
    silent = [(turn["class"], not user.chat().without_preload().prompt(turn["prompt"]).context) for turn in others]
    handed = share(holds(context, right) for context, (_, right) in zip(alone, asked, strict=True))
    count = sum(context.count('\n- "') for context in alone) / len(alone)
    return [top, after_start, handed, f"{count:.1f}", *silences(silent)]


def silences(silent: list[tuple[str, bool]]) -> list[str]:
    """The share of silence for each quiet class, then for all of them."""
    return [share(quiet for label, quiet in silent if label in labels) for labels in (*zip(QUIET), QUIET)]


def evaluation(keep: list[dict], others: list[dict]) -> Iterator[list[str]]:
    """The rows of the main table."""
    questions, texts = [turn["question"] for turn in keep], list(map(said, keep))
    plain = PlainBm25(texts)
    best = [plain.best(question, TOP) for question in questions]
    top = share(number in found for number, found in enumerate(best))
    silent = [(turn["class"], not plain.best(turn["prompt"], TOP)) for turn in others]
    yield ["plain BM25", top, "", top, f"{sum(map(len, best)) / len(best):.1f}", *silences(silent)]
    with new_user() as user:
        asked = list(zip(questions, imported(user, texts), strict=True))
        yield ["imported, no model", *scores(user, asked, others)]
        yield ["imported", *scores(give_model(user), asked, others)]
    with new_user() as user:
        asked = list(zip(questions, captured(give_model(user), keep), strict=True))
        yield [f"captured ({sum(bool(right) for _, right in asked)} kept)", *scores(user, asked, others)]


def tuning(rows: list[dict]) -> Iterator[list[str]]:
    """The rows of the tuning table. The memories are dealt into projects of the evaluation's size."""
    with new_user() as user:
        asked = []
        for start in range(0, len(rows), PROJECT_SIZE):
            project, group = user.project(f"p{start}"), rows[start : start + PROJECT_SIZE]
            texts = [row["memory"] for row in group]
            plain = PlainBm25(texts)
            for number, (row, right) in enumerate(zip(group, imported(user, texts, project), strict=True)):
                asked.append((row["lang"], row["question"], right, project, number in plain.best(row["question"], TOP)))
        for name in ("no model", "default model"):
            (user if name == "no model" else give_model(user)).run("sync")
            for language in ("en", "ru", "zh"):
                own = [one[1:] for one in asked if one[0] == language]
                yield [
                    f"{language} ({len(own)}), {name}",
                    share(found for *_, found in own),
                    share(in_top(user, text, right, f"acme/{place.name}") for text, right, place, _ in own),
                    share(
                        holds(user.chat(project=place).without_preload().prompt(text).context, right)
                        for text, right, place, _ in own
                    ),
                ]


def terse(rows: list[dict]) -> Iterator[list[str]]:
    """For each project, how often a request alone brings its rule."""
    for name in dict.fromkeys(row["project"] for row in rows):
        own = [row for row in rows if row["project"] == name]
        with new_user() as user:
            ids = imported(give_model(user), [row["rule"] for row in own])
            warm(user)
            contexts = [user.chat().without_preload().prompt(row["request"]).context for row in own]
        count = sum(context.count('\n- "') for context in contexts) / len(own)
        yield [f"{name} ({len(own)})", share(map(holds, contexts, ids)), f"{count:.1f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "capture-dev.jsonl", metavar="FILE")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--terse", action="store_true")
    arguments = parser.parse_args()
    if arguments.terse:
        header = ["Requests", "Unasked, prompt alone", "Memories a request"]
        print_table(header, terse(json_lines(DATA / "terse-requests.jsonl")))
    elif arguments.tuning:
        header = ["Questions", "Plain BM25, top 3", "Top 3", "Unasked, prompt alone"]
        print_table(header, tuning(json_lines(DATA / "retrieval-tuning.jsonl")))
    else:
        english = [turn for turn in json_lines(arguments.file) if turn["lang"] == "en"]
        lasting, passing = [t for t in english if t["keep"]], [t for t in english if t["class"] in QUIET]
        print(f"{len(lasting)} questions;", ", ".join(f"{sum(t['class'] == c for t in passing)} {c}" for c in QUIET))
        header = ["Store", "Top 3", "Unasked, after a start", "Unasked, prompt alone", "Memories a question"]
        print_table([*header, *(f"Silent on {label}" for label in (*QUIET, "all three"))], evaluation(lasting, passing))
