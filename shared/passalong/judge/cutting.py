"""Finds the clause that carries a memory, then how far around it the memory reaches."""

from __future__ import annotations

import math
from dataclasses import dataclass

from passalong.core.memory import CAPTURED_LIMIT
from passalong.judge.clauses import Clause
from passalong.judge.features import Sample, tokens
from passalong.judge.model import Model

# Odds of one in four are enough to take a clause: a stray one costs less than a lost key term.
REACH = -1.1
GAP = " … "


@dataclass(frozen=True)
class Scored:
    """A text with a score for each of its clauses, of which there is at least one."""

    text: str
    clauses: list[Clause]
    scores: list[float]

    @property
    def best(self) -> int:
        """Which clause scored highest."""
        return self.scores.index(max(self.scores))

    def quote(self, chosen: list[int]) -> str:
        """The chosen clauses in their original words, less the weakest if they are too long for a memory."""
        chosen = sorted(chosen)
        while len(text := self._joined(chosen)) > CAPTURED_LIMIT and len(chosen) > 1:
            chosen.remove(min(chosen[0], chosen[-1], key=self.scores.__getitem__))
        return shortened(text)

    def _joined(self, chosen: list[int]) -> str:
        stretches = (self.text[self.clauses[run[0]].start : self.clauses[run[-1]].end] for run in runs(chosen))
        return GAP.join(stretch.rstrip(" ,;:，；：-–—") for stretch in stretches)


def shortened(text: str) -> str:
    """The text, cut with an ellipsis if it is too long for a memory."""
    return text if len(text) <= CAPTURED_LIMIT else text[: CAPTURED_LIMIT - 1] + "…"


def runs(chosen: list[int]) -> list[list[int]]:
    """Ascending numbers, grouped where they follow one another."""
    groups: list[list[int]] = []
    for index in chosen:
        if groups and groups[-1][-1] == index - 1:
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def clause_samples(clauses: list[Clause]) -> list[Sample]:
    """Each clause with its sentence, and with how its neighbours begin."""
    samples = []
    for index, clause in enumerate(clauses):
        before = clauses[index - 1].text if index else ""
        after = clauses[index + 1].text if index + 1 < len(clauses) else ""
        tags = (
            *_edges("self", clause.text),
            *_edges("before", before),
            *_edges("after", after),
            f"item {clause.item}",
        )
        texts = {"clause": clause.text, "sentence": clause.sentence}
        samples.append(Sample(texts, tags, meanings=(clause.text, clause.sentence)))
    return samples


def reach_samples(scored: Scored) -> list[Sample]:
    """Each clause as seen from the best one."""
    best, clauses, scores = scored.best, scored.clauses, scored.scores
    samples = []
    for index, clause in enumerate(clauses):
        distance = max(-3, min(3, index - best))
        together = clause.sentence_start == clauses[best].sentence_start
        low, high = sorted((index, best))
        lines = min(2, scored.text.count("\n", clauses[low].end, clauses[high].start))
        side = f"{index < best} {together}"
        tags = (
            f"at {distance} {together}",
            f"lines {lines} {clause.item} {clauses[best].item}",
            *_edges(side, clause.text),
            *_edges(f"before {side}", clauses[index - 1].text if index else ""),
        )
        numbers = (scores[index] / 2, scores[best] / 2, min(scores[low : high + 1]) / 2, float(together))
        samples.append(Sample({"clause": clause.text}, tags, numbers))
    return samples


def reach(model: Model, head: str, scored: Scored) -> list[int]:
    """The best clause and those that belong with it. No sentence is left with a hole."""
    scores = model.scores(head, reach_samples(scored))
    sentences: dict[int, list[int]] = {}
    for index, clause in enumerate(scored.clauses):
        if scores[index] > REACH or index == scored.best:
            sentences.setdefault(clause.sentence_start, []).append(index)
    return [index for taken in sentences.values() for index in range(taken[0], taken[-1] + 1)]


def log_chance(score: float) -> float:
    """The logarithm of the probability that log-odds stand for. A sum of these means "all of them"."""
    return min(score, 0) - math.log1p(math.exp(-abs(score)))


def _edges(name: str, text: str) -> tuple[str, ...]:
    words = tokens(text) or [""]
    return (
        f"{name} opens {words[0]}",
        f"{name} opens {words[:2]}",
        f"{name} ends {words[-1]}",
        f"{name} length {len(words).bit_length()}",
    )
