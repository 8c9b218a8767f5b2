"""A request is turned towards what governs it, and nothing else is turned."""

import numpy as np
import pytest

from passalong.embeddings.embedder import Embedder
from passalong.embeddings.encoder import Encoder
from passalong.memory.recall.search import HISTORY, MEMORIES


@pytest.fixture(scope="module")
def embedder(model_folder):
    return Embedder(Encoder(str(model_folder)))


@pytest.mark.parametrize(
    ("task", "rule"),
    [
        ("Add a column for the delivery charge.", "Money is kept in integer cents."),
        ("Put a heading above the list of orders.", "All visible text must be translatable."),
    ],
)
def test_a_task_comes_nearer_to_its_rule_on_the_same_scale(embedder, task, rule):
    turned, plain = (embedder.query(task, table)[0] for table in (MEMORIES, HISTORY))
    assert (turned - plain) @ embedder.encoder.encode([rule])[0] > 0.03
    assert np.linalg.norm(turned) == pytest.approx(np.linalg.norm(plain), abs=1e-4)


@pytest.mark.parametrize("text", ["webhook retry policy", "Who painted the Mona Lisa?"])
def test_keywords_and_other_subjects_keep_their_direction(embedder, text):
    turned, plain = (embedder.query(text, table)[0] for table in (MEMORIES, HISTORY))
    assert turned @ plain > 0.99 * (plain @ plain)
