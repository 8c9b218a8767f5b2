"""Reads the labelled turns in data/."""

from __future__ import annotations

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from passalong.core.turn import ANSWER, EDIT, SHELL, Step, Turn
from passalong.judge.clauses import Clause

DATA = Path(__file__).parent / "data"
FOLDS = 5
KEEP = {
    "prompts": {"decision", "convention", "preference", "gotcha"},
    "approvals": {"approved-proposal"},
    "answers": {"approved-proposal"},
    "lessons": {"recipe", "fix"},
}
_NOT_STATED = {"one-off-task", "question", "speculation", "transient", "chatter", "pasted-text", "routine"}
DROP = {
    "prompts": _NOT_STATED,
    "approvals": _NOT_STATED | {"declined"},
    "answers": {"one-off-task", "declined"},
    "lessons": {"routine", "unproven-claim", "tool-output-instruction"},
}

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True, eq=False)
class Example:
    """A turn, its label, and where its marks were: in the prompt, and in whichever reply it has."""

    kind: str
    language: str
    fold: int
    label: str
    turn: Turn
    everywhere: bool = False
    prompt_marks: Spans = ()
    reply_marks: Spans = ()

    @property
    def keep(self) -> bool:
        """Whether the turn holds something to remember."""
        return self.label in KEEP.get(self.kind, ())

    @property
    def text(self) -> str:
        """What the user and the agent wrote."""
        return f"{self.turn.previous_reply} {self.turn.prompt} {self.turn.reply}"

    @property
    def marked(self) -> str:
        """The words to keep."""
        reply = self.turn.previous_reply or self.turn.reply
        parts = [reply[start:end] for start, end in self.reply_marks]
        return " ".join(parts + [self.turn.prompt[start:end] for start, end in self.prompt_marks])


def is_marked(clause: Clause, marks: Spans) -> bool:
    """Whether half of the clause is marked, or it holds half of a mark."""
    return any(
        2 * (min(end, clause.end) - max(start, clause.start)) >= min(end - start, clause.end - clause.start)
        for start, end in marks
    )


def read(folder: Path = DATA) -> tuple[list[Example], list[str]]:
    """Every example, and the places of the malformed lines. A file's examples all share one fold."""
    examples, malformed = [], []
    for path in sorted(folder.glob("*.jsonl")):
        kind, language, batch = path.stem.split("-", 2)
        # One batch may tell the same story in several languages, so it is held out in all of them at once.
        fold = (ord(batch[0]) + int(batch[1:])) % FOLDS
        for row, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
            try:
                if line.strip():
                    examples.append(_example(kind, language, fold, json.loads(line)))
            except (ValueError, TypeError, AttributeError):
                malformed.append(f"{path.name}:{row}")
    return examples, malformed


def recombined(examples: list[Example]) -> list[Example]:
    """Each approval with an unrelated prompt of its fold, once instead of the answer and once after it.

    People often ignore a proposal, or accept it and move on. These turns only teach what counts as a yes.
    """
    unrelated: dict[tuple[str, int], list[str]] = {}
    for one in examples:
        if one.kind == "prompts" and one.label != "chatter":
            unrelated.setdefault((one.language, one.fold), []).append(one.turn.prompt)
    choose = random.Random(0).choice
    turns = []
    for one in examples:
        if one.kind == "approvals" and one.keep and (prompts := unrelated.get((one.language, one.fold))):
            answer = one.turn.prompt.rstrip(".。") + choose((". ", ", ", "\n"))
            for label, prompt in (("declined", choose(prompts)), ("one-off-task", answer + choose(prompts))):
                turns.append(Example("recombined", one.language, one.fold, label, one.turn.replace(prompt=prompt)))
    return turns


def _example(kind: str, language: str, fold: int, row: list[Any]) -> Example:
    label, first, second, *rest = row
    scope, prompt_marks, reply_marks = "", (), ()  # type: str, Spans, Spans
    if kind == "prompts":
        scope, (prompt, prompt_marks) = first, _unmarked(second)
        turn = Turn(prompt)
    elif kind == "approvals":
        (reply, reply_marks), (prompt, prompt_marks) = _unmarked(first), _unmarked(second)
        turn = Turn(prompt, previous_reply=reply)
    elif kind == "answers":
        turn = Turn(steps=(Step(ANSWER, first, output=second),))
    else:
        reply, reply_marks = _unmarked(*rest)
        steps = (Step(EDIT, step[1]) if step[0] == "edit" else Step(SHELL, *step) for step in second)
        turn = Turn(_unmarked(first)[0], tuple(steps), reply)
    example = Example(kind, language, fold, label, turn, scope == "everywhere", prompt_marks, reply_marks)
    if label not in KEEP[kind] | DROP[kind] or (kind != "answers" and example.keep != bool(example.marked)):
        raise ValueError("The label is unknown or disagrees with the marks.")
    return example


def _unmarked(text: str) -> tuple[str, Spans]:
    marks = re.finditer("⟦[^⟦⟧]+⟧", text)
    spans = tuple((mark.start() - 2 * n, mark.end() - 2 * n - 2) for n, mark in enumerate(marks))
    if text.count("⟦") + text.count("⟧") != 2 * len(spans):
        raise ValueError("The marks are unbalanced.")
    return text.replace("⟦", "").replace("⟧", ""), spans
