"""The labelled turns that the weights are built from."""

import json
from pathlib import Path

import pytest

from passalong.core.statement import plain_words
from training import examples


def test_every_line_is_well_formed():
    turns, malformed = examples.read()
    assert turns
    assert malformed == []


@pytest.mark.parametrize("name", ["capture-dev.jsonl", "capture-held-out.jsonl"])
def test_no_benchmark_prompt_is_trained_on(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines()
    measured = {tuple(plain_words(json.loads(line)["prompt"])) for line in lines}
    trained = {tuple(plain_words(example.turn.prompt)) for example in examples.read()[0]}
    # Anyone might type "run the tests".
    assert not any(len(words) > 6 for words in measured & trained)
