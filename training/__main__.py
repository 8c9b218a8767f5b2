"""Rebuilds the judge's weights, and prints how it does on groups of prompts that it has not seen."""

from __future__ import annotations

from collections import Counter

import numpy as np
from threadpoolctl import threadpool_limits

from passalong.core.turn import Turn
from passalong.judge.features import tokens
from passalong.judge.judge import Judge
from passalong.judge.model import WEIGHTS
from tests.support import examples
from tests.support.examples import Example
from training.fitting import common_words, train

# A durable prompt counts as kept only if its memories have this share of the marked words.
FAITHFUL = 0.8


def cross_validate(prompts: list[Example], common: frozenset[str]) -> None:
    """Print the share of durable prompts that are kept, and of the others, by language."""
    seen: Counter[tuple[str, bool]] = Counter()
    kept: Counter[tuple[str, bool]] = Counter()
    for fold in range(examples.FOLDS):
        judge = Judge(train([one for one in prompts if examples.fold(one.group) != fold], common))
        for example in (one for one in prompts if examples.fold(one.group) == fold):
            found = " ".join(outcome.text for outcome in judge.outcomes(Turn(example.prompt)))
            wanted = set(tokens(example.marked))
            whole = len(wanted & set(tokens(found))) >= FAITHFUL * len(wanted)
            seen[example.language, example.keep] += 1
            kept[example.language, example.keep] += bool(found) and whole
    for language in sorted({one.language for one in prompts}):
        durable, others = (kept[language, keep] / seen[language, keep] for keep in (True, False))
        print(f"{language}: kept {durable:.0%} of durable prompts and {others:.1%} of the others")


def main() -> None:
    """Train, save and report."""
    prompts = examples.read()
    print(f"{len(prompts)} prompts, {sum(one.keep for one in prompts)} of them durable")
    common = common_words(prompts)
    model = train(prompts, common)
    np.savez_compressed(WEIGHTS, common=sorted(common), table=model.table, unit=model.unit, bias=model.bias)
    cross_validate(prompts, common)


with threadpool_limits(1):
    main()
