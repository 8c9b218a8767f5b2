"""A sentence embedding model in ONNX form, run on one CPU thread."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from passalong.core.errors import BadInput

MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
MAX_TOKENS = 256
# The tokenizer reads all of a text before it truncates. No ordinary text fits more than this in MAX_TOKENS.
MAX_CHARACTERS = 16 * MAX_TOKENS
# The last layer is trained to tell what a text is about. These still know how it is said.
INNER_LAYERS = tuple(f"/encoder/layer.{number}/output/LayerNorm/Add_1_output_0" for number in range(1, 5))

Vectors = NDArray[np.float32]


class Encoder:
    """The model in a local folder. `fingerprint` names it by content; `size` is the length of a vector."""

    def __init__(self, folder: str) -> None:
        model = next((path for name in MODEL_FILES if (path := Path(folder, name)).is_file()), None)
        vocabulary = Path(folder, "tokenizer.json")
        if model is None or not vocabulary.is_file():
            raise BadInput(
                f"{folder} holds no embedding model. "
                f"Choose a folder with tokenizer.json and one of {', '.join(MODEL_FILES)}."
            )
        try:
            self.fingerprint = _fingerprint(model, vocabulary)
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.padding = None
            tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = _session(model)
            self._inputs = [entry.name for entry in self._session.get_inputs()]
            last, *others = (entry.name for entry in self._session.get_outputs())
            self._outputs = [last, *(name for name in others if name in INNER_LAYERS)]
            self.size: int = self._states("")[0].shape[1]
        except Exception as error:  # onnxruntime's errors have no narrower common base.
            raise BadInput(
                f"The model in {folder} cannot be loaded ({error}). Download it again or choose another."
            ) from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit row for each text, from its first 256 tokens."""
        rows = np.zeros((len(texts), self.size), np.float32)
        # One at a time: a quantised model scales a whole batch together, so neighbours would shift a vector.
        for row, text in zip(rows, texts, strict=True):
            row[:] = self.encode_with_inner(text)[0]
        return rows

    def encode_with_inner(self, text: str) -> tuple[Vectors, Vectors]:
        """A text's unit vector, and the mean state of each of INNER_LAYERS that the model has, end to end."""
        last, *inner = (states.mean(axis=0) for states in self._states(text))
        return last / np.linalg.norm(last), np.array(inner, np.float32).ravel()

    def _states(self, text: str) -> list[Vectors]:
        # JSON can carry half of a surrogate pair, which the tokenizer refuses.
        ids = self._tokenizer.encode(text[:MAX_CHARACTERS].encode(errors="replace").decode()).ids
        tokens = np.array([ids], np.int64)
        feed = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        return [batch[0] for batch in self._session.run(self._outputs, {name: feed[name] for name in self._inputs})]


def _session(model: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # Builds that report through Windows ignore the variable.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Both keep the memory of the longest text seen, for as long as the service runs.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    graph = model.read_bytes()
    # Protocol buffers merge when joined, so this adds outputs: ModelProto.graph, GraphProto.output, its name.
    graph += b"".join(_field(7, _field(12, _field(1, name))) for name in map(str.encode, INNER_LAYERS) if name in graph)
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    session._model_bytes = None  # A second copy of the model, kept only for changing providers.
    return session


def _field(number: int, content: bytes) -> bytes:
    """A protocol buffer field of under 128 bytes."""
    return bytes((number << 3 | 2, len(content))) + content


def _fingerprint(*files: Path) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
