"""Decisions, conventions, preferences and gotchas that the user states."""

from __future__ import annotations

import math

from passalong.core.memory import CAPTURED_LIMIT, STATED
from passalong.core.turn import Outcome
from passalong.filters.machine_text import own_words, unquoted
from passalong.judge.clauses import split
from passalong.judge.cutting import Scored, clause_samples, reach, runs, with_context
from passalong.judge.features import Sample
from passalong.judge.model import Model

CATEGORIES = ("decision", "convention", "preference", "gotcha")
# People put their own words before or after what they paste, so a huge prompt is read at both ends.
EDGE = 4_000
CLAUSES_READ = 120
PASSAGE = 300
RULES_A_TURN = 5


def read(prompt: str) -> Scored | None:
    """The user's own clauses, not yet scored, or None if there are none."""
    if len(prompt) > 2 * EDGE:
        prompt = f"{prompt[:EDGE]}\n{prompt[-EDGE:]}"
    words = own_words(prompt)
    clauses = split(words)
    if len(clauses) > CLAUSES_READ:
        clauses = clauses[: CLAUSES_READ // 2] + clauses[-CLAUSES_READ // 2 :]
    return Scored(words, clauses, []) if clauses else None


def scored(model: Model, prompt: Scored) -> Scored:
    """The prompt with each clause scored for holding something that lasts."""
    return Scored(prompt.text, prompt.clauses, model.scores("statement-clause", clause_samples(prompt.clauses)))


def text_sample(text: str) -> Sample:
    """A text taken whole."""
    return Sample({"text": text}, meanings=(text,))


def passage(prompt: Scored) -> tuple[int, int]:
    """Where the text around the best clause starts and ends."""
    best = prompt.clauses[prompt.best]
    return max(0, best.start - PASSAGE), best.end + PASSAGE


def gate_sample(model: Model, prompt: Scored) -> Sample:
    """The scores that decide whether anything is kept: of the best clauses, and of the passage around them."""
    best, (start, end) = prompt.clauses[prompt.best], passage(prompt)
    first, second, *_ = sorted(prompt.scores * 2, reverse=True)[:: 2 if len(prompt.scores) > 1 else 1]
    whole = model.score("statement-passage", text_sample(prompt.text[start:end]))
    quoted = unquoted(prompt.text.replace("`", " "))[best.start : best.end].count("_") / len(best.text) > 0.7
    asks = best.sentence.endswith(("?", "？"))
    return Sample(numbers=(first, second, whole, math.log(len(prompt.clauses)), 2 * quoted, 2 * asks))


def outcomes(model: Model, prompt: Scored) -> list[Outcome]:
    """What a scored prompt states that lasts: one outcome, or one for each separate rule."""
    if model.score("statement", gate_sample(model, prompt)) <= 0:
        return []
    groups = []
    chosen = reach(model, "statement-reach", prompt)
    chosen = sorted({index for run in runs(chosen) for index in with_context(prompt, run)})
    for run in runs(chosen):
        # A list stays together, under its heading, as long as it fits one memory.
        fits = prompt.clauses[run[-1]].end - prompt.clauses[run[0]].start <= CAPTURED_LIMIT
        starts = [at for at, index in enumerate(run) if at == 0 or (prompt.clauses[index].item and not fits)]
        groups += [run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]
    groups.sort(key=lambda group: -max(prompt.scores[index] for index in group))
    rules = [group for group in groups if prompt.best in group or max(prompt.scores[index] for index in group) > 0]
    return [_outcome(model, prompt.quote(rule)) for rule in sorted(rules[:RULES_A_TURN])]


def everywhere(model: Model, text: str) -> bool:
    """Whether a statement is so plainly about the person that it may cross projects."""
    return model.score("everywhere", scope_sample(model, text)) > 0


def scope_sample(model: Model, text: str) -> Sample:
    """How much a statement reads like one about the person."""
    return Sample(numbers=(model.score("personal", text_sample(text)),))


def _outcome(model: Model, text: str) -> Outcome:
    category = max(CATEGORIES, key=lambda name: model.score(name, text_sample(text)))
    return Outcome(text, category, STATED, everywhere(model, text))
