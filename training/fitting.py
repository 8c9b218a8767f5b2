"""Fits the heads, once without each fold and once on everything."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from passalong.judge.features import BUCKETS, Sample
from passalong.judge.model import Floats, Head, Model, Reader
from training.examples import FOLDS, Example
from training.heads import RECIPES, Recipe

# Weights are rounded to this many steps either side of zero. Finer ones add bytes and no accuracy.
STEPS = 63


def train(examples: list[Example], reader: Reader) -> tuple[dict[str, Head], list[Model]]:
    """The heads to ship, and for each fold a model that has not seen it."""
    shipped: dict[str, Head] = {}
    held_out = [Model({}, reader) for _ in range(FOLDS)]
    for recipe in RECIPES:
        # Scores from earlier heads come from the model that never saw the example, as they will in use.
        rows = [(*row, one.fold) for one in examples for row in recipe.rows(held_out[one.fold], one)]
        samples = [sample for sample, _, _ in rows]
        labels, folds = (np.array([row[column] for row in rows]) for column in (1, 2))
        grams, dense = _matrices(reader, samples)
        heads = [
            _fit(recipe, grams[folds != fold], dense[folds != fold], labels[folds != fold]) for fold in range(FOLDS + 1)
        ]
        if recipe.false_keeps is not None:
            scores = [Model({"": heads[fold]}, reader).score("", one) for one, keep, fold in rows if not keep]
            threshold = float(np.quantile(scores, 1 - recipe.false_keeps))
            heads = [replace(head, dense=np.append(head.dense[:-1], head.dense[-1] - threshold)) for head in heads]
        shipped[recipe.name] = heads.pop()
        for model, head in zip(held_out, heads, strict=True):
            model.heads[recipe.name] = head
    return shipped, held_out


def _matrices(reader: Reader, samples: Sequence[Sample]) -> tuple[sparse.csr_matrix, Floats]:
    buckets, values = zip(*map(reader.sparse, samples), strict=True)
    starts = np.cumsum([0, *map(len, buckets)])
    grams = sparse.csr_matrix((np.concatenate(values), np.concatenate(buckets), starts), (len(samples), BUCKETS))
    grams.sum_duplicates()
    return grams, np.stack([reader.dense(sample) for sample in samples])


def _fit(recipe: Recipe, grams: sparse.csr_matrix, dense: Floats, labels: NDArray[np.bool_]) -> Head:
    used = np.flatnonzero(grams.getnnz(axis=0) > 1)
    features = sparse.hstack([grams[:, used], dense], format="csr")
    fitted = LogisticRegression(C=recipe.freedom, solver="liblinear", intercept_scaling=3, random_state=0)
    weights = fitted.fit(features, labels).coef_[0]
    learned = weights[: len(used)]
    unit = float(np.abs(learned).max(initial=1e-6)) / STEPS
    table = np.zeros(BUCKETS, np.int8)
    table[used] = np.round(learned / unit)
    return Head(table, unit, np.append(weights[len(used) :], fitted.intercept_).astype(np.float32))
