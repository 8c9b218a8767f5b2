"""The default model, from the hub's standard cache. Nothing is downloaded here."""

import os

import pytest
from huggingface_hub import constants, try_to_load_from_cache

from passalong.core.settings import DEFAULT_MODEL


def cached_folder():
    """The folder of the model's files."""
    tokenizer = try_to_load_from_cache(DEFAULT_MODEL, "tokenizer.json")
    assert isinstance(tokenizer, str), f"Run `hf download {DEFAULT_MODEL} tokenizer.json onnx/model_quantized.onnx`."
    return os.path.dirname(tokenizer)


def give_model(user):
    """Let a `User`, who is offline, choose the model by its name."""
    cached_folder()
    user.run("config", "model", DEFAULT_MODEL, env={"HF_HUB_CACHE": constants.HF_HUB_CACHE})
    return user


@pytest.fixture(scope="session")
def model_folder():
    return cached_folder()


@pytest.fixture
def neural_user(user):
    """A `User` with the model on."""
    return give_model(user)
