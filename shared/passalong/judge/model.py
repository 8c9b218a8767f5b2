"""The learned weights: one linear head for each decision that the judge makes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Protocol
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from passalong.judge.features import BUCKETS, Sample, hashed, ngrams

WEIGHTS = Path(__file__).parent / "weights"
NGRAMS_ONLY = "ngrams"
TAG_VALUE = 0.3
# Two opinions that err in different places are together surer than their average.
BLEND = 0.6
# The encoder knows only English: on other text it does worse than n-grams alone.
FOREIGN_SHARE = 0.1

_FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")

Floats = NDArray[np.float32]


class Embedder(Protocol):
    """What the judge needs of `neural.encoder.Encoder`."""

    fingerprint: str

    def inner(self, text: str) -> Floats: ...


@dataclass(frozen=True)
class Head:
    """`table` holds a weight for each bucket, in units of `unit`. `numbers` and `meaning` end with a bias."""

    table: NDArray[np.int8]
    unit: float
    numbers: Floats
    meaning: Floats


class Reader:
    """Turns samples into vectors. It remembers the texts it has read, so it should not outlive them."""

    def __init__(self, common: frozenset[str], encoder: Embedder | None) -> None:
        self._ngrams = lru_cache(None)(partial(ngrams, common=common))
        self._inner = lru_cache(None)(encoder.inner) if encoder else None

    def sparse(self, sample: Sample) -> tuple[NDArray[np.int64], Floats]:
        """The sample's buckets and their values."""
        buckets = [hashed(sample.tags)]
        values = [np.full(len(buckets[0]), TAG_VALUE, np.float32)]
        for name, text in sample.texts.items():
            found, weights = self._ngrams(text)
            buckets.append((found + crc32(name.encode())) % BUCKETS)
            values.append(weights)
        return np.concatenate(buckets), np.concatenate(values)

    def meaning(self, sample: Sample) -> Floats | None:
        """What the encoder makes of the sample, or None if it has nothing to say."""
        text = "".join(sample.meanings)
        if self._inner is None or len(_FOREIGN_LETTER.findall(text)) >= FOREIGN_SHARE * len(text):
            return None
        return np.concatenate([self._inner(text) for text in sample.meanings])


@dataclass(frozen=True)
class Model:
    """Heads by name, and the reader that they were trained with."""

    heads: dict[str, Head]
    reader: Reader

    def score(self, name: str, sample: Sample) -> float:
        """The log-odds of yes. A gate's bias includes its threshold, so above zero means keep."""
        head = self.heads[name]
        buckets, values = self.reader.sparse(sample)
        score = float(head.table[buckets] @ values * head.unit + head.numbers @ (*sample.numbers, 1))
        meaning = self.reader.meaning(sample)
        return score if meaning is None else BLEND * float(score + meaning @ head.meaning[:-1] + head.meaning[-1])

    def scores(self, name: str, samples: Sequence[Sample]) -> list[float]:
        """`score` for each sample."""
        return [self.score(name, sample) for sample in samples]


def load(name: str) -> tuple[frozenset[str], dict[str, Head]]:
    """The common words and the heads. An encoder's file holds only the arrays that differ from the n-grams'."""
    arrays: dict[str, Any] = {}
    for part in dict.fromkeys((NGRAMS_ONLY, name)):
        with np.load(WEIGHTS / f"{part}.npz", allow_pickle=False) as file:
            arrays |= file
    return frozenset(arrays.pop("common").tolist()), _heads(arrays)


def _heads(arrays: Mapping[str, Any]) -> dict[str, Head]:
    parts: dict[str, dict[str, Any]] = {}
    for key, array in arrays.items():
        name, part = key.split(".")
        parts.setdefault(name, {})[part] = array
    return {name: Head(**fields) for name, fields in parts.items()}
