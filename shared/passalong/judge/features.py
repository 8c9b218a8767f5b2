"""Turns words into hashed n-grams. Training finds the ones that matter."""

import re
from collections.abc import Iterable
from unicodedata import normalize
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from passalong.judge.word_classes import CLASSES

BUCKETS = 1 << 18

_UNCLASSED = "X"
_TOKEN = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+(?:'[a-z]+)?|[^\w\s]|\n")
# A path, a link or a file mention counts as one word. Its parts would read as the jargon of a technical rule.
_REFERENCE = re.compile(r"https?://[!-~]+|(?<!\S)[@/][!-~]*\w/?|(?<![\w./-])[\w.-]*+/[\w./-]*", re.ASCII)


def tokens(text: str) -> list[str]:
    """Lower-case words, punctuation marks and single Chinese characters."""
    return _TOKEN.findall(_REFERENCE.sub("§", text).lower().replace("’", "'").replace("ё", "е"))


def _hashed(features: Iterable[str], seed: int) -> NDArray[np.int64]:
    """The distinct buckets that the features fall into."""
    codes = {crc32(feature.encode(errors="replace"), seed) % BUCKETS for feature in features}
    return np.array(sorted(codes), np.int64)


def ngrams(text: str, common: frozenset[str]) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """A text's buckets and their values. Three of its five groups see past the topic, to how a thing is said."""
    words = ["<", *tokens(text), ">"]
    padded = [f"_{word}_" for word in words if len(word) > 2]
    letters = [word[at : at + n] for word in padded for n in (3, 4, 5) for at in range(len(word) - n + 1)]
    skeleton = [word if word in common or not word[0].isalnum() else _shape(word) for word in words]
    classes = _classes(words)
    groups = (
        _runs(words),
        letters,
        _runs(skeleton),
        _pairs([word for word in words if word in common or word in "<>"], 4),
        _runs(classes) + _pairs([name for name in classes if name != _UNCLASSED], 3),
    )
    buckets = [_hashed(group, seed) for seed, group in enumerate(groups, 1)]
    # The groups weigh about the same: one of 30 features has length one, and a larger one little more.
    values = [np.full(len(group), 0.6 * max(len(group), 1) ** -0.35, np.float32) for group in buckets]
    return np.concatenate(buckets), np.concatenate(values)


def _runs(words: list[str]) -> list[str]:
    return [" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words) - n + 1)]


def _pairs(words: list[str], within: int) -> list[str]:
    return [f"{word}~{later}" for at, word in enumerate(words, 1) for later in words[at : at + within]]


def _shape(word: str) -> str:
    """What is left of a rare word: its script and its ending, which carries the tense or the person."""
    if word.isdigit():
        return "0"
    if word.isascii():
        return "X" + next((ending for ending in ("ing", "ed", "ly", "s") if word.endswith(ending)), "")
    return "H" if word >= "\u4e00" else "R" + word[-2:]


def _classes(words: list[str]) -> list[str]:
    """Each word or phrase as its class. A stretch of words in no class counts as one."""
    names: list[str] = []
    at = 0
    while at < len(words):
        word = words[at]
        length = next((n for n in (4, 3, 2) if tuple(words[at : at + n]) in _PHRASES), 1)
        stems = (_STEMS[word[:n]] for n in range(4, min(len(word), 12) + 1) if word[:n] in _STEMS)
        other = _UNCLASSED if word[0].isalnum() else normalize("NFKC", word).replace("。", ".")
        name = _PHRASES.get(tuple(words[at : at + length])) or next(stems, other)
        if name != _UNCLASSED or names[-1:] != [name]:
            names.append(name)
        at += length
    return names


_MEMBERS = [(member, name) for name, members in CLASSES.items() for member in members.split()]
_STEMS = {member[:-1]: name for member, name in _MEMBERS if member.endswith("*")}
_PHRASES = {tuple(tokens(member.rstrip("*").replace("_", " "))): name for member, name in _MEMBERS}
