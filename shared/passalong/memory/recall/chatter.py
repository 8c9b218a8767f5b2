"""Telling chatter from a request by its words, where no model can be asked. `training.need` learns the weights."""

import json
import os
from functools import cache

from passalong.core import words

WEIGHTS = os.path.join(os.path.dirname(__file__), "chatter.json")
BIAS = ""
_LONGEST, _LONGEST_GO_AHEAD = 300, 60
_GO_AHEAD_WORDS = (
    "agree ahead approve carry continue done fine go going good great keep lgtm looks next option proceed right sounds "
    "sure yeah yep yup давай дальше продолжай 继续"
)


def is_go_ahead(prompt: str) -> bool:
    """Whether a prompt only says to go on, or picks an option by its number, and so names no subject."""
    return len(prompt) <= _LONGEST_GO_AHEAD and all(
        term in _go_ahead_terms() or (len(term) == 1 and term.isascii()) for term in words.key_terms(prompt)
    )


@cache
def _go_ahead_terms() -> frozenset[str]:
    return frozenset(words.terms(_GO_AHEAD_WORDS))


def is_chatter(prompt: str) -> bool:
    """Whether a prompt is thanks, small talk or passing news, and asks for nothing."""
    if len(prompt) > _LONGEST:
        return False
    weights = _weights()
    return weights[BIAS] + sum(weights.get(feature, 0) for feature in features(prompt)) > 0


@cache
def _weights() -> dict[str, float]:
    with open(WEIGHTS, "rb") as file:
        return dict(json.load(file))


def features(prompt: str) -> set[str]:
    """A prompt's terms, its first term, its question mark and whether it names code."""
    terms = words.terms(prompt)
    signs = {"?": "?" in prompt or "？" in prompt, "`": bool(words.identifiers(prompt))}
    return {*terms, *(f"^{term}" for term in terms[:1]), *(sign for sign, present in signs.items() if present)}
