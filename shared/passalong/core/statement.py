"""Recognising a statement again, whatever its letter case, spacing and punctuation."""

from binascii import crc32
from hashlib import blake2b

from passalong.core.words import is_chinese, tokens

_OPERATORS = frozenset("<>=!&|*%+")


def plain_words(text: str) -> list[str]:
    """The words in lower case, each Chinese character being one. Never empty."""
    words = [word for token in tokens(text) for word in (token if is_chinese(token) else [token.lower()])]
    return words or [text.strip()]


def digest(words: list[str]) -> str:
    """A one-way fingerprint of these words."""
    return blake2b(" ".join(words).encode(), digest_size=12).hexdigest()


def text_digest(text: str) -> str:
    """The same for two spellings of one statement. `x < 3` and `x > 3` are two statements."""
    return digest([*plain_words(text), *(c for c in text.rstrip("! \n") if c in _OPERATORS)])


def lead(word: str) -> int:
    """One byte of a word's checksum: enough to skip most words, too little to tell which it was."""
    return crc32(word.encode()) & 0xFF
