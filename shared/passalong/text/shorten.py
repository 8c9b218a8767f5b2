"""Cleaning a long text at the cost of a short one, when only its ends are kept."""

from passalong.text.clean import clean, visible
from passalong.text.private_tags import without_private

# Longer than any secret, so that one which reaches into a kept end is seen whole.
_MARGIN = 14_000
_GAP = "\n[...]\n"
# Quotes and commas part words too: minified JSON has no spaces.
_WORD_CHARACTERS = "!#$%&()*+-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"


def clean_ends(text: str, head: int, tail: int) -> str:
    """The cleaned text, or its first `head` and last `tail` characters if it is longer than both."""
    if len(text) > head + tail + 2 * _MARGIN and "<" in text:
        text = without_private(visible(text))
    if len(text) > head + tail + 2 * _MARGIN:
        # A word that a cut runs through is dropped: half a secret matches no rule.
        start = clean(text[: head + _MARGIN].rstrip(_WORD_CHARACTERS)) if head else ""
        end = clean(text[-tail - _MARGIN :].lstrip(_WORD_CHARACTERS)) if tail else ""
    else:
        start = end = clean(text)
        if len(start) <= head + tail:
            return start
    return start[:head] + _GAP + end[max(0, len(end) - tail) :]
