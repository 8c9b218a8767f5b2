"""The learned weights: one linear head for each question that the judge asks about a text."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from passalong.judge.features import ngrams

WEIGHTS = Path(__file__).parent / "weights.npz"
CATEGORIES = ("decision", "convention", "preference", "gotcha")
# Does this sentence state something lasting? Does this passage hold such a sentence? Is it about the person?
HEADS = ("sentence", "passage", "everywhere", *CATEGORIES)


@dataclass(frozen=True)
class Model:
    """`table` has a row for each n-gram bucket and a column for each head, in steps of that head's `unit`."""

    common: frozenset[str]
    table: NDArray[np.int8]
    unit: NDArray[np.float32]
    bias: NDArray[np.float32]

    def scores(self, text: str) -> dict[str, float]:
        """The log-odds of yes, by head."""
        buckets, values = ngrams(text, self.common)
        return dict(zip(HEADS, (values @ self.table[buckets] * self.unit + self.bias).tolist(), strict=True))


def load() -> Model:
    """The shipped weights."""
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return Model(frozenset(file["common"].tolist()), file["table"], file["unit"], file["bias"])
