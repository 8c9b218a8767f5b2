"""Finds the clause that carries a memory, then how far around it the memory reaches."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from itertools import groupby, takewhile

from passalong.core.memory import CAPTURED_LIMIT
from passalong.judge.clauses import Clause
from passalong.judge.features import Sample, tokens
from passalong.judge.model import Model

# Long odds are enough to take a clause, the more so in a sentence that is kept anyway: a stray clause
# costs less than a lost key term.
REACH, REACH_IN_SENTENCE = -1.5, -2.5
GAP = " … "

_POINTS_BACK = re.compile(
    r"(?i)(?:that|those|it|its|they|them|so|which|same|because|otherwise|not here|this (?:is|goes|applies|means)"
    r"|это|он[аио]?|его|е[её]|их|поэтому|так что|иначе|потому)\b|它|所以|否则|不然|因此|这样|这条|这是"
)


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

    def quote(self, chosen: list[int], limit: int = CAPTURED_LIMIT) -> str:
        """The chosen clauses in their original words, less the weakest if they are too long for a memory."""
        chosen = sorted(chosen)
        while len(text := self._joined(chosen)) > limit and len(chosen) > 1:
            chosen.remove(min(chosen[0], chosen[-1], key=self.scores.__getitem__))
        return shortened(text, limit)

    def _joined(self, chosen: list[int]) -> str:
        stretches = (self.text[self.clauses[run[0]].start : self.clauses[run[-1]].end] for run in runs(chosen))
        return GAP.join(stretch.rstrip(" ,;:，；：-–—") for stretch in stretches)


def shortened(text: str, limit: int = CAPTURED_LIMIT) -> str:
    """The text, cut with an ellipsis if it is too long for a memory."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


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
            f"at {distance} best opens {tokens(clauses[best].sentence)[:1]}",
            f"at {distance} best length {len(tokens(clauses[best].sentence)).bit_length()}",
            *_edges(side, clause.text),
            *_edges(f"before {side}", clauses[index - 1].text if index else ""),
        )
        numbers = (scores[index] / 2, scores[best] / 2, min(scores[low : high + 1]) / 2, float(together))
        samples.append(Sample({"clause": clause.text}, tags, numbers))
    return samples


def reach(model: Model, head: str, scored: Scored) -> list[int]:
    """The best clause and those that belong with it. No sentence is left with a hole."""
    scores = model.scores(head, reach_samples(scored))
    scores[scored.best] = math.inf
    chosen: list[int] = []
    for sentence in sentences(scored):
        if max(scores[index] for index in sentence) > REACH:
            taken = [index for index in sentence if scores[index] > REACH_IN_SENTENCE]
            chosen += range(taken[0], taken[-1] + 1)
    return chosen


def sentences(scored: Scored) -> list[list[int]]:
    """The numbers of the clauses, sentence by sentence."""
    numbers = range(len(scored.clauses))
    return [list(group) for _, group in groupby(numbers, lambda index: scored.clauses[index].sentence_start)]


def whole_sentences(scored: Scored, chosen: list[int]) -> list[int]:
    """The chosen clauses with the rest of their sentences."""
    return [index for sentence in sentences(scored) if set(sentence) & set(chosen) for index in sentence]


def with_context(scored: Scored, chosen: list[int]) -> list[int]:
    """Ascending clauses, with the sentence that they point back to and whatever they introduce."""
    first, last = scored.clauses[chosen[0]], scored.clauses[chosen[-1]]
    more = []
    if chosen[0] and _POINTS_BACK.match(first.text):
        more += whole_sentences(scored, [chosen[0] - 1])
    if last.text.rstrip("*").endswith((":", "：")):
        following = sentences(scored)[len({clause.sentence_start for clause in scored.clauses[: chosen[-1] + 1]}) :]
        more += whole_sentences(scored, [chosen[-1] + 1])
        more += [index for item in takewhile(lambda one: scored.clauses[one[0]].item, following) for index in item]
    return sorted({*chosen, *more})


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
