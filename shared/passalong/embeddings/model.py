"""Fetching the embedding model, and holding it in memory.

The encoder and the hub's client are imported on first use: both are slow to load, and ONNX Runtime may be missing.
"""

from __future__ import annotations

import logging
import os
import threading
from typing import TYPE_CHECKING

from passalong.core import optional, trace
from passalong.core.errors import BadInput
from passalong.core.home import Home
from passalong.core.settings import Settings
from passalong.embeddings import installed

if TYPE_CHECKING:
    from passalong.embeddings.embedder import Embedder


def fetch(home: Home, model: str) -> None:
    """Make a model usable, from a folder or through the hub's cache. Never called by a hook."""
    if not optional.MEANING.is_installed:
        raise BadInput(f"{optional.MEANING.absence} No model can be used.")
    from passalong.embeddings.encoder import Encoder

    folder = model if os.path.isdir(model) else _download(model)
    Encoder(folder)
    installed.note(home, model, folder)
    trace.clear_failure(home, "model")


def _download(name: str) -> str:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    from passalong.embeddings.encoder import MODEL_FILES

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        folder = os.path.dirname(hf_hub_download(name, "tokenizer.json"))
        for file in MODEL_FILES:
            try:
                hf_hub_download(name, file)
                return folder
            except RemoteEntryNotFoundError:
                continue
    except Exception as error:  # The hub's errors and its HTTP library's have no common base.
        raise BadInput(
            f"The model {name} could not be fetched ({type(error).__name__}). "
            f"Check the name and the network, then run `passalong config model {name}`."
        ) from error
    raise BadInput(f"The model {name} has none of {', '.join(MODEL_FILES)}. Choose one that is published as ONNX.")


class Model:
    """The chosen model, loaded on first use and again when the choice or its files change."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._loading = threading.Lock()
        self._files: object = None
        self._embedder: Embedder | None = None

    def is_loaded(self, settings: Settings) -> bool:
        """Whether `embedder` would return at once."""
        return self._files is not None and self._files == _files(installed.folder(self._home, settings))

    def embedder(self, settings: Settings) -> Embedder | None:
        """The loaded model, or None if there is none or it cannot be loaded."""
        folder = installed.folder(self._home, settings)
        with self._loading:
            if (files := _files(folder)) != self._files:
                self._files = self._embedder = None  # Two models are never held at once.
                self._embedder, self._files = self._load(folder) if folder else None, files
            return self._embedder

    def _load(self, folder: str) -> Embedder | None:
        from passalong.embeddings.embedder import Embedder
        from passalong.embeddings.encoder import Encoder

        try:
            return Embedder(Encoder(folder))
        except BadInput as error:
            trace.note_failure(self._home, "model", str(error))
            return None


def _files(folder: str) -> object:
    """Changes when a model is replaced in its folder."""
    if not folder:
        return ()
    from passalong.embeddings.encoder import MODEL_FILES

    paths = (os.path.join(folder, name) for name in ("tokenizer.json", *MODEL_FILES))
    return [(path, os.path.getsize(path), os.path.getmtime(path)) for path in paths if os.path.isfile(path)]
