"""Choosing the part of a long excerpt to show."""

from passalong.core import words

_SHOWN, _STRIDE = 700, 200


def best_span(text: str, query: str) -> tuple[int, int]:
    """The start and end of the stretch that holds most of the query's terms."""
    wanted = set(words.key_terms(query[:_SHOWN]))
    starts = range(0, max(len(text) - _SHOWN, 0) + _STRIDE, _STRIDE)
    best = max(starts, key=lambda start: len(wanted.intersection(words.key_terms(text[start : start + _SHOWN]))))
    start = max(text.rfind(" ", max(best - 40, 0), best) + 1, best - 40, 0)
    return start, best + _SHOWN
