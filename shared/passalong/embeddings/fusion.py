"""Merging the rankings by words and by meaning, and deciding how good a match must be to count."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from passalong.core import words
from passalong.embeddings.embedder import QUERY_CHARACTERS, gist
from passalong.memory.recall import search
from passalong.memory.recall.chatter import is_chatter
from passalong.memory.recall.search import HISTORY, MEMORIES, NO_MATCH, Hit, Query
from passalong.store.database import Store

if TYPE_CHECKING:
    from passalong.embeddings.encoder import Vectors

# Floors for a score, by the number of passages searched: the best of many unrelated ones is higher. A handful
# of memories all fit in the start block, so a prompt adds one of those only on a clear match.
_SIZES = np.log((10, 30, 100, 1_000, 10_000))
_LOOSE = (0.18, 0.13, 0.14, 0.2, 0.26)
_CLEAR = (0.33, 0.33, 0.33, 0.38, 0.43)
_UNASKED = (0.225, 0.16, 0.17, 0.22, 0.32)
# What thanks and small talk add to the floor.
_CHATTER = 0.4
# What another prompt that seems to need no background adds, by its number of key terms. A terse request looks like
# a chore, yet it is just what a rule governs.
_NO_NEED = ((1, 2, 5, 8), (0.12, 0.03, 0.03, 0.12))
# A long prompt touches many subjects, so it resembles some memory by chance, above all one that shares no word with it.
_LONG_TERMS, _LONG, _LONG_AND_UNSHARED = (8, 16), 0.04, 0.14
# A prompt about a project resembles all of its memories a little, so a match must stand out from their average.
_ABOVE_AVERAGE = 1.5
# A task seldom shares words with its rule, while a chat is mostly looked for by words that were said in it.
_WORDS = {MEMORIES: 1, HISTORY: 2}
# A prompt of this many key terms counts its shared words by half: "commit this" shares all of its words by chance.
_FEW_TERMS, _PROMPT_WORDS = 2, 1.5
# The likeness assumed for a record with no vector, for each share of the query's words that it holds.
_LIKENESS_PER_SHARE = 0.5


def fuse(store: Store, query: Query, keys: NDArray[np.int64], likeness: Vectors, need: float) -> tuple[Hit, ...]:
    """Hits, best first. `likeness` has a value for each passage's key: 0 is unrelated and 1 is the same."""
    terms = sum(not term.isdigit() for term in words.key_terms(gist(query.text))) if query.unasked else 0
    floor = _prompt_floor(query.text, terms, likeness, need) if query.unasked else _by_size(_CLEAR, len(keys))
    length = float(np.interp(terms, _LONG_TERMS, (0, 1)))
    loose = min(_by_size(_LOOSE, len(keys)), floor)
    weight = _PROMPT_WORDS * (terms / (terms + _FEW_TERMS)) ** 2 if query.unasked else _WORDS[query.table]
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
        meaning = alike.get(key, _LIKENESS_PER_SHARE * match.share)
        # Squared, because one shared word means little and all of them mean much.
        score = meaning + weight * match.share**2 + match.exact
        if key in alike and score < loose and not match.strong:
            continue
        needed = floor + length * (_LONG if match.share else _LONG_AND_UNSHARED)
        strong = bool(score >= needed or (match.strong and words_decide)) if key in alike else match.strong
        # Among excerpts, which are many and much alike, each shared word helps to tell the right one.
        plain = meaning + match.share + match.exact
        hits.append(Hit(key, plain, strong) if query.table == HISTORY else Hit(key, score, strong, plain - score))
    return search.best_first(hits)


def _by_size(floors: tuple[float, ...], passages: int) -> float:
    return float(np.interp(np.log(passages or 1), _SIZES, floors))


def _prompt_floor(prompt: str, terms: int, likeness: Vectors, need: float) -> float:
    """The score that a memory needs to be handed over unasked."""
    # A few unrelated passages are counted in, so that the only memory of a project need not stand out from itself.
    average = float(likeness.sum()) / (len(likeness) + 3)
    needless = (_CHATTER if need < 0.5 and is_chatter(prompt) else float(np.interp(terms, *_NO_NEED))) * (1 - need)
    return _by_size(_UNASKED, len(likeness)) + _ABOVE_AVERAGE * average + needless
