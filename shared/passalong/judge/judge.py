"""What a finished turn leaves behind."""

from __future__ import annotations

from passalong.core.turn import ANSWER, Outcome, Turn
from passalong.judge import approvals, statements
from passalong.judge.features import terms
from passalong.judge.model import NGRAMS_ONLY, WEIGHTS, Embedder, Model, Reader, load

ANSWERS_READ = 12


class Judge:
    """Uses the encoder if weights were trained for that very model, and n-grams alone otherwise."""

    def __init__(self, encoder: Embedder | None) -> None:
        known = encoder is not None and (WEIGHTS / f"{encoder.fingerprint}.npz").is_file()
        self._encoder = encoder if known else None
        self._common, self._heads = load(self._encoder.fingerprint if self._encoder else NGRAMS_ONLY)

    def outcomes(self, turn: Turn) -> list[Outcome]:
        """What is worth keeping from a turn whose text is already redacted. Usually nothing."""
        return outcomes(self._model(), turn)

    def proposal(self, reply: str) -> str:
        """The part of a reply that the next prompt might approve, or "" if it proposes nothing lasting."""
        model = self._model()
        passage = approvals.passage(model, reply)
        return passage if approvals.worth_holding(model, passage) else ""

    def _model(self) -> Model:
        # A new reader, so that no dropped text lingers.
        return Model(self._heads, Reader(self._common, self._encoder))


def outcomes(model: Model, turn: Turn) -> list[Outcome]:
    """The user's statements and approvals, then the agent's proven lesson."""
    found: list[Outcome | None] = []
    if prompt := statements.read(turn.prompt):
        prompt = statements.scored(model, prompt)
        approval = approvals.outcome(model, turn.previous_reply, prompt)
        covered = terms(approval.text) if approval else set()
        found += [
            approval,
            *(one for one in statements.outcomes(model, prompt) if not terms(one.text) <= covered),
        ]
    answers = [step for step in turn.steps if step.kind == ANSWER]
    found += [approvals.answered(model, step) for step in answers[:ANSWERS_READ]]
    return list(dict.fromkeys(outcome for outcome in found if outcome))
