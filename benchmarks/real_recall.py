"""Are real notes found and handed over when they matter, and are other prompts left in peace? Default settings.

Usage: python -m benchmarks.real_recall FILE [--every N]

FILE holds real turns as `benchmarks.real_chats` describes them. A turn's `call` is imported as a memory, with its
`about` line. `question` is a later request that should bring it up. Each prompt goes to real hooks, in a new chat that
has had its start block. `repeats` is the id of an earlier turn that said the same. For those, nothing is imported: the
project's turns are replayed with their calls, so that verifying and the safety net count as they do for a user.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.real_chats import replay
from benchmarks.retrieval import holds, in_top
from benchmarks.searching import import_lines, new_user, print_table, share
from passalong.core import clock
from passalong.core.memory import new_id
from tests.support.datasets import json_lines
from tests.support.model import give_model
from tests.support.user import User


def store_calls(user: User, projects: dict[str, list[dict]]) -> dict[tuple[str, str], set[str]]:
    """Import each project's calls, a minute apart and in order. Returns the memory's id by (project, turn)."""
    calls = [(name, turn) for name, turns in projects.items() for turn in turns if "call" in turn]
    ids = {(name, turn["id"]): new_id() for name, turn in calls}
    lines = (
        {"id": ids[name, turn["id"]], "text": turn["call"]["note"], "about": turn["call"]["about"], "via": "agent"}
        | {"project": f"example.com/acme/{name}", "created": clock.now(60 * (number - len(calls)))}
        for number, (name, turn) in enumerate(calls)
    )
    import_lines(give_model(user), lines)
    user.run("sync")
    user.start_service()
    user.run("recall", "anything")  # This waits until the service holds the model.
    return defaultdict(set, {key: {one} for key, one in ids.items()})


def is_handed_more(user: User, project: str, prompt: str) -> bool:
    """Whether a prompt is handed a memory beyond the start block."""
    chat = user.chat(project=user.project(project))
    chat.prompt("hello")
    return '\n- "' in chat.prompt(prompt).context


def row(name: str, outcomes: list[bool]) -> list[str]:
    return [name, str(len(outcomes)), share(outcomes) if outcomes else ""]


def one_project(turns: list[dict], ordinary: list[dict]) -> Iterator[list[str]]:
    """The rows for all notes in one project."""
    with new_user() as user:
        ids, asked = store_calls(user, {"shop": turns}), [t for t in turns if "call" in t and t.get("question")]
        found = {
            "In recall's top 3": [in_top(user, t["question"], ids["shop", t["id"]]) for t in asked],
            "Handed unasked": [holds(user.chat().prompt(t["question"]).context, ids["shop", t["id"]]) for t in asked],
        }
        for name, outcomes in found.items():
            yield row(name, outcomes)
            yield row(f"{name}, not English", [o for o, t in zip(outcomes, asked, strict=True) if t["lang"] != "en"])
        yield row(
            "Drop prompts handed more, one project", [is_handed_more(user, "shop", t["prompt"]) for t in ordinary]
        )


def own_projects(turns: list[dict], ordinary: list[dict]) -> Iterator[list[str]]:
    """The row for projects that hold only their own notes."""
    names = {source: f"source-{n}" for n, source in enumerate(dict.fromkeys(turn["source"] for turn in turns))}
    with new_user() as user:
        store_calls(user, {name: [t for t in turns if t["source"] == source] for source, name in names.items()})
        outcomes = [is_handed_more(user, names[turn["source"]], turn["prompt"]) for turn in ordinary]
        yield row("Drop prompts handed more, own project", outcomes)


def repeated_in(turns: list[dict]) -> Iterator[tuple[dict, bool, bool]]:
    """(earlier turn, whether it was saved, whether the chat had been handed it) for each of a project's repeats."""
    last = max(number for number, turn in enumerate(turns) if turn.get("repeats"))
    played = replay(turns[: last + 1], with_calls=True)
    by_id = {turn["id"]: turn for turn in played}
    for number, turn in enumerate(played):
        if earlier := by_id.get(turn.get("repeats")):
            ids = {memory["repeats"] or memory["id"] for memory in earlier["memories"] + earlier["answered"]}
            # The start block goes out with a chat's first prompt, so that one counts even if it is the repeat.
            before = [one for one in played[:number] if one["chat"] == turn["chat"]] or [turn]
            yield earlier, bool(ids), any(holds(one["context"], ids) for one in before)


def repeats(turns: list[dict]) -> Iterator[list[str]]:
    """Whether a chat had been handed a statement before the user made it again."""
    sources = dict.fromkeys(turn["source"] for turn in turns if turn.get("repeats"))
    cases = [case for source in sources for case in repeated_in([t for t in turns if t["source"] == source])]
    yield row("Repeats already handed", [handed for _, _, handed in cases])
    yield row("Repeats already handed, of those saved", [handed for _, saved, handed in cases if saved])
    yield row("Repeats already handed, of keep turns", [handed for t, _, handed in cases if t["label"] == "keep"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="send only every Nth drop prompt")
    arguments = parser.parse_args()
    every = json_lines(arguments.file)
    dropped = [turn for turn in every if turn["label"] == "drop"][:: arguments.every]
    parts = (one_project(every, dropped[::4]), own_projects(every, dropped), repeats(every))
    print_table(["", "Cases", "Share"], (one for part in parts for one in part))
