"""Lasting proposals that the user accepts, picks or amends, in a prompt or through a question tool."""

from __future__ import annotations

from passalong.core.memory import CAPTURED_LIMIT, STATED
from passalong.core.turn import Outcome, Step
from passalong.judge.clauses import Clause, split
from passalong.judge.cutting import (
    GAP,
    REACH_IN_SENTENCE,
    Scored,
    clause_samples,
    log_chance,
    reach,
    shortened,
    whole_sentences,
    with_context,
)
from passalong.judge.features import Sample, terms, tokens
from passalong.judge.model import Model
from passalong.judge.options import Option, echoes, mentions, options
from passalong.judge.statements import everywhere, text_sample

CATEGORY = "approved-proposal"
PROPOSAL_LIMIT = 1_500
# An approval opens its prompt, and the yes or no comes first of all. What follows is the next request.
ANSWER_LIMIT = 400
ASSENT_LIMIT = 80


def passage(model: Model, reply: str) -> str:
    """The part of a reply most likely to propose something lasting: its closing paragraphs, or its opening."""
    reply = reply.strip()
    if len(reply) <= PROPOSAL_LIMIT // 2:
        return reply
    tail = reply[-PROPOSAL_LIMIT:]
    offered = options(tail)
    breaks = [
        at + 2
        for at in range(len(tail) - 100)
        if tail.startswith("\n\n", at) and not (offered and offered[0].start - 2 <= at < offered[-1].start)
    ]
    whole = tail if tail == reply else tail.partition("\n")[2] or tail
    opening = reply if tail == reply else reply[:PROPOSAL_LIMIT].rpartition("\n")[0] or reply[:PROPOSAL_LIMIT]
    candidates = [whole, opening, *(tail[at:] for at in breaks[-6:])]
    return max(candidates, key=lambda text: model.score("proposal", text_sample(text))).strip()


def worth_holding(model: Model, reply: str) -> bool:
    """Whether the next prompt could turn this passage into a memory."""
    return bool(split(reply)) and model.score("holding", holding_sample(model, reply)) > 0


def holding_sample(model: Model, reply: str) -> Sample:
    """How much a reply reads like a lasting proposal, as a whole and at its best clause."""
    clause = max(model.scores("proposal-clause", clause_samples(split(reply))))
    proposal, offer = (model.score(name, text_sample(reply)) for name in ("proposal", "offer"))
    return Sample(numbers=(proposal, log_chance(offer), clause))


def assent_sample(reply: str, prompt: str) -> Sample:
    """A prompt as an answer to the reply before it."""
    prompt = prompt[:ANSWER_LIMIT]
    clauses, offered, said = split(prompt), options(reply), terms(prompt)
    opening = clauses[0].text if clauses else ""
    named = [tag for tags in mentions(prompt, offered) for tag in tags]
    tags = (*named, f"options {bool(offered)}", f"length {len(tokens(prompt)).bit_length()}")
    shares = [len(words & terms(reply)) / max(len(words), 1) for words in (said, terms(opening))]
    return Sample({"text": prompt[:ASSENT_LIMIT], "opening": opening}, tags, tuple(shares), (prompt[:ASSENT_LIMIT],))


def choice_samples(model: Model, reply: str, clauses: list[Clause], prompt: str) -> list[Sample]:
    """Each clause of the reply, with every way in which the prompt points at it or at another option."""
    prompt = prompt[:ANSWER_LIMIT]
    offered = options(reply)
    named = mentions(prompt, offered)
    by_option = echoes(prompt, [reply[option.start : option.end] for option in offered])
    by_clause = echoes(prompt, [clause.text for clause in clauses])
    loudest = max((weight for weight, _ in by_option), default=0.0)
    words = tokens(prompt)[:6]
    samples = []
    for index, (clause, sample) in enumerate(zip(clauses, clause_samples(clauses), strict=True)):
        place = _place(offered, clause)
        weight, tags = by_clause[index]
        third = 3 * index // len(clauses)
        tags = [*tags, f"offered {bool(offered)} {place is None} {any(named)}"]
        tags += [f"{word} at {third}" for word in words if not offered]
        picked = (0.0, 0.0, 0.0, 0.0)
        if place is not None:
            echo, around = by_option[place]
            tags += [*named[place], *around]
            passed_over = any(named) and not named[place]
            picked = (float("named first" in named[place]), float(passed_over), echo, echo - loudest)
        numbers = (model.score("proposal-clause", sample) / 2, weight, *picked)
        samples.append(Sample({}, (*tags, *sample.tags), numbers))
    return samples


def scored(model: Model, reply: str, prompt: str) -> Scored:
    """The reply with each clause scored for being what the prompt accepts."""
    clauses = split(reply)
    return Scored(reply, clauses, model.scores("choice", choice_samples(model, reply, clauses, prompt)))


def exchange_sample(asked: str, answer: str) -> Sample:
    """What the agent put to the user, beside the answer, which may limit it to this once."""
    answer = answer[:ANSWER_LIMIT]
    return Sample({"text": asked, "answer": answer}, meanings=(asked, answer))


def gate_sample(model: Model, reply: Scored, prompt: str) -> Sample:
    """The scores that must all be high: the proposal lasts, the user agrees, and to this very part."""
    assent = model.score("assent", assent_sample(reply.text, prompt))
    chosen = model.score("proposal-clause", clause_samples(reply.clauses)[reply.best])
    exchange = model.score("exchange", exchange_sample(reply.text, prompt))
    offer = model.score("offer", text_sample(reply.text))
    return Sample(numbers=(*map(log_chance, (offer, assent, exchange, chosen)), max(reply.scores)))


def points_sample(reply: str, prompt: str) -> Sample:
    """A list in a reply, as one plan that is accepted whole or as alternatives of which one is picked."""
    offered, prompt = options(reply), prompt[:ANSWER_LIMIT]
    around = reply[: offered[0].start] + reply[offered[-1].start :].partition("\n")[2]
    weights = [weight for weight, _ in echoes(prompt, [reply[option.start : option.end] for option in offered])]
    numbers = (2.0 * any(mentions(prompt, offered)), 2.0 * bool(offered[0].label), max(weights) - min(weights))
    return Sample({"text": around, "answer": prompt}, (), numbers)


def amendment_samples(prompt: Scored) -> list[Sample]:
    """Each clause of an approving prompt, with its score as a statement."""
    return [
        Sample(sample.texts, sample.tags, (score / 2,))
        for sample, score in zip(clause_samples(prompt.clauses), prompt.scores, strict=True)
    ]


def outcome(model: Model, previous_reply: str, prompt: Scored) -> Outcome | None:
    """The proposal that a scored prompt accepts, followed by its amendment."""
    if not worth_holding(model, text := passage(model, previous_reply)):
        return None
    reply = scored(model, text, prompt.text)
    if model.score("approval", gate_sample(model, reply, prompt.text)) <= 0:
        return None
    scores = model.scores("amendment", amendment_samples(prompt))
    early = [at for at, clause in enumerate(prompt.clauses) if clause.start < ANSWER_LIMIT]
    amendment = ""
    # A lost amendment would record what the user did not approve.
    if changes := [at for at in early if scores[at] > REACH_IN_SENTENCE]:
        amendment = GAP + prompt.quote(list(range(changes[0], changes[-1] + 1)), CAPTURED_LIMIT // 2)
    text = reply.quote(_accepted(model, reply, prompt.text), CAPTURED_LIMIT - len(amendment)) + amendment
    return Outcome(text, CATEGORY, STATED, everywhere(model, text))


def answer_sample(model: Model, step: Step) -> Sample:
    """The scores for a question that the client's own tool put, and for what the user answered."""
    question, answer = step.subject[:PROPOSAL_LIMIT], step.output[:ANSWER_LIMIT]
    lasting = model.score("proposal", text_sample(f"{question}\n{answer}"))
    assent = model.score("assent", assent_sample(f"{question}\n{answer}", answer))
    exchange = model.score("exchange", exchange_sample(question, answer))
    return Sample(numbers=(lasting, log_chance(assent), exchange))


def answered(model: Model, step: Step) -> Outcome | None:
    """The question and its answer, if they settle something that lasts."""
    answer = step.output.strip()
    if not answer or model.score("answer", answer_sample(model, step)) <= 0:
        return None
    return Outcome(shortened(f"{step.subject.strip()[: CAPTURED_LIMIT // 2]}{GAP}{answer}"), CATEGORY, STATED)


def _accepted(model: Model, reply: Scored, prompt: str) -> list[int]:
    """The clauses of the accepted proposal: every point of a list, or one option and none of its rivals."""
    chosen = reach(model, "choice-reach", reply)
    offered = options(reply.text)
    places = [_place(offered, clause) for clause in reply.clauses]
    place = places[reply.best]
    chosen = with_context(reply, whole_sentences(reply, chosen))
    if place is None:
        return chosen
    if model.score("every-point", points_sample(reply.text, prompt)) > 0:
        return sorted({*chosen, *(index for index, other in enumerate(places) if other is not None)})
    return [index for index, other in enumerate(places) if other == place or (other is None and index in chosen)]


def _place(offered: list[Option], clause: Clause) -> int | None:
    return next((at for at, option in enumerate(offered) if option.start < clause.end <= option.end), None)
