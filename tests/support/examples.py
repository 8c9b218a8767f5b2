"""Reads the labelled prompts in training/data, for training, benchmarks and tests."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from passalong.judge.model import CATEGORIES
from tests.support.datasets import json_lines

DATA = Path(__file__).parents[2] / "training/data"
FOLDS = 5
OTHER_LABELS = ("one-off-task", "question", "speculation", "transient", "chatter", "pasted-text", "routine")


@dataclass(frozen=True)
class Example:
    """A prompt without its marks, and the stretches that they enclosed."""

    language: str
    group: str
    label: str
    everywhere: bool
    prompt: str
    marks: tuple[tuple[int, int], ...]

    @property
    def keep(self) -> bool:
        """Whether the prompt holds something to remember."""
        return self.label in CATEGORIES

    @property
    def marked(self) -> str:
        """The words to keep."""
        return " ".join(self.prompt[start:end] for start, end in self.marks)


def rows(kind: str) -> list[dict[str, Any]]:
    """The objects in one of the data files."""
    return json_lines(DATA / f"{kind}.jsonl")


def fold(group: str) -> int:
    """The fold in which a group is held out. A group may tell one story in several languages, so it is never split."""
    return (ord(group[0]) + int(group[1:])) % FOLDS


def read() -> list[Example]:
    """Every labelled prompt."""
    return [_example(row) for row in rows("prompts")]


def _example(row: dict[str, Any]) -> Example:
    text, label = row["prompt"], row["label"]
    found = re.finditer("⟦[^⟦⟧]+⟧", text)
    marks = tuple((mark.start() - 2 * n, mark.end() - 2 * n - 2) for n, mark in enumerate(found))
    prompt = re.sub("[⟦⟧]", "", text)
    if label not in (CATEGORIES if marks else OTHER_LABELS) or len(text) - len(prompt) != 2 * len(marks):
        raise ValueError(f"The label and marks of {row['id']} do not agree with training/README.md.")
    return Example(row["lang"], row["group"], label, row.get("everywhere", False), prompt, marks)
