"""Learns whether a prompt needs background from memory: from the encoder's inner layers, and from words alone.

Usage: python -m training.need
"""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from passalong.core.settings import DEFAULT_MODEL
from passalong.embeddings.embedder import WEIGHTS, gist
from passalong.embeddings.encoder import Encoder
from passalong.memory.recall import chatter
from tests.support import examples

TUNING = Path(__file__).parents[1] / "tests/data/retrieval-tuning.jsonl"
# How much one prompt of each label counts. A rule sometimes bears on a routine chore, so those count least.
NEEDS = {"one-off-task": 1, "question": 1, "in other words": 2}
NEEDS_NONE = {"chatter": 3, "transient": 2, "routine": 0.8}
CHATTER = ("chatter", "transient")
# This much of the average request is taken from each query, so that no memory is near to all of them.
COMMON_SHARE = 0.5
SMALLEST_WEIGHT = 0.2


def fitted(model, rows, wanted, labels, folds):
    """The model, trained on every row. The share of each label that it picks when held out is printed first."""
    counts = {"sample_weight": np.array([(NEEDS | NEEDS_NONE)[label] for label in labels])}
    picked = cross_val_predict(model, rows, wanted, cv=PredefinedSplit(folds), params=counts)
    print(", ".join(f"{name} {picked[labels == name].mean():.0%}" for name in NEEDS | NEEDS_NONE))
    return model.fit(rows, wanted, **counts)


def learn_from_encoder(labels, folds, texts, memories) -> None:
    """Write the default model's weights."""
    encoder = Encoder(str(Path(hf_hub_download(DEFAULT_MODEL, "tokenizer.json")).parent))
    vectors, states = map(np.array, zip(*(encoder.encode_with_inner(gist(text)) for text in texts), strict=True))
    mean, spread, needs = states.mean(axis=0), states.std(axis=0), np.isin(labels, list(NEEDS))
    print("Need background, by the encoder:")
    model = fitted(LogisticRegression(C=0.005, max_iter=300), (states - mean) / spread, needs, labels, folds)
    weights, common = model.coef_[0] / spread, COMMON_SHARE * vectors[needs].mean(axis=0)
    np.savez(
        WEIGHTS / encoder.fingerprint,
        need=np.append(weights, model.intercept_[0] - weights @ mean).astype(np.float32),
        common=common,
        common_cosine=encoder.encode(memories).mean(axis=0) @ common,
    )


def learn_from_words(labels, folds, texts) -> None:
    """Write the weights that a hook reads."""
    counter = CountVectorizer(analyzer=chatter.features, min_df=2)
    print("Chatter, by words:")
    model = fitted(LogisticRegression(C=1), counter.fit_transform(texts), np.isin(labels, CHATTER), labels, folds)
    every = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    kept = {name: weight for name, weight in every if abs(weight) >= SMALLEST_WEIGHT}
    weights = {name: round(weight, 1) for name, weight in (kept | {chatter.BIAS: model.intercept_[0]}).items()}
    Path(chatter.WEIGHTS).write_text(json.dumps(weights, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


def main() -> None:
    """Learn both."""
    turns = [e for e in examples.read() if e.label in NEEDS | NEEDS_NONE]
    pairs = [json.loads(line) for line in TUNING.read_text("utf-8").splitlines()]
    prompts = [
        *((e.language, e.label, examples.fold(e.group), e.prompt) for e in turns),
        *((pair["lang"], "in other words", n % examples.FOLDS, pair["question"]) for n, pair in enumerate(pairs)),
    ]
    languages, *columns = map(np.array, zip(*prompts, strict=True))
    memories = [pair["memory"] for pair in pairs if pair["lang"] == "en"]
    learn_from_encoder(*(column[languages == "en"] for column in columns), memories)
    learn_from_words(*columns)


if __name__ == "__main__":
    main()
