"""A table's vectors in memory: keys, project numbers and int8 rows, and never any text."""

from __future__ import annotations

import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from passalong.store import vectors
from passalong.store.database import Store

if TYPE_CHECKING:
    from passalong.embeddings.encoder import Encoder, Vectors

# Blocks let the whole grow without ever being copied.
_BLOCK = 2_048


@dataclass(frozen=True)
class Block:
    """One entry in each array for each passage. `scales` brings a row to unit length."""

    keys: NDArray[np.int64]
    projects: NDArray[np.int32]
    rows: NDArray[np.int8]
    scales: Vectors

    @staticmethod
    def of(records: Sequence[tuple[int, int, bytes]], size: int) -> Block:
        """The block for (key, project's number, vectors) of some records."""
        passages = np.array([len(rows) // size for _, _, rows in records], int)
        rows = np.frombuffer(b"".join(rows for _, _, rows in records), np.int8).reshape(-1, size)
        return Block(
            np.array([key for key, _, _ in records], np.int64).repeat(passages),
            np.array([project for _, project, _ in records], np.int32).repeat(passages),
            rows,
            1 / np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float32)),
        )

    def joined(self, other: Block) -> Block:
        """This block followed by another."""
        return Block(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))


class VectorCache:
    """Blocks never change, so any number of searches read them while newer ones are added."""

    def __init__(self, table: str) -> None:
        self._table, self._lock = table, threading.Lock()
        self._source, self._serial = ("", ""), 0
        self._blocks: list[Block] = []

    def current(self, store: Store, encoder: Encoder) -> list[Block]:
        """The store's vectors as they are now, if this model made them. Only new ones are read, unless any went."""
        with self._lock:
            source = (vectors.edition(store, self._table), encoder.fingerprint)
            if source != self._source:
                self._source, self._serial, self._blocks = source, 0, []
            # The model is checked after each read, since another process may change it at any moment.
            while (saved := vectors.saved_after(store, self._table, self._serial, _BLOCK)) and (
                vectors.model(store, self._table) == encoder.fingerprint
            ):
                block = Block.of([row[1:] for row in saved], encoder.size)
                if self._blocks and len(self._blocks[-1].keys) + len(block.keys) <= _BLOCK:
                    block = self._blocks.pop().joined(block)
                self._blocks.append(block)
                self._serial = saved[-1]["serial"]
            return list(self._blocks)

    def release(self) -> None:
        """Let go of every vector."""
        with self._lock:
            self._source, self._blocks = ("", ""), []


def cosines(
    blocks: Sequence[Block], vector: Vectors, projects: Collection[int] | None
) -> tuple[NDArray[np.int64], Vectors]:
    """The key of each passage in these projects, or in all, and its cosine with the vector."""
    keys, found = [], []
    for block in blocks:
        chosen = slice(None) if projects is None else (block.projects[:, None] == list(projects)).any(axis=1)
        keys.append(block.keys[chosen])
        found.append(np.einsum("ij,j->i", block.rows[chosen], vector) * block.scales[chosen])
    return np.concatenate(keys), np.concatenate(found)
