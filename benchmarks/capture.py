"""What is kept of labelled turns that go through the installed hooks, beside two simple baselines.

Run: python -m benchmarks.capture [FILE]

FILE has the format of tests/data/capture-dev.jsonl. Each turn is played as Claude Code would send it, in a chat
and a project of its own; what `passalong list --all` then shows is scored. No model calls `remember`, so
this measures the local judge, and the durable turns that the user did not state are left out.
"""

import argparse
import json
import re
from pathlib import Path

from benchmarks.searching import new_user, print_table
from passalong.core.memory import CAPTURED_LIMIT
from passalong.judge.model import CATEGORIES

TURNS = Path(__file__).parents[1] / "tests/data/capture-dev.jsonl"
CUES = re.compile(
    r"(?i)\b(?:remember|always|never|we use|from now on|decided|prefer|convention|must|запомни|всегда|никогда)\b"
    r"|记住|总是|永远|以后"
)


def play(user, number, turn):
    """Send one turn's events to the hooks, and return its chat's id."""
    chat = user.chat("claude", user.project(f"project-{number}"))
    if turn.get("previous_reply"):
        chat.turn("Go on.", turn["previous_reply"])
    chat.ask(turn["prompt"])
    for tool in turn["tools"]:
        if tool["kind"] == "shell":
            chat.shell(tool["command"], tool["exit"], tool["output"])
        elif tool["kind"] == "edit":
            chat.edit(tool["path"])
        else:
            content = {"type": "text", "file": {"filePath": tool["path"], "content": tool["output"]}}
            chat.send("PostToolUse", tool_name="Read", tool_input={"file_path": tool["path"]}, tool_response=content)
    chat.stop(turn["reply"])
    return chat.id


def captured(turns):
    """For each turn, the texts of the memories that it left."""
    with new_user() as user:
        chats = [play(user, number, turn) for number, turn in enumerate(turns)]
        memories = user.memories()
    assert all(len(memory["text"]) <= CAPTURED_LIMIT for memory in memories)
    return [[memory["text"] for memory in memories if memory["chat"] == chat] for chat in chats]


def everything(turn):
    """All that was written in a turn."""
    outputs = [tool.get("output", "") for tool in turn["tools"]]
    return [turn.get("previous_reply") or "", turn["prompt"], *outputs, turn["reply"]]


def by_cue(turn):
    """The prompt and the reply, if either has a cue word."""
    texts = [turn["prompt"], turn["reply"]]
    return texts if any(map(CUES.search, texts)) else []


def is_kept(turn, texts):
    """A durable turn counts only with all its key terms. Any memory of another turn counts."""
    kept = " ".join(texts).lower()
    return bool(texts) and all(term.lower() in kept for term in turn.get("must_contain") or ())


def rows(turns, methods, keep):
    """Turns kept by each method: in all, by language and by class."""
    chosen = [at for at, turn in enumerate(turns) if turn["keep"] == keep]
    groups = {"all": chosen}
    for field in ("lang", "class"):
        for at in sorted(chosen, key=lambda at, field=field: turns[at][field]):
            groups.setdefault(turns[at][field], []).append(at)
    for name, group in groups.items():
        counts = [sum(is_kept(turns[at], texts[at]) for at in group) for texts in methods.values()]
        yield [name, str(len(group)), *(f"{count} ({count / max(len(group), 1):.1%})" for count in counts)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=TURNS)
    lines = parser.parse_args().file.read_text(encoding="utf-8-sig").split("\n")
    turns = [json.loads(line) for line in lines if line.strip()]
    turns = [turn for turn in turns if not turn["keep"] or turn["class"] in CATEGORIES]
    methods = {
        "passalong": captured(turns),
        "cue words": [by_cue(turn) for turn in turns],
        "keep everything": [everything(turn) for turn in turns],
    }
    for title, keep in (("Durable turns kept with their key terms", True), ("Other turns kept", False)):
        print_table([title, "turns", *methods], rows(turns, methods, keep))


if __name__ == "__main__":
    main()
