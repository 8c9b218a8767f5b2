"""Fits the heads, once without each fold and once on everything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from passalong.judge.features import BUCKETS, Sample, tokens
from passalong.judge.model import Floats, Head, Model, Reader
from training.examples import FOLDS, Example, recombined
from training.heads import RECIPES, Recipe

# Weights are rounded to this many steps either side of zero. Finer ones add bytes and no accuracy.
STEPS = 63
# A word is common if this share of a language's turns has it.
COMMON_SHARE = 0.02
MEANING_FREEDOM = 0.005

Labels = NDArray[np.bool_]


def common_words(examples: list[Example]) -> frozenset[str]:
    """The words that make a sentence's skeleton. No label is looked at."""
    turns = Counter(one.language for one in examples)
    seen = Counter((one.language, word) for one in examples for word in set(tokens(one.text)))
    return frozenset(word for (language, word), count in seen.items() if count >= COMMON_SHARE * turns[language])


def train(examples: list[Example], reader: Reader) -> tuple[dict[str, Head], list[Model]]:
    """The heads to ship, and for each fold a model that has not seen it."""
    examples = [*examples, *recombined(examples)]
    shipped: dict[str, Head] = {}
    held_out = [Model({}, reader) for _ in range(FOLDS)]
    for recipe in RECIPES:
        # Scores from earlier heads come from the model that never saw the example, as they will in use.
        rows = [(*row, one.fold) for one in examples for row in recipe.rows(held_out[one.fold], one)]
        heads = _heads(recipe, reader, rows)
        if recipe.false_keeps is not None:
            scores = [Model({"": heads[fold]}, reader).score("", one) for one, keep, fold in rows if not keep]
            threshold = float(np.quantile(scores, 1 - recipe.false_keeps))
            heads = [_lowered(head, threshold) for head in heads]
        shipped[recipe.name] = heads.pop()
        for model, head in zip(held_out, heads, strict=True):
            model.heads[recipe.name] = head
    return shipped, held_out


def _heads(recipe: Recipe, reader: Reader, rows: list[tuple[Sample, bool, int]]) -> list[Head]:
    samples = [sample for sample, _, _ in rows]
    labels, folds = (np.array([row[column] for row in rows]) for column in (1, 2))
    grams, numbers = _grams(reader, samples), np.array([sample.numbers for sample in samples], np.float32)
    meanings = {at: vector for at, sample in enumerate(samples) if (vector := reader.meaning(sample)) is not None}
    read, vectors = np.array([*meanings], int), np.array([*meanings.values()], np.float32)
    heads = []
    for fold in range(FOLDS + 1):
        seen = folds != fold
        meaning = _fit_meaning(vectors[seen[read]], labels[read][seen[read]]) if meanings else np.zeros(0, np.float32)
        heads.append(Head(*_fit_grams(recipe, grams[seen], numbers[seen], labels[seen]), meaning))
    return heads


def _grams(reader: Reader, samples: Sequence[Sample]) -> sparse.csr_matrix:
    buckets, values = zip(*map(reader.sparse, samples), strict=True)
    starts = np.cumsum([0, *map(len, buckets)])
    grams = sparse.csr_matrix((np.concatenate(values), np.concatenate(buckets), starts), (len(samples), BUCKETS))
    grams.sum_duplicates()
    return grams


def _fit_grams(
    recipe: Recipe, grams: sparse.csr_matrix, numbers: Floats, labels: Labels
) -> tuple[NDArray[np.int8], float, Floats]:
    used = np.flatnonzero(grams.getnnz(axis=0) > 1)
    grams = grams[:, used]
    # An n-gram that is as frequent on both sides is scaled down, which regularises it harder.
    yes, no = (grams[side].getnnz(axis=0) + 1 for side in (labels, ~labels))
    scale = np.sqrt(np.abs(np.log(yes / yes.sum() * no.sum() / no)))
    features = sparse.hstack([grams.multiply(scale), numbers], format="csr")
    # The dual form is faster on many n-grams, and converges badly on anything else.
    form = {} if numbers.size or len(used) < len(labels) else {"dual": True, "tol": 0.1}
    fitted = LogisticRegression(C=recipe.freedom, solver="liblinear", intercept_scaling=3, random_state=0, **form)
    weights = fitted.fit(features, labels).coef_[0]
    learned = weights[: len(used)] * scale
    unit = float(np.abs(learned).max(initial=1e-6)) / STEPS
    table = np.zeros(BUCKETS, np.int8)
    table[used] = np.round(learned / unit)
    return table, unit, np.append(weights[len(used) :], fitted.intercept_).astype(np.float32)


def _fit_meaning(vectors: Floats, labels: Labels) -> Floats:
    centre, spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-3
    fitted = LogisticRegression(C=MEANING_FREEDOM, tol=1e-3, max_iter=300).fit((vectors - centre) / spread, labels)
    weights = fitted.coef_[0] / spread
    return np.append(weights, fitted.intercept_ - weights @ centre).astype(np.float32)


def _lowered(head: Head, threshold: float) -> Head:
    """The head with its zero moved to the threshold. Only gates have one, and they read no meanings."""
    return replace(head, numbers=np.append(head.numbers[:-1], np.float32(head.numbers[-1] - threshold)))
