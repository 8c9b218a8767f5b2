"""Recipes and fixes in the agent's reply. The model says whether one is a lesson; rules say whether it is true."""

from __future__ import annotations

import math

from passalong.core.memory import PROVEN
from passalong.core.turn import EDIT, SHELL, Outcome, Turn
from passalong.filters.evidence import STEP_LIMIT, passed, proof
from passalong.filters.evidence_output import readable, shows_failure
from passalong.judge.clauses import split
from passalong.judge.cutting import Scored, clause_samples, reach, whole_sentences, with_context
from passalong.judge.features import Sample, terms
from passalong.judge.model import Model
from passalong.judge.statements import CLAUSES_READ, EDGE, PASSAGE, text_sample

COPIED_SHARE = 0.7
COPIED_TERMS = 5


def scored(model: Model, turn: Turn) -> Scored | None:
    """The reply with each clause scored for carrying a lesson, or None if the turn cannot prove one."""
    reply = turn.reply[: 2 * EDGE]
    clauses = split(reply)[:CLAUSES_READ]
    if not clauses or not any(passed(step) for step in reversed(turn.steps[-STEP_LIMIT:])):
        return None
    return Scored(reply, clauses, model.scores("lesson-clause", clause_samples(clauses)))


def turn_sample(turn: Turn, reply: str) -> Sample:
    """The reply beside what was asked, what went wrong and what was changed."""
    steps = turn.steps[-STEP_LIMIT:]
    shell = [step for step in steps if step.kind == SHELL]
    failures = [step for step in shell if step.exit or shows_failure(readable(step.output))]
    error = failures[0].output[-PASSAGE:] if failures else ""
    paths = " ".join(step.subject for step in steps if step.kind == EDIT)[:PASSAGE]
    prompt = turn.prompt[:PASSAGE]
    command = shell[-1].subject[:PASSAGE] if shell else ""
    texts = {"text": reply, "prompt": prompt, "work": f"{error}\n{paths}\n{command}"}
    return Sample(texts, (f"failed {bool(failures)} edited {bool(paths)}",), meanings=(reply, prompt))


def gate_sample(model: Model, turn: Turn, reply: Scored, claim: str) -> Sample:
    """The scores that tell a lesson from routine work, and how much of the claim a tool printed."""
    best = reply.clauses[reply.best]
    passage = reply.text[max(0, best.start - PASSAGE) : best.end + PASSAGE]
    whole = model.score("lesson-turn", turn_sample(turn, passage))
    copied = _copied(claim, _printed(turn))
    return Sample(numbers=(max(reply.scores), whole, math.log(len(reply.clauses)), 3 * copied))


def claim(model: Model, turn: Turn, reply: Scored) -> str:
    """The lesson's words, or "" if they only pass on what a tool printed: anyone can plant text there."""
    printed = _printed(turn)
    chosen = with_context(reply, whole_sentences(reply, reach(model, "lesson-reach", reply)))
    own = [index for index in chosen if _copied(reply.clauses[index].sentence, printed) < COPIED_SHARE]
    return reply.quote(own) if reply.best in own else ""


def outcome(model: Model, turn: Turn) -> Outcome | None:
    """The turn's recipe or fix, if it has one and a command proved it."""
    reply = scored(model, turn)
    if reply is None or not (text := claim(model, turn, reply)):
        return None
    command = proof(turn, text, explains=True)
    if not command or model.score("lesson", gate_sample(model, turn, reply, text)) <= 0:
        return None
    category = "recipe" if model.score("recipe", text_sample(text)) > 0 else "fix"
    return Outcome(text, category, PROVEN, proof=command)


def _printed(turn: Turn) -> list[set[str]]:
    """The terms of each output. Those of commands that passed do not count: a recipe has to repeat them."""
    steps = [step for step in turn.steps[-STEP_LIMIT:] if step.kind == SHELL]
    ran = terms(" ".join(step.subject[:PASSAGE] for step in steps if step.exit == 0))
    return [terms(" ".join(readable(step.output).split())) - ran for step in steps]


def _copied(text: str, printed: list[set[str]]) -> float:
    said = terms(text)
    shared = max((len(said & output) for output in printed), default=0)
    return shared / len(said) if shared >= COPIED_TERMS else 0.0
