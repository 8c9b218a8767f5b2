"""Matching a request to the rule that applies to it: "install lodash" should find "we use pnpm"."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from passalong.core import words

if TYPE_CHECKING:
    from passalong.embeddings.encoder import Vectors

# The length of a request's words among its features, where its vector and its inner states have 1 each.
_WORDS = 0.87
_SCALE = 0.63
# The map knows only software. It fades in between these cosines with the average request, so that a question
# about anything else is not turned towards a memory.
_ON_TOPIC = (0.08, 0.2)


class Associations:
    """A low-rank linear map for one model's queries. `training.associations` learns the weights."""

    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self._weights = weights
        self._places = {term: place for place, term in enumerate(weights["terms"].tolist())}

    def features(self, text: str, vector: Vectors, inner: Vectors) -> Vectors:
        """A request's vector, its inner states and its known words, end to end."""
        known = [self._places[term] for term in set(words.key_terms(text)) & self._places.keys()]
        bag = np.zeros(len(self._places), np.float32)
        bag[known] = _WORDS / max(len(known), 1) ** 0.5
        states = (inner - self._weights["mean"]) / self._weights["spread"] / len(inner) ** 0.5
        return _SCALE * np.concatenate((vector, states, bag), dtype=np.float32)

    def turned(self, text: str, vector: Vectors, inner: Vectors, common: Vectors) -> Vectors:
        """`vector - common`, pointed at what governs the text. It keeps its length, so scores keep their scale."""
        query = vector - common
        # Bare keywords already are the memory's own words.
        if set(words.terms(text)) <= set(words.key_terms(text)):
            return query
        # einsum reads int8 without a copy, and starts no threads.
        shift = np.einsum("i,ij->j", self.features(text, vector, inner), self._weights["into"])
        shift *= np.interp(vector @ common / np.linalg.norm(common), _ON_TOPIC, (0, 1))
        turned: Vectors = query + np.einsum("i,ij->j", shift, self._weights["out"])
        return turned * (np.linalg.norm(query) / np.linalg.norm(turned))
