"""Cleaning a long text at the cost of a short one, when only its ends are kept."""

from passalong.filters.clean import clean
from passalong.filters.private_tags import without_private

# Longer than any secret, so that one which reaches into a kept end is seen whole.
_MARGIN = 14_000
_GAP = "\n[...]\n"


def clean_ends(text: str, head: int, tail: int) -> str:
    """The cleaned text, or its first `head` and last `tail` characters if it is longer than both."""
    if len(text) > head + tail + 2 * _MARGIN:
        text = without_private(text)
    if len(text) > head + tail + 2 * _MARGIN:
        # A word that a cut runs through is dropped: half a secret matches no rule.
        start = text[: head + _MARGIN].rsplit(maxsplit=1)[:-1] if head else []
        end = text[-tail - _MARGIN :].split(maxsplit=1)[1:]
        return clean("".join(start))[:head] + _GAP + clean("".join(end))[-tail:]
    text = clean(text)
    return text if len(text) <= head + tail else text[:head] + _GAP + text[-tail:]
