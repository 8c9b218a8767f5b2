"""Learns whether a prompt needs background from memory, from the encoder's inner layers.

Usage: python -m training.need
"""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from passalong.core.settings import DEFAULT_MODEL
from passalong.neural.embedder import WEIGHTS, gist
from passalong.neural.encoder import Encoder
from training import examples

QUESTIONS = Path(__file__).parents[1] / "tests/data/retrieval-tuning.jsonl"
# How much one prompt of each label counts. A rule sometimes bears on a routine chore, so those count least.
NEEDS = {"one-off-task": 1, "question": 1, "in other words": 2}
NEEDS_NONE = {"chatter": 3, "transient": 2, "routine": 0.8}


def prompts() -> list[tuple[str, int, str]]:
    """(label, fold, prompt) for each English prompt that is learned from."""
    turns = [e for e in examples.read()[0] if e.language == "en" and e.kind in ("prompts", "lessons")]
    rows = [row for row in map(json.loads, QUESTIONS.read_text("utf-8").splitlines()) if row["lang"] == "en"]
    return [
        *((e.label, e.fold, e.turn.prompt) for e in turns if e.label in NEEDS | NEEDS_NONE),
        *(("in other words", n % examples.FOLDS, row["question"]) for n, row in enumerate(rows)),
    ]


def main() -> None:
    """Write the weights, and print the share of each label that is taken to need background when held out."""
    encoder = Encoder(str(Path(hf_hub_download(DEFAULT_MODEL, "tokenizer.json")).parent))
    labels, folds, texts = map(np.array, zip(*prompts(), strict=True))
    states = np.array([encoder.inner(gist(text)) for text in texts])
    mean, spread = states.mean(axis=0), states.std(axis=0)
    scaled, needs = (states - mean) / spread, np.isin(labels, list(NEEDS))
    counts = {"sample_weight": np.array([(NEEDS | NEEDS_NONE)[label] for label in labels])}
    model = LogisticRegression(C=0.005, max_iter=300)
    held_out = cross_val_predict(model, scaled, needs, cv=PredefinedSplit(folds), params=counts)
    for label in NEEDS | NEEDS_NONE:
        print(f"{label}: {held_out[labels == label].mean():.0%} of {sum(labels == label)}")
    weights = model.fit(scaled, needs, **counts).coef_[0] / spread
    WEIGHTS.mkdir(exist_ok=True)
    np.save(WEIGHTS / encoder.fingerprint, np.append(weights, model.intercept_[0] - weights @ mean).astype(np.float32))


if __name__ == "__main__":
    main()
