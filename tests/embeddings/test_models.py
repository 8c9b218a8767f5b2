"""No model, a model in a folder, and a change of model."""

import json
import shutil

from passalong.core.settings import DEFAULT_MODEL
from tests.embeddings.helpers import COLOURS, COLOURS_ASKED, OTHERS, found, save, vectors, warm


def make_different(folder):
    """Turn a copy of the model into one whose vectors mean something else, by swapping two words."""
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    vocabulary = tokenizer["model"]["vocab"]
    vocabulary["prices"], vocabulary["charts"] = vocabulary["charts"], vocabulary["prices"]
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), "utf-8")


def test_connect_succeeds_offline_and_words_still_match(user):
    (user.home / ".cursor").mkdir()
    assert "matches words only" in " ".join(user.run("connect", "cursor", "--yes").stderr.split())
    save(user, COLOURS, *OTHERS)
    assert user.json("status")["search"].startswith("lexical only")
    answer = user.json("recall", "staging port")
    assert [item["text"] for item in answer["items"]] == [OTHERS[2]]
    assert answer["search"]["neural"].startswith("no model")
    assert OTHERS[2] in user.chat().without_preload().prompt("Which port does staging use?").context
    assert user.chat().without_preload().prompt("Nice, that was a good release.").context == ""


def test_a_folder_model_embeds_what_was_saved_before_it_and_can_be_switched_off(user, model_folder):
    save(user, COLOURS, *OTHERS)
    assert found(user, COLOURS_ASKED) == []
    user.run("config", "model", model_folder)
    assert found(user, COLOURS_ASKED)[0] == COLOURS
    user.run("config", "model", "none")
    assert found(user, COLOURS_ASKED) == []


def test_a_changed_model_makes_every_vector_again(neural_user, model_folder, tmp_path):
    user, copy = neural_user, shutil.copytree(model_folder, tmp_path / "model")
    save(user, COLOURS, *OTHERS)
    warm(user)
    before = vectors(user)
    user.run("config", "model", copy)
    warm(user)
    assert vectors(user) == before
    make_different(copy)
    warm(user)
    assert [old != new for old, new in zip(before, vectors(user), strict=True)] == [True, False, True, False]
    assert found(user, COLOURS_ASKED)[0] == COLOURS


def test_a_model_that_breaks_leaves_search_by_words(user, model_folder, tmp_path):
    copy = shutil.copytree(model_folder, tmp_path / "model")
    user.run("config", "model", copy)
    (copy / "onnx/model_quantized.onnx").write_bytes(b"cut short")
    save(user, *OTHERS)
    answer = user.json("recall", "staging port")
    assert answer["items"][0]["text"] == OTHERS[2]
    assert "cannot be loaded" in answer["search"]["neural"]
    assert user.json("status")["search"].startswith("lexical only")


def test_a_model_that_cannot_be_fetched_changes_nothing(neural_user):
    assert "could not be fetched" in neural_user.run("config", "model", "acme/missing", status=1).stderr
    assert DEFAULT_MODEL in neural_user.json("status")["search"]
