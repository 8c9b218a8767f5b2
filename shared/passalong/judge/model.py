"""The learned weights: one linear head for each decision that the judge makes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from passalong.judge.features import BUCKETS, Sample, hashed, ngrams

WEIGHTS = Path(__file__).parent / "weights"
NGRAMS_ONLY = "ngrams"
TAG_VALUE = 0.3

Floats = NDArray[np.float32]


class Embedder(Protocol):
    """What the judge needs of `neural.encoder.Encoder`."""

    fingerprint: str

    def encode(self, texts: Sequence[str]) -> Floats: ...


@dataclass(frozen=True)
class Head:
    """`table` holds a weight for each bucket, in units of `unit`. `dense` ends with the bias."""

    table: NDArray[np.int8]
    unit: float
    dense: Floats


class Reader:
    """Turns samples into vectors. It remembers the texts it has read, so it should not outlive them."""

    def __init__(self, encoder: Embedder | None) -> None:
        self._ngrams = lru_cache(None)(ngrams)
        self._meaning = encoder and lru_cache(None)(lambda text: encoder.encode([text])[0])

    def sparse(self, sample: Sample) -> tuple[NDArray[np.int64], Floats]:
        """The sample's buckets and their values. Each group of n-grams has length one."""
        buckets = [hashed(list(sample.tags))]
        values = [np.full(len(buckets[0]), TAG_VALUE, np.float32)]
        for name, text in sample.texts.items():
            for group in self._ngrams(text):
                buckets.append((group + hashed([name])[0]) % BUCKETS)
                values.append(np.full(len(group), max(len(group), 1) ** -0.5, np.float32))
        return np.concatenate(buckets), np.concatenate(values)

    def dense(self, sample: Sample) -> Floats:
        """The sample's numbers, then its embeddings."""
        meanings = [self._meaning(text) for text in sample.meanings] if self._meaning else []
        return np.concatenate([np.array(sample.numbers, np.float32), *meanings])


@dataclass(frozen=True)
class Model:
    """Heads by name, and the reader that they were trained with."""

    heads: dict[str, Head]
    reader: Reader

    def score(self, name: str, sample: Sample) -> float:
        """The log-odds of yes. A gate's bias includes its threshold, so above zero means keep."""
        head = self.heads[name]
        buckets, values = self.reader.sparse(sample)
        sparse = head.table[buckets] @ values * head.unit
        return float(sparse + self.reader.dense(sample) @ head.dense[:-1] + head.dense[-1])

    def scores(self, name: str, samples: Sequence[Sample]) -> list[float]:
        """`score` for each sample."""
        return [self.score(name, sample) for sample in samples]


def load(path: Path) -> dict[str, Head]:
    """The heads that `save` wrote."""
    with np.load(path, allow_pickle=False) as file:
        names = [key.removesuffix(".table") for key in file.files if key.endswith(".table")]
        return {name: Head(file[f"{name}.table"], float(file[f"{name}.unit"]), file[f"{name}.dense"]) for name in names}


def save(path: Path, heads: dict[str, Head]) -> None:
    """Write heads as plain arrays."""
    arrays = {f"{name}.{part}": value for name, head in heads.items() for part, value in vars(head).items()}
    np.savez_compressed(path, allow_pickle=False, **arrays)
