"""Turning records and queries into vectors that can be compared, whichever model makes them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from passalong.core import words
from passalong.embeddings.associations import Associations
from passalong.memory.recall.chatter import is_chatter
from passalong.memory.recall.search import MEMORIES

if TYPE_CHECKING:
    from passalong.embeddings.encoder import Encoder, Vectors

WEIGHTS = Path(__file__).parent / "weights"
# About 200 tokens. Three passages bound a record's cost in time and memory; words still match all of it.
_PASSAGE, _MOST_PASSAGES = 800, 3
# The weight of the tasks that a description names, beside 1 for the description with the text.
_TASKS = 0.5
# A prompt waits while it is encoded.
QUERY_CHARACTERS = 600
_UNRELATED = (
    "The build fails on the server.",
    "Please water the plants tomorrow.",
    "Prices are stored in cents.",
    "She plays the violin in an orchestra.",
)
# An everyday sentence, because even a multilingual model may miss the programmer's sense of a word.
_LAST_IN_RUSSIAN = "Она играет на скрипке в оркестре."
_TRANSLATES = 0.5
# The floors were set for the default model, so another speaks more cautiously.
_UNTRAINED_NEED = 0.72
_FOREIGN_SHARE = 0.3
_LAST_LATIN = "\u024f"


class Embedder:
    """`baseline` is the cosine that this model gives unrelated texts: near 0 for some, above 0.7 for others."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        *unrelated, russian = encoder.encode((*_UNRELATED, _LAST_IN_RUSSIAN))
        cosines = np.array(unrelated) @ np.array(unrelated).T
        self.baseline = float(np.clip(cosines[np.triu_indices(len(unrelated), 1)].mean(), 0, 0.99))
        self._multilingual = float(russian @ unrelated[-1]) - self.baseline > _TRANSLATES * (1 - self.baseline)
        self._learned: dict[str, Vectors] = {}
        if (weights := WEIGHTS / f"{encoder.fingerprint}.npz").is_file():
            with np.load(weights) as file:
                self._learned = dict(file)
            self.baseline -= float(self._learned["common_cosine"])
            with np.load(WEIGHTS / f"{encoder.fingerprint}-associations.npz") as file:
                self._associations = Associations(dict(file))

    def reads(self, text: str) -> bool:
        """Whether the model knows a text's script. To an English model, all Russian texts look alike."""
        if self._multilingual or text.isascii():
            return True
        foreign = latin = 0.0
        for token in words.tokens(text):
            if words.is_chinese(token):
                foreign += len(token) / 2
            elif token.isalpha():
                foreign, latin = (foreign + 1, latin) if token[0] > _LAST_LATIN else (foreign, latin + 1)
        return foreign <= _FOREIGN_SHARE * (foreign + latin)

    def record(self, text: str, about: str = "", tasks: str = "") -> bytes:
        """A vector for each readable passage: all of a short text, or else its start, middle and end.

        A description is read together with the first passage, or in its place if the model cannot read that script.
        Its last clause names the tasks in which the memory matters. That is what a request resembles, so it is
        also encoded alone and added. With no description, `tasks` stands in for that clause.
        """
        count = min(-(-len(text) // _PASSAGE), _MOST_PASSAGES)
        starts = np.linspace(0, max(len(text) - _PASSAGE, 0), count, dtype=int)
        passages = [passage for start in starts if self.reads(passage := text[start : start + _PASSAGE])]
        if about and self.reads(about):
            passages = [" ".join([about, *passages[:1]]), *passages[1:]]
            tasks = about.rstrip("; ").rpartition(";")[2]
        rows = self.encoder.encode(passages)
        if passages and tasks:
            rows[0] += _TASKS * self.encoder.encode([tasks])[0]
        return as_bytes(rows)

    def query(self, text: str, table: str) -> tuple[Vectors, float]:
        """A query's vector for a table, and the chance that it needs background, unlike chatter or a small chore."""
        vector, inner = self.encoder.encode_with_inner(text)
        if not self._learned:
            return vector, 0.0 if is_chatter(text) else _UNTRAINED_NEED
        odds = inner @ self._learned["need"][:-1] + self._learned["need"][-1]
        # Without what all requests have in common, no memory is near to all of them.
        common = self._learned["common"]
        query = self._associations.turned(text, vector, inner, common) if table == MEMORIES else vector - common
        return query, (1 + float(np.tanh(odds / 2))) / 2


def as_bytes(rows: Vectors) -> bytes:
    """Vectors as they are stored: int8, each scaled to use the whole range."""
    return bytes(np.rint(rows * 127 / np.abs(rows).max(axis=1, keepdims=True)).astype(np.int8).tobytes())


def gist(text: str) -> str:
    """The part of a query that is encoded. Around a pasted log, the first or the last line is the user's."""
    text, half = text.strip(), QUERY_CHARACTERS // 2
    if len(text) <= QUERY_CHARACTERS:
        return text
    return "\n".join((text[:half].partition("\n")[0], text[-half:].rpartition("\n")[2]))
