"""Learns how to turn a request's vector towards the memories that would govern it.

Usage: python -m training.associations

Each line of data/requests.jsonl has a statement and model-written requests that it governs.
Run this again after `training.need`, whose `common` vector it builds on.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from scipy.special import softmax
from scipy.stats import hypergeom

from passalong.core import words
from passalong.core.settings import DEFAULT_MODEL
from passalong.embeddings.associations import Associations
from passalong.embeddings.embedder import WEIGHTS
from passalong.embeddings.encoder import Encoder
from tests.support import examples
from tests.support.datasets import PROJECT_SIZE, TOP, json_lines
from training.need import TUNING

# Most tuning memories are among the statements. Those, and any this close to one, are not learned from.
SAME_STATEMENT = 0.6
SHARPNESS, PENALTY, RANK = 9, 2, 128
# Newton's method with a fixed guess at the loss's curvature. It settles in a few steps.
STEPS, STEP, CURVATURE = 6, 0.7, 0.02


def fitted(texts, vectors, states, statements, common) -> dict:
    """Weights with which each request picks its own row of `statements` from them all."""
    counts = Counter(term for text in texts for term in set(words.key_terms(text)))
    weights = {
        "terms": np.array(sorted(term for term, count in counts.items() if count > 1)),
        "mean": states.mean(axis=0),
        "spread": states.std(axis=0),
    }
    rows = np.array(list(map(Associations(weights).features, texts, vectors, states)))
    memories, right = np.unique(statements, axis=0, return_inverse=True)
    # A turn towards the average memory would raise every score, and the floors would lose their meaning.
    average = memories.mean(axis=0) / np.linalg.norm(memories.mean(axis=0))
    distinct = memories - np.outer(memories @ average, average)
    kernel, plain, shifts = rows @ rows.T, (vectors - common) @ memories.T, np.zeros_like(vectors)
    inverse = np.linalg.inv(SHARPNESS * CURVATURE * kernel + PENALTY * np.eye(len(rows), dtype=np.float32))
    for _ in range(STEPS):
        chances = softmax(SHARPNESS * (plain + kernel @ shifts @ distinct.T), axis=1)
        shifts -= STEP * inverse @ (chances @ distinct - distinct[right] + PENALTY * shifts)
    directions = np.linalg.svd(kernel @ shifts, full_matrices=False)[2][:RANK]
    into = rows.T @ shifts @ directions.T
    scales = np.abs(into).max(axis=0) / 127
    return weights | {"into": np.rint(into / scales).astype(np.int8), "out": scales[:, None] * directions}


def chances_of_top(queries, statements):
    """For each query, the chance that its own statement is among the first few in a project of random others."""
    memories, right = np.unique(statements, axis=0, return_inverse=True)
    scores = queries @ memories.T
    ahead = (scores > scores[np.arange(len(right)), right, None]).sum(axis=1)
    return hypergeom.cdf(TOP - 1, len(memories) - 1, ahead, PROJECT_SIZE - 1)


def before_and_after(weights, texts, vectors, states, statements, common):
    """`chances_of_top` without and with the weights."""
    learned = Associations(weights)
    turned = np.array([learned.turned(*request, common) for request in zip(texts, vectors, states, strict=True)])
    return np.array([chances_of_top(queries, statements) for queries in (vectors - common, turned)])


def encoded(encoder: Encoder, requests, statements):
    """The requests, their vectors and inner states, and their statements' vectors."""
    vectors, states = map(np.array, zip(*map(encoder.encode_with_inner, requests), strict=True))
    return np.array(requests), vectors, states, encoder.encode(statements)


def main() -> None:
    """Print the held-out gain, by meaning alone, and write the default model's weights."""
    encoder = Encoder(str(Path(hf_hub_download(DEFAULT_MODEL, "tokenizer.json")).parent))
    common = np.load(WEIGHTS / f"{encoder.fingerprint}.npz")["common"]
    english = [row for row in json_lines(TUNING) if row["lang"] == "en"]
    tuning = encoded(encoder, [row["question"] for row in english], [row["memory"] for row in english])
    pairs = [(row, request) for row in examples.rows("requests") for request in row["requests"]]
    columns = encoded(encoder, [request for _, request in pairs], [row["statement"] for row, _ in pairs])
    unseen = (columns[-1] @ tuning[-1].T).max(axis=1) <= SAME_STATEMENT
    folds = np.array([examples.fold(row["group"]) for row, _ in pairs])

    def part(chosen):
        return *(column[chosen] for column in columns), common

    held_out = [before_and_after(fitted(*part(unseen & (folds != n))), *part(folds == n)) for n in np.unique(folds)]
    weights = fitted(*part(unseen))
    print(f"Learned from {unseen.sum()} of {len(unseen)} requests. In the top {TOP} of {PROJECT_SIZE}:")
    print("cross-validation {:.1%} -> {:.1%}".format(*np.hstack(held_out).mean(axis=1)))
    print("tuning set {:.1%} -> {:.1%}".format(*before_and_after(weights, *tuning, common).mean(axis=1)))
    np.savez_compressed(WEIGHTS / f"{encoder.fingerprint}-associations", **weights)


if __name__ == "__main__":
    main()
