"""Decides which sentences of a prompt state a lasting rule."""

import math

from passalong.core.memory import STATED
from passalong.core.turn import Outcome, Turn
from passalong.judge import cutting, wording
from passalong.judge.model import CATEGORIES, Model, load
from passalong.judge.sentences import Sentence, prose, split
from passalong.text.quotes import is_taken_back

# For each strength of wording: the log-odds that a sentence needs, and how many more each time that the prompt's length
# doubles. Long prompts are mostly briefs and pastes, and long sentences score high on their jargon alone.
NEEDED = {"change": (-4.5, 0.6), "rule": (-1.1, 0.6), "hint": (0.6, 2.5), "none": (1.9, 2.5), "task": (3.0, 2.5)}
SHORT_PROMPT, SHORT_SENTENCE = 150, 80
# The log-odds at which a neighbour joins a rule, and at which a rule is about the person rather than the project.
NEIGHBOUR, EVERYWHERE = -0.5, 1.0
# How much text on either side of a sentence is read with it.
PASSAGE = 150
# A sentence that falls this far short by itself is not read again with its passage.
PASSAGE_GAIN = 2.0
LONGEST_SENTENCE, SENTENCES_READ = 350, 100
RULES_A_TURN = 3


class Judge:
    """Keeps a sentence if its wording and its learned score both say that it lasts. In doubt it keeps nothing."""

    def __init__(self, model: Model | None = None) -> None:
        self._model = model or load()

    def outcomes(self, turn: Turn) -> list[Outcome]:
        """What is worth keeping from a turn's prompt, which is already redacted. Usually nothing."""
        text = prose(turn.prompt)
        sentences = [cutting.without_requests(one) for one in split(text)[:SENTENCES_READ]]
        scores = [self._score(text, sentences, at) for at in range(len(sentences))]
        margins = [self._margin(text, one, score) for one, score in zip(sentences, scores, strict=True)]
        related = {at for at, one in enumerate(sentences) if _may_join(one, scores[at])}
        rules: list[range] = []
        for at in sorted(range(len(sentences)), key=margins.__getitem__, reverse=True):
            if margins[at] <= 0 or len(rules) == RULES_A_TURN:
                break
            rule = cutting.extent(sentences, at, related)
            if rule and all(set(rule).isdisjoint(other) for other in rules):
                rules.append(rule)
        rules.sort(key=min)
        return [self._outcome(text[sentences[rule[0]].start : sentences[rule[-1]].end]) for rule in rules]

    def _score(self, text: str, sentences: list[Sentence], at: int) -> float:
        """The learned log-odds that a sentence lasts, unless its wording or what surrounds it rules that out."""
        sentence, lead_in = sentences[at], sentences[cutting.lead_in(sentences, at)]
        if len(sentence.text) > LONGEST_SENTENCE or any(wording.rules_out(one.bare) for one in {sentence, lead_in}):
            return -math.inf
        return -math.inf if is_taken_back(text, sentence.end) else self._model.scores(sentence.text)["sentence"]

    def _margin(self, text: str, sentence: Sentence, score: float) -> float:
        """By how much a sentence, read with the passage around it, passes the score that its wording calls for."""
        needed, per_doubling = NEEDED[wording.strength(sentence.bare)]
        needed += per_doubling * _doublings(len(text), SHORT_PROMPT) + _doublings(len(sentence.text), SHORT_SENTENCE)
        if score < needed - PASSAGE_GAIN:
            return -math.inf
        passage = text[max(0, sentence.start - PASSAGE) : sentence.end + PASSAGE].strip()
        return (score + self._model.scores(passage)["passage"]) / 2 - needed

    def _outcome(self, text: str) -> Outcome:
        scores = self._model.scores(text)
        return Outcome(text, max(CATEGORIES, key=scores.__getitem__), STATED, scores["everywhere"] > EVERYWHERE)


def _may_join(sentence: Sentence, score: float) -> bool:
    """Whether a sentence is enough like a rule to be kept with one that stands next to it."""
    return score > NEIGHBOUR or (score > -math.inf and wording.strength(sentence.bare) in ("change", "rule"))


def _doublings(length: int, short: int) -> float:
    return max(0.0, math.log2(length / short))
