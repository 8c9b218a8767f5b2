"""Rebuilds the judge's weights and prints how each kind of feature does on files that it has not seen."""

from __future__ import annotations

from collections import Counter

from huggingface_hub import snapshot_download
from threadpoolctl import threadpool_limits

from passalong.judge.features import Sample, terms
from passalong.judge.judge import outcomes
from passalong.judge.model import NGRAMS_ONLY, WEIGHTS, Model, Reader, save
from passalong.neural.encoder import Encoder
from training import examples
from training.examples import Example
from training.fitting import train

MODEL = "Xenova/all-MiniLM-L6-v2"
# A keep counts only if the text that was cut out has this share of the marked terms.
FAITHFUL = 0.8


class MeaningReader(Reader):
    """Embeddings without n-grams: trained for the comparison only."""

    def sparse(self, sample: Sample):  # type: ignore[no-untyped-def]
        return super().sparse(Sample(tags=sample.tags))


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


GROUPS = ("all", *examples.KEEP, "en", "ru", "zh")


def main() -> None:
    """Train, compare and save."""
    turns, malformed = examples.read()
    print(f"{len(turns)} examples, {sum(turn.keep for turn in turns)} of them durable:", end=" ")
    print(dict(Counter(turn.kind for turn in turns) + Counter(turn.language for turn in turns)))
    print(f"{len(malformed)} malformed lines skipped", *malformed)
    encoder = Encoder(snapshot_download(MODEL, allow_patterns=["onnx/model_quantized.onnx", "tokenizer.json"]))
    print("\nDurable turns kept whole / other turns kept, in percent, on held-out files\n")
    print("| Features |", " | ".join(GROUPS), "|\n|" + "---|" * (len(GROUPS) + 1))
    WEIGHTS.mkdir(exist_ok=True)
    for name, reader, file in (
        ("n-grams", Reader(None), NGRAMS_ONLY),
        ("both", Reader(encoder), encoder.fingerprint),
    ):
        heads, held_out = train(turns, reader)
        report(name, turns, held_out)
        if file:
            save(WEIGHTS / f"{file}.npz", heads)


with threadpool_limits(1):
    main()
