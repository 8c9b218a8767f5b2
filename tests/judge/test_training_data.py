"""The labelled prompts that the weights are built from."""

import json
from pathlib import Path

import pytest

from passalong.core.statement import plain_words
from tests.support import examples


@pytest.mark.parametrize("kind", ["prompts", "requests"])
def test_every_line_has_an_id_of_its_own_and_a_group(kind):
    rows = examples.rows(kind)
    assert len({row["id"] for row in rows}) == len(rows)
    assert {examples.fold(row["group"]) for row in rows} == set(range(examples.FOLDS))


@pytest.mark.parametrize("name", ["capture-dev.jsonl", "capture-held-out.jsonl"])
def test_no_benchmark_prompt_is_trained_on(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines()
    measured = {tuple(plain_words(json.loads(line)["prompt"])) for line in lines}
    trained = {tuple(plain_words(example.prompt)) for example in examples.read()}
    # Anyone might type "run the tests".
    assert not any(len(words) > 6 for words in measured & trained)
