"""Merging the rankings by words and by meaning, and deciding how good a match must be to count."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from passalong.embeddings.embedder import QUERY_CHARACTERS
from passalong.memory.recall import search
from passalong.memory.recall.search import HISTORY, MEMORIES, NO_MATCH, Hit, Query
from passalong.store.database import Store

if TYPE_CHECKING:
    from passalong.embeddings.encoder import Vectors

# Floors for a score, by the number of passages searched: the best of many unrelated ones is higher. A handful
# of memories all fit in the start block, so a prompt adds one of those only on a clear match.
_SIZES = np.log((10, 30, 100, 1_000, 10_000))
_LOOSE = (0.18, 0.13, 0.14, 0.2, 0.26)
_CLEAR = (0.33, 0.33, 0.33, 0.38, 0.43)
_UNASKED = (0.225, 0.095, 0.115, 0.255, 0.355)
# What a prompt that needs no background adds to the floor.
_NO_NEED = 0.6
# A task seldom shares words with its rule, while a chat is mostly looked for by words that were said in it.
_WORDS = {MEMORIES: 1, HISTORY: 2}
# The likeness assumed for a record with no vector, for each share of the query's words that it holds.
_LIKENESS_PER_SHARE = 0.5


def fuse(store: Store, query: Query, keys: NDArray[np.int64], likeness: Vectors, need: float) -> tuple[Hit, ...]:
    """Hits, best first. `likeness` has a value for each passage's key: 0 is unrelated and 1 is the same."""
    loose, clear, unasked = (np.interp(np.log(len(keys) or 1), _SIZES, floors) for floors in (_LOOSE, _CLEAR, _UNASKED))
    floor = unasked + _NO_NEED * (1 - need) if query.unasked else clear
    nearest = np.argpartition(-likeness, query.limit)[: query.limit] if len(keys) > query.limit else slice(None)
    near = set(keys[nearest].tolist())
    matches = search.matches(store, query, near)
    wanted = np.isin(keys, list(near | matches.keys()))
    # In rising order, so that a record is left with its best passage.
    alike = {key: value for value, key in sorted(zip(likeness[wanted].tolist(), keys[wanted].tolist(), strict=True))}
    words_decide = not query.unasked or len(query.text) > QUERY_CHARACTERS
    hits = []
    for key in near | matches.keys():
        match = matches.get(key, NO_MATCH)
        # Squared, because one shared word means little and all of them mean much.
        score = alike.get(key, _LIKENESS_PER_SHARE * match.share) + _WORDS[query.table] * match.share**2 + match.exact
        if key not in alike:
            hits.append(Hit(key, score, match.strong))
        elif score >= min(loose, floor) or match.strong:
            hits.append(Hit(key, score, bool(score >= floor or (match.strong and words_decide))))
    return search.best_first(hits)
