"""Decides how far a memory reaches around the sentence that carries it, so that it reads on its own."""

import re

from passalong.core.memory import CAPTURED_LIMIT
from passalong.judge import wording
from passalong.judge.sentences import Sentence
from passalong.text.quotes import is_taken_back

_BETWEEN_CLAUSES = re.compile(r"[,;] +|[，；] *|(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])")


def without_requests(sentence: Sentence) -> Sentence:
    """The sentence without a request that opens or closes it. A sentence with a condition is left whole."""
    bare, start = sentence.bare, 0
    if wording.CONDITION.search(bare):
        return sentence
    for gap in _BETWEEN_CLAUSES.finditer(bare):
        before, after = bare[start : gap.start()], bare[gap.end() :]
        if wording.REQUEST.match(before):
            start = gap.end() if wording.SUBJECT.match(after) else start
        elif before and wording.REQUEST.match(after) and not wording.RULE.search(after):
            return sentence.part(start, gap.start())
    return sentence.part(start, len(bare))


def lead_in(sentences: list[Sentence], at: int) -> int:
    """Where the thought starts: at the line that introduces this sentence or its list, or at what it points back to."""
    before = at - 1
    while before >= 0 and sentences[at].listed and sentences[before].listed:
        before -= 1
    if before >= 0 and _introduces(sentences[before]):
        return before
    leans_back = wording.POINTS_BACK.match(sentences[at].bare) or is_taken_back(sentences[at].text, 0)
    return at - 1 if at and leans_back else at


def extent(sentences: list[Sentence], at: int, related: set[int]) -> range:
    """The sentence with its lead-in and the neighbours that continue it or are `related`. Empty if too long."""

    def fits(first: int, last: int) -> bool:
        inside = first >= 0 and last < len(sentences)
        return inside and sentences[last].end - sentences[first].start <= CAPTURED_LIMIT

    first, last = lead_in(sentences, at), at
    if not fits(first, last):
        return range(0)
    while fits(first, last + 1) and (_continues(sentences, first, last + 1) or last + 1 in related):
        last += 1
    while first - 1 in related and fits(earlier := lead_in(sentences, first - 1), last):
        first = earlier
    return range(first, last + 1)


def _introduces(sentence: Sentence) -> bool:
    return sentence.text.rstrip("*").endswith((":", "："))


def _continues(sentences: list[Sentence], first: int, at: int) -> bool:
    """Whether a sentence was introduced by those from `first` on, or points back at them."""
    sentence = sentences[at]
    if _introduces(sentences[at - 1]) or (sentence.listed and _introduces(sentences[first])):
        return True
    turns_away = wording.QUESTION.search(sentence.bare) or wording.REQUEST.match(sentence.bare)
    return not turns_away and wording.POINTS_BACK.match(sentence.bare) is not None
