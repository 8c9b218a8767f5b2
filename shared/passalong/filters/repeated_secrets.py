"""A secret that the user typed, repeated bare by the agent where no rule would know it."""

from __future__ import annotations

import re
from binascii import crc32

from passalong.core.patterns import lazy
from passalong.filters.clean import clean, hidden_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

_WORD = lazy(r"[\w!#$%&*+.?^~-]{4,}", re.ASCII)  # ASCII, so that a word ends where Chinese begins.
_MOST = 40


def marks(prompt: str) -> list[str]:
    """Sixteen bits for each word that the filter hides: enough to spot it again, too few to recover it.

    Ordinary words of a private passage are left out, since a dictionary would give those away.
    """
    values = hidden_values(prompt)
    public = set(_WORD.findall(clean(prompt))) if values else set()
    words = [
        word
        for value in values
        for word in _WORD.findall(value)
        if word not in public and (word == value or not word.rstrip(".!?").isalpha())
    ]
    return list(dict.fromkeys(map(_mark, words)))[:_MOST]


def scrubbed(text: str, known: Collection[str]) -> str:
    """The text without the words that have these marks."""

    def replacement(match: re.Match[str]) -> str:
        # `mysql -pSECRET` glues a flag to the value.
        spellings = (match[0], match[0][2:]) if match[0].startswith("-") else (match[0],)
        return "[redacted]" if any(_mark(word) in known for word in spellings) else match[0]

    return _WORD.sub(replacement, text) if known else text


def _mark(word: str) -> str:
    word = word.strip(".!?*")
    return f"{len(word):x}:{crc32(word.encode()) & 0xFFFF:x}"
