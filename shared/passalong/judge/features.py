"""Turns words into hashed n-grams. No word is special here: training finds the ones that matter."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

BUCKETS = 1 << 19

_TOKEN = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+(?:'[a-z]+)?|[^\w\s]|\n")
_TERM = re.compile(r"(?=([\u4e00-\u9fff]{2}))|([^\W_\u4e00-\u9fff]{2,})")


@dataclass(frozen=True)
class Sample:
    """What one decision looks at.

    Each of `texts` gives n-grams, kept apart by its name. `tags` are features that are there or not.
    `meanings` are embedded, when there is a model.
    """

    texts: dict[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    numbers: tuple[float, ...] = ()
    meanings: tuple[str, ...] = ()


def tokens(text: str) -> list[str]:
    """Lower-case words, punctuation marks and single Chinese characters."""
    return _TOKEN.findall(text.lower().replace("’", "'").replace("ё", "е"))


def terms(text: str) -> set[str]:
    """Words cut to five letters, and pairs of Chinese characters, for telling whether two texts overlap."""
    return {pair or word[:5] for pair, word in _TERM.findall(text.lower())}


def hashed(features: list[str]) -> NDArray[np.int64]:
    """The distinct buckets that the features fall into."""
    codes = {crc32(feature.encode(errors="replace")) % BUCKETS for feature in features}
    return np.array(sorted(codes), np.int64)


def ngrams(text: str) -> list[NDArray[np.int64]]:
    """A text's word n-grams and its character n-grams, as two groups that weigh the same."""
    words = ["<", *tokens(text), ">"]
    runs = [" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words) - n + 1)]
    padded = [f"_{word}_" for word in words if len(word) > 2]
    letters = ["#" + word[at : at + n] for word in padded for n in (3, 4, 5) for at in range(len(word) - n + 1)]
    return [hashed(runs), hashed(letters)]
