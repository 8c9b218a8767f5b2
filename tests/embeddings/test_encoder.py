"""The real embedding model."""

import numpy as np
import pytest

from passalong.core.errors import BadInput
from passalong.embeddings.encoder import INNER_LAYERS, Encoder
from tests.support.model import cached_folder


@pytest.fixture(scope="module")
def encoder():
    return Encoder(cached_folder())


def test_a_paraphrase_is_nearer_than_another_subject(encoder):
    rule, paraphrase, other = encoder.encode(["Prices are kept in cents.", "How is money stored?", "Water the plants."])
    assert rule @ paraphrase > rule @ other + 0.2


def test_a_vector_does_not_depend_on_its_neighbours(encoder):
    assert np.array_equal(encoder.encode(["Use pnpm."])[0], encoder.encode(["long " * 300, "Use pnpm."])[1])


@pytest.mark.parametrize("text", ["", "\ud800", "数据库", "word " * 200_000], ids=len)
def test_any_text_gives_a_unit_vector_and_inner_states(encoder, text):
    assert np.linalg.norm(encoder.encode([text])[0]) == pytest.approx(1, abs=1e-4)
    assert encoder.encode_with_inner(text)[1].shape == (len(INNER_LAYERS) * encoder.size,)
    assert np.isfinite(encoder.encode_with_inner(text)[1]).all()


def test_an_empty_folder_is_refused_by_name(tmp_path):
    with pytest.raises(BadInput, match="holds no embedding model"):
        Encoder(str(tmp_path))


def test_a_damaged_model_is_refused(tmp_path):
    (tmp_path / "model.onnx").write_bytes(b"half a download")
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(BadInput, match="Download it again"):
        Encoder(str(tmp_path))
