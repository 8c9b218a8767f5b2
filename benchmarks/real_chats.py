"""What is kept of real chats that go through the installed hooks and MCP server, with default settings.

Run: python -m benchmarks.real_chats FILE [--sources N] [--only calls|no-calls] [--details OUT]

FILE holds one turn a line, in order: `id`, `source` (its project), `chat`, `lang`, `prompt`, `tools`, `reply` and a
`label` of keep, maybe or drop. A keep turn has a `class` and `terms`: a faithful memory holds one spelling from each
list. `call` holds the arguments with which a model called `remember`. Each project is played as Claude Code would
send it, for a user of its own: once with the calls, and once as if the model never called.
"""

import argparse
import json
import os
import re
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.searching import new_user, print_table
from tests.support.model import give_model
from tests.support.payloads.base import answer_of, new_id
from tests.support.payloads.claude import ClaudeChat

REMINDER = re.compile(r"^passalong:.*\bremember\b.*$", re.MULTILINE)
SHORT_ID = re.compile(r"\b[0-9a-f]{8}\b")
STATED_OR_APPROVED = ("decision", "convention", "preference", "gotcha", "approved-proposal")


class ReplayedChat(ClaudeChat):
    """A chat that notes what each hook answered."""

    def send(self, event, **fields):
        reply = super().send(event, **fields)
        self.answers.append((event, answer_of(reply)))
        return reply

    def play(self, turn, with_calls):
        """The turn, with what the hooks and the tool said in it."""
        self.answers = []
        context = self.ask(turn["prompt"]).context
        # Commands and edits matter only to a call, and to the reminder after a failure.
        matter = (with_calls and "call" in turn) or any(tool.get("exit") for tool in turn["tools"])
        for tool in turn["tools"] if matter else ():
            self.use(tool)
        result = self.remember(turn["call"]) if with_calls and "call" in turn else ""
        self.stop(turn["reply"])
        return turn | {
            "turn_id": self.turn_id,
            "context": context,
            "result": result,
            "reminder": self.reminder_length("UserPromptSubmit"),
            "tool_reminders": self.reminder_length("PostToolUse"),
            "failures": sum("not working" in answer.notice for _, answer in self.answers),
        }

    def use(self, tool):
        if tool["kind"] == "edit":
            self.edit(tool["path"])
        elif tool["exit"] is None:  # This client leaves a status unknown only for a command in the background.
            result = {"stdout": tool["output"], "stderr": "", "interrupted": False, "backgroundTaskId": new_id()}
            self._step("Bash", {"command": tool["command"], "run_in_background": True}, result, None)
        else:
            self.shell(tool["command"], tool["exit"], tool["output"])

    def remember(self, arguments):
        call, name = new_id(), "mcp__plugin_passalong_memory__remember"
        self._row("assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}])
        text, failed = self.tool("remember", **arguments)
        self._row("user", [{"type": "tool_result", "tool_use_id": call, "content": text, "is_error": failed}])
        return text

    def reminder_length(self, event):
        contexts = (f"{answer.context}\n{answer.reminder}" for name, answer in self.answers if name == event)
        return sum(len(line) for context in contexts for line in REMINDER.findall(context))


def replay(turns, with_calls):
    """One project's turns. Each gains `memories`, which it left, and `answered`, which its call was told of."""
    with new_user() as user:
        give_model(user).use_launcher()
        user.start_service()
        source = turns[0]["source"]
        project = user.project(source, f"git@example.com:{source}.git")
        chats = defaultdict(lambda: ReplayedChat(user, project))
        played = [chats[turn["chat"]].play(turn, with_calls) for turn in turns]
        user.run("sync")
        memories = json_lines(user.run("export").stdout)
    for turn in played:
        turn["memories"] = [memory for memory in memories if memory["turn"] == turn["turn_id"]]
        named = SHORT_ID.findall(turn["result"])[:1]
        turn["answered"] = [memory for memory in memories if memory["id"][:8] in named]
    ids = {turn["turn_id"] for turn in played}
    if strays := sum(memory["turn"] not in ids for memory in memories):
        print(f"{source}: {strays} memories name no turn, and are not counted.")
    return played


def replay_or_report(turns, with_calls):
    """As `replay`. One project's failure must not cost the time that the others took."""
    try:
        return replay(turns, with_calls)
    except (AssertionError, ValueError, subprocess.SubprocessError) as error:
        print(f"{turns[0]['source']} failed, and its {len(turns)} turns are not counted: {error!r}")
        return []


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def share(flags):
    """How many of these are true."""
    flags = list(map(bool, flags))
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.1%})" if flags else "none"


def stored(turns):
    """(turn, memory) for each memory that is more than a further source of another."""
    return [(turn, memory) for turn in turns for memory in turn["memories"] if not memory["repeats"]]


def is_kept(turn, *fields):
    """Whether one memory holds a spelling of each of the turn's terms, in these fields."""
    texts = [" ".join(memory[name] for name in fields).lower() for memory in turn["memories"] + turn["answered"]]
    return any(all(any(term.lower() in text for term in terms) for terms in turn["terms"]) for text in texts)


def quotes_prompt(turn):
    return turn["result"] and " ".join(turn["call"]["note"].split()) in " ".join(turn["prompt"].split())


def outcome(turn):
    """The evidence with which a call ended."""
    saved = turn["answered"] or [memory for memory in turn["memories"] if memory["via"] == "agent"]
    return saved[0]["evidence"] if saved else "not saved"


def figures(turns):
    """Each figure of one replay, by name."""
    memories, keep = stored(turns), [turn for turn in turns if turn["label"] == "keep"]
    said = [turn for turn in keep if turn["class"] in STATED_OR_APPROVED]
    found = {
        "Turns": str(len(turns)),
        "Memories per 100 turns": f"{100 * len(memories) / len(turns):.1f}",
        "Memories from keep or maybe turns": share(turn["label"] != "drop" for turn, _ in memories),
        "Keep turns kept, by the text alone": share(is_kept(turn, "text") for turn in keep),
        "Keep turns kept, by the text with `about`": share(is_kept(turn, "text", "about") for turn in keep),
        "Calls that quote the prompt and end as stated": share(
            outcome(turn) == "stated" for turn in turns if quotes_prompt(turn)
        ),
        "Stated or approved keep turns with a reminder": share(turn["reminder"] for turn in said),
    }
    for lang in sorted({turn["lang"] for turn in said}):
        found[f"The same, {lang}"] = share(turn["reminder"] for turn in said if turn["lang"] == lang)
    return found | {
        "All turns with a reminder": share(turn["reminder"] for turn in turns),
        "Characters of reminder a turn, at the prompt": mean(turn["reminder"] for turn in turns),
        "Characters of reminder a turn, after commands": mean(turn["tool_reminders"] for turn in turns),
        "Hooks that reported a failure": str(sum(turn["failures"] for turn in turns)),
    }


def mean(numbers):
    numbers = list(numbers)
    return f"{sum(numbers) / len(numbers):.1f}"


def print_splits(name, turns):
    right = defaultdict(list)
    for turn, memory in stored(turns):
        right[memory["evidence"], memory["via"]].append(turn["label"] != "drop")
    headings = [f"Memories, {name}", "via", "From keep or maybe turns"]
    print_table(headings, ([*group, share(flags)] for group, flags in sorted(right.items())))
    kept = defaultdict(list)
    for turn in turns:
        if turn["label"] == "keep":
            kept[turn["class"]].append(is_kept(turn, "text"))
    print_table([f"Keep turns, {name}", "Kept by the text"], ([c, share(flags)] for c, flags in sorted(kept.items())))
    if outcomes := Counter(outcome(turn) for turn in turns if turn["result"]):
        print_table(["Calls that ended as", "Calls"], ([ended, str(count)] for ended, count in outcomes.most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sources", type=int, help="replay only the first N projects")
    parser.add_argument("--only", choices=("calls", "no-calls"), help="make only one of the two replays")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="projects replayed at once")
    parser.add_argument("--details", type=Path, help="write each turn, with what it left, to this file")
    options = parser.parse_args()
    by_source = defaultdict(list)
    for turn in json_lines(options.file.read_text(encoding="utf-8-sig")):
        by_source[turn["source"]].append(turn)
    # The longest go first, so that no job is left to run alone.
    projects = sorted(list(by_source.values())[: options.sources], key=len, reverse=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        names = [options.only] if options.only else ["calls", "no-calls"]
        running = {name: pool.map(partial(replay_or_report, with_calls=name == "calls"), projects) for name in names}
        replays = {name: [turn for played in results for turn in played] for name, results in running.items()}
    if options.details:
        lines = (json.dumps({"replay": name, **turn}) + "\n" for name, turns in replays.items() for turn in turns)
        options.details.write_text("".join(lines), encoding="utf-8")
    columns = [figures(turns) for turns in replays.values()]
    print_table(["", *replays], ([name, *(column[name] for column in columns)] for name in columns[0]))
    for name, turns in replays.items():
        print_splits(name, turns)


if __name__ == "__main__":
    main()
