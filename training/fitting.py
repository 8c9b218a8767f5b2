"""Fits the judge's heads to labelled prompts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from passalong.judge.features import BUCKETS, ngrams, tokens
from passalong.judge.model import CATEGORIES, HEADS, Model
from passalong.judge.sentences import split
from passalong.text.machine_text import own_words
from tests.support.examples import Example

# Weights are rounded to this many steps either side of zero. Finer ones add bytes and no accuracy.
STEPS = 63
# A word is common if this share of a language's prompts has it.
COMMON_SHARE = 0.01
# The inverse of regularisation.
FREEDOM = 5
# Real chats are mostly tasks, so the examples in their style count for more than their number.
REAL_STYLE, REAL_STYLE_WEIGHT = "r", 3

_ngrams = cache(ngrams)


def common_words(examples: list[Example]) -> frozenset[str]:
    """The words that make a sentence's skeleton. No label is looked at."""
    prompts = Counter(one.language for one in examples)
    seen = Counter((one.language, word) for one in examples for word in set(tokens(one.prompt)))
    return frozenset(word for (language, word), count in seen.items() if count >= COMMON_SHARE * prompts[language])


def train(examples: list[Example], common: frozenset[str]) -> Model:
    """A model with every head fitted to these examples."""
    rows: dict[str, list[tuple[str, bool, int]]] = {head: [] for head in HEADS}
    for example in examples:
        weight = REAL_STYLE_WEIGHT if example.group.startswith(REAL_STYLE) else 1
        for head, text, answer in _answers(example):
            rows[head].append((text, answer, weight))
    weights, bias = zip(*(_fit(rows[head], common) for head in HEADS), strict=True)
    table = np.array(weights).T
    unit = np.abs(table).max(axis=0) / STEPS
    return Model(common, np.round(table / unit).astype(np.int8, order="C"), unit, np.array(bias, np.float32))


def _answers(example: Example) -> Iterator[tuple[str, str, bool]]:
    """What the example teaches: a head, a text and the right answer."""
    words = own_words(example.prompt)
    yield "passage", words.strip(), example.keep
    for sentence in split(words):
        marked = any(min(end, sentence.end) - max(start, sentence.start) > 3 for start, end in example.marks)
        yield "sentence", sentence.text, marked
    if example.keep:
        yield "everywhere", example.marked, example.everywhere
        yield from ((name, example.marked, example.label == name) for name in CATEGORIES)


def _fit(rows: list[tuple[str, bool, int]], common: frozenset[str]) -> tuple[NDArray[np.float32], float]:
    """A weight for each bucket, and the bias."""
    texts, answers, counts = zip(*rows, strict=True)
    buckets, values = zip(*(_ngrams(text, common) for text in texts), strict=True)
    starts, labels = np.cumsum([0, *map(len, buckets)]), np.array(answers)
    grams = sparse.csr_matrix((np.concatenate(values), np.concatenate(buckets), starts), (len(rows), BUCKETS))
    grams.sum_duplicates()
    used = np.flatnonzero(grams.getnnz(axis=0) > 1)
    grams = grams[:, used]
    # An n-gram that is as frequent on both sides is scaled down, which regularises it harder.
    yes, no = (grams[side].getnnz(axis=0) + 1 for side in (labels, ~labels))
    scale = np.sqrt(np.abs(np.log(yes / yes.sum() * no.sum() / no)))
    fitted = LogisticRegression(C=FREEDOM, solver="liblinear", dual=True, tol=0.1, intercept_scaling=3, random_state=0)
    fitted.fit(grams.multiply(scale).tocsr(), labels, sample_weight=np.array(counts))
    weights = np.zeros(BUCKETS, np.float32)
    weights[used] = fitted.coef_[0] * scale
    return weights, float(fitted.intercept_[0])
