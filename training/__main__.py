"""Rebuilds the judge's weights and prints how each kind of feature does on files that it has not seen."""

from __future__ import annotations

from collections import Counter
from functools import cache

import numpy as np
from huggingface_hub import snapshot_download
from threadpoolctl import threadpool_limits

from passalong.core.settings import DEFAULT_MODEL
from passalong.judge.features import Sample, terms
from passalong.judge.judge import outcomes
from passalong.judge.model import NGRAMS_ONLY, WEIGHTS, Model, Reader
from passalong.neural.encoder import Encoder
from training import examples
from training.examples import Example
from training.fitting import common_words, train

# A keep counts only if the text that was cut out has this share of the marked terms.
FAITHFUL = 0.8
GROUPS = ("all", *examples.KEEP, "en", "ru", "zh")


class EncoderAlone(Reader):
    """Reads no n-grams. Trained for the comparison only."""

    def sparse(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        return super().sparse(Sample(tags=(*sample.tags, "any")))


def report(name: str, turns: list[Example], held_out: list[Model]) -> None:
    """Print one row of the comparison: durable turns kept whole, and others kept, by kind and language."""
    seen: Counter[tuple[str, bool]] = Counter()
    kept: Counter[tuple[str, bool]] = Counter()
    for example in turns:
        found = outcomes(held_out[example.fold], example.turn)
        wanted = terms(example.marked)
        whole = len(wanted & terms(" ".join(one.text for one in found))) >= FAITHFUL * len(wanted)
        for group in ("all", example.kind, example.language):
            seen[group, example.keep] += 1
            kept[group, example.keep] += bool(found) and whole
    share = {key: 100 * kept[key] / count for key, count in seen.items()}
    cells = [f"{share[group, True]:.0f} / {share[group, False]:.1f}" for group in GROUPS]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def trained(name: str, turns: list[Example], reader: Reader) -> dict[str, np.ndarray]:
    """Train with this reader, report on it, and return the heads as plain arrays."""
    heads, held_out = train(turns, reader)
    report(name, turns, held_out)
    return {f"{name}.{part}": np.asarray(value) for name, head in heads.items() for part, value in vars(head).items()}


def main() -> None:
    """Train, compare and save."""
    turns, malformed = examples.read()
    if malformed:
        raise SystemExit(f"Correct these lines, as training/README.md describes: {', '.join(malformed)}")
    print(f"{len(turns)} examples, {sum(turn.keep for turn in turns)} of them durable:", end=" ")
    print(dict(Counter(turn.kind for turn in turns) + Counter(turn.language for turn in turns)))
    encoder = Encoder(snapshot_download(DEFAULT_MODEL, allow_patterns=["onnx/model_quantized.onnx", "tokenizer.json"]))
    print("\nDurable turns kept whole / other turns kept, in percent, on held-out files\n")
    print("| Features |", " | ".join(GROUPS), "|\n|" + "---|" * (len(GROUPS) + 1))
    common = common_words(turns)
    plain = trained("n-grams", turns, Reader(common, None))
    encoder.inner = cache(encoder.inner)
    trained("encoder", turns, EncoderAlone(common, encoder))
    both = trained("both", turns, Reader(common, encoder))
    changed = {key: array for key, array in both.items() if not np.array_equal(array, plain[key])}
    np.savez_compressed(WEIGHTS / NGRAMS_ONLY, common=sorted(common), **plain)
    np.savez_compressed(WEIGHTS / encoder.fingerprint, **changed)


with threadpool_limits(1):
    main()
