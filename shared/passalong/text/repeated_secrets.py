"""A secret that the user typed, repeated bare by the agent where no rule would know it."""

import re
from binascii import crc32
from collections.abc import Collection

from passalong.text.clean import clean, hidden_values
from passalong.text.secrets import REDACTED

_WORD = re.compile(r"[\wЀ-џ!#$%&*+.?@^~-]{4,}", re.ASCII)  # ASCII, so that a word ends where Chinese begins.
_MOST, _FEWEST_LETTERS = 40, 3
# Hunting one of these would hide nothing, and would spoil every later sentence that uses the word.
_EVERYDAY = (
    " test testing admin root user guest demo default example local secret password pass postgres mysql redis"
    " docker mongo minio vagrant ubuntu debug develop development staging "
)


def checksums(prompt: str) -> list[str]:
    """A checksum for each word that the filter hides: enough to spot it again, too little to recover it.

    Ordinary words of a private passage are left out, since a dictionary would give those away.
    """
    values = hidden_values(prompt)
    public = set(_WORD.findall(clean(prompt))) if values else set()
    words = [
        word
        for value in values
        for word in _WORD.findall(value)
        if word not in public
        and f" {word.lower()} " not in _EVERYDAY
        and word.strip(".!?*")
        and (word == value or not word.rstrip(".!?").isalpha())
    ]
    return list(dict.fromkeys(map(_checksum, words)))[:_MOST]


def scrubbed(text: str, known: Collection[str]) -> str:
    """The text without the words that have these checksums."""
    return _WORD.sub(lambda word: _without(word[0], known), text) if known else text


def _without(word: str, known: Collection[str]) -> str:
    # `mysql -pSECRET` glues a flag to the value, and a URL glues the host to it.
    for spelling in (word, word[2:] if word[0] == "-" else "", word.rpartition("@")[0]):
        if spelling and _checksum(spelling) in known:
            return word.replace(spelling.strip(".?*"), REDACTED, 1)
    return word


def _checksum(word: str) -> str:
    word = word.strip(".!?*")
    if sum(map(str.isalpha, word)) < _FEWEST_LETTERS:
        # A PIN could be worked back from a checksum, so any word of its shape is hidden.
        return "shape:" + "".join("0" if c.isdigit() else "a" if c.isalpha() else "-" for c in word)
    return f"{crc32(word.encode()) & 0xFFFF:x}"
