"""What each head learns from. A head may use the scores of those listed before it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from passalong.filters.evidence import proof
from passalong.judge import approvals, lessons, statements
from passalong.judge.clauses import Clause, split
from passalong.judge.cutting import Scored, clause_samples, reach_samples
from passalong.judge.features import Sample
from passalong.judge.model import Model
from passalong.judge.options import options
from passalong.judge.statements import text_sample
from training.examples import Example, Spans, is_marked

Rows = Iterator[tuple[Sample, bool]]


@dataclass(frozen=True)
class Recipe:
    """`freedom` is the inverse of regularisation. A gate passes the share `false_keeps` of its negatives."""

    name: str
    rows: Callable[[Model, Example], Rows]
    freedom: float = 2.0
    false_keeps: float | None = None


def _by_marks(samples: Iterable[Sample], clauses: list[Clause], marks: Spans) -> Rows:
    return zip(samples, (is_marked(clause, marks) for clause in clauses), strict=True)


def _reach(scored: Scored, marks: Spans) -> Rows:
    if is_marked(scored.clauses[scored.best], marks):
        rows = _by_marks(reach_samples(scored), scored.clauses, marks)
        yield from (row for index, row in enumerate(rows) if index != scored.best)


def _prompt(example: Example) -> Scored | None:
    """The prompt, if its label says whether it states anything. An approval or a refusal may do either."""
    unclear = _proposes(example) or example.kind == "recombined"
    return None if unclear else statements.read(example.turn.prompt)


def _statement_clause(model: Model, example: Example) -> Rows:
    if prompt := _prompt(example):
        yield from _by_marks(clause_samples(prompt.clauses), prompt.clauses, example.prompt_marks)


def _statement_passage(model: Model, example: Example) -> Rows:
    if prompt := _prompt(example):
        start, end = statements.passage(statements.scored(model, prompt))
        yield text_sample(prompt.text[start:end]), any(start <= mark < end for mark, _ in example.prompt_marks)


def _statement(model: Model, example: Example) -> Rows:
    if example.kind == "prompts" and (prompt := _prompt(example)):
        yield statements.gate_sample(model, statements.scored(model, prompt)), example.keep


def _statement_reach(model: Model, example: Example) -> Rows:
    if example.prompt_marks and (prompt := _prompt(example)):
        yield from _reach(statements.scored(model, prompt), example.prompt_marks)


def _category(kind: str, name: str, model: Model, example: Example) -> Rows:
    if example.kind == kind and example.keep:
        yield text_sample(example.marked), example.label == name


def _personal(model: Model, example: Example) -> Rows:
    if example.kind == "prompts" and example.keep:
        yield text_sample(example.marked), example.everywhere


def _everywhere(model: Model, example: Example) -> Rows:
    if example.kind == "prompts" and example.keep:
        yield statements.scope_sample(model, example.marked), example.everywhere


def _proposes(example: Example) -> bool:
    return example.label in ("approved-proposal", "declined")


def _reply(example: Example) -> str:
    return "" if example.kind == "recombined" else example.turn.previous_reply or example.turn.reply


def _proposal(model: Model, example: Example) -> Rows:
    if reply := _reply(example):
        yield text_sample(reply), _proposes(example)
    elif example.kind == "answers":
        yield text_sample("\n".join(_asked_and_answered(example))), _proposes(example)


def _offer(model: Model, example: Example) -> Rows:
    """Whether a reply puts anything to the user. An "ok" after a report approves nothing."""
    if reply := _reply(example):
        yield text_sample(reply), _proposes(example) or example.label == "one-off-task"


def _proposal_clause(model: Model, example: Example) -> Rows:
    reply = example.turn.previous_reply
    if not reply or example.label == "declined":
        return
    clauses, offered = split(reply), options(reply)
    rows = _by_marks(clause_samples(clauses), clauses, example.reply_marks)
    for clause, (sample, marked) in zip(clauses, rows, strict=True):
        rival = example.keep and any(option.start < clause.end <= option.end for option in offered)
        if marked or not rival:  # An option that was not picked is a lasting proposal all the same.
            yield sample, marked


def _holding(model: Model, example: Example) -> Rows:
    if split(reply := _reply(example)):
        yield approvals.holding_sample(model, reply), _proposes(example)


def _asked_and_answered(example: Example) -> tuple[str, str]:
    if example.kind == "answers":
        return example.turn.steps[0].subject, example.turn.steps[0].output
    return example.turn.previous_reply, example.turn.prompt


def _assent(model: Model, example: Example) -> Rows:
    """Agreeing to a next step is assent too."""
    asked, answer = _asked_and_answered(example)
    if asked:
        asked = f"{asked}\n{answer}" if example.kind == "answers" else asked
        yield approvals.assent_sample(asked, answer), example.keep or example.label == "one-off-task"


def _exchange(model: Model, example: Example) -> Rows:
    """Whether what was agreed to lasts."""
    if example.kind in ("approvals", "answers") and example.label != "declined":
        yield approvals.exchange_sample(*_asked_and_answered(example)), example.keep


def _every_point(model: Model, example: Example) -> Rows:
    reply = example.turn.previous_reply
    if example.keep and (offered := options(reply)):
        marked = sum(any(option.start <= at < option.end for at, _ in example.reply_marks) for option in offered)
        yield approvals.points_sample(reply, example.turn.prompt), marked == len(offered)


def _choice(model: Model, example: Example) -> Rows:
    if example.kind == "approvals" and example.keep:
        reply = example.turn.previous_reply
        samples = approvals.choice_samples(model, reply, clauses := split(reply), example.turn.prompt)
        yield from _by_marks(samples, clauses, example.reply_marks)


def _choice_reach(model: Model, example: Example) -> Rows:
    if example.kind == "approvals" and example.keep:
        reply = approvals.scored(model, example.turn.previous_reply, example.turn.prompt)
        yield from _reach(reply, example.reply_marks)


def _amendment(model: Model, example: Example) -> Rows:
    if example.kind == "approvals" and example.keep and (prompt := statements.read(example.turn.prompt)):
        samples = approvals.amendment_samples(statements.scored(model, prompt))
        yield from _by_marks(samples, prompt.clauses, example.prompt_marks)


def _approval(model: Model, example: Example) -> Rows:
    if split(example.turn.previous_reply):
        reply = approvals.scored(model, example.turn.previous_reply, example.turn.prompt)
        accepted = example.kind == "recombined" and example.label != "declined"
        yield approvals.gate_sample(model, reply, example.turn.prompt), example.keep or accepted


def _answer(model: Model, example: Example) -> Rows:
    if example.kind == "answers":
        yield approvals.answer_sample(model, example.turn.steps[0]), example.keep


def _has_lesson_label(example: Example) -> bool:
    """An unproven claim reads like a lesson. Dropping it is the rules' job, so it teaches nothing here."""
    return example.kind == "lessons" and example.label != "unproven-claim"


def _lesson_clause(model: Model, example: Example) -> Rows:
    if _has_lesson_label(example):
        clauses = split(example.turn.reply)
        yield from _by_marks(clause_samples(clauses), clauses, example.reply_marks)


def _lesson_turn(model: Model, example: Example) -> Rows:
    if example.kind == "lessons":
        yield lessons.turn_sample(example.turn, example.turn.reply), example.keep


def _lesson_reach(model: Model, example: Example) -> Rows:
    if example.kind == "lessons" and example.keep and (reply := lessons.scored(model, example.turn)):
        yield from _reach(reply, example.reply_marks)


def _lesson(model: Model, example: Example) -> Rows:
    if example.kind == "lessons" and (reply := lessons.scored(model, example.turn)):
        claim = lessons.claim(model, example.turn, reply)
        if claim and proof(example.turn, claim, explains=True):
            yield lessons.gate_sample(model, example.turn, reply, claim), example.keep


# One turn can pass any of four gates, and together they may keep 3% of the turns that hold nothing.
RECIPES = (
    Recipe("statement-clause", _statement_clause, 10),
    Recipe("statement-passage", _statement_passage, 12),
    Recipe("statement", _statement, false_keeps=0.018),
    Recipe("statement-reach", _statement_reach),
    *(Recipe(name, partial(_category, "prompts", name), 5) for name in statements.CATEGORIES),
    Recipe("personal", _personal, 5),
    Recipe("everywhere", _everywhere, false_keeps=0.005),
    Recipe("proposal", _proposal, 10),
    Recipe("offer", _offer, 10),
    Recipe("proposal-clause", _proposal_clause, 5),
    Recipe("holding", _holding, false_keeps=0.1),
    Recipe("assent", _assent, 10),
    Recipe("exchange", _exchange, 10),
    Recipe("every-point", _every_point),
    Recipe("choice", _choice),
    Recipe("choice-reach", _choice_reach),
    Recipe("amendment", _amendment),
    Recipe("approval", _approval, false_keeps=0.035),
    Recipe("answer", _answer, false_keeps=0.03),
    Recipe("lesson-clause", _lesson_clause, 5),
    Recipe("lesson-turn", _lesson_turn, 5),
    Recipe("lesson-reach", _lesson_reach),
    Recipe("lesson", _lesson, false_keeps=0.02),
    Recipe("recipe", partial(_category, "lessons", "recipe"), 5),
)
