"""The one filter that text passes before it is written anywhere."""

import re

from passalong.core.memory import ABOUT_LIMIT
from passalong.text.private_tags import private_parts, without_private
from passalong.text.secrets import redact, secret_values

# No escape may hold "<", so that removing one never takes a private tag with it.
_ESCAPE = r"(?:\x1b\[|\x9b)[0-9:;=?]*+[ -/]?[@-~]|\x1b[]P_^][^\x07\x1b\n<]*+(?:\x07|\x1b\\)|\x1b[()][AB0]"
_INVISIBLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]+"
# Tag characters spell hidden ASCII, except in a flag such as Scotland's.
_TAG_CHARACTERS = r"(\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f)|[\U000e0000-\U000e007f]+"
# Emoji and Persian need joiners; between ASCII characters they only disguise a word.
_IDLE_JOINERS = r"(?<=[ -~])[\u200c\u200d]++(?=[ -~])"
_SURROGATE = r"[\ud800-\udfff]"


def clean(text: str) -> str:
    """The text without private parts, terminal escapes, control characters or secrets."""
    return redact(visible(without_private(visible(text))))


def clean_about(about: str) -> str:
    """A memory's description, cleaned, on one line and cut to its limit."""
    return " ".join(clean(about).split())[:ABOUT_LIMIT].rstrip()


def hidden_values(text: str) -> list[str]:
    """The private parts and secret values that `clean` removes, each once."""
    text = visible(text)
    parts = private_parts(text)
    # A reply may repeat only the password out of a longer private part.
    sources = (visible(without_private(text)), *parts)
    return list(dict.fromkeys([*parts, *(value for source in sources for value in secret_values(source))]))


def visible(text: str) -> str:
    """Only what a reader sees, so that nothing unseen can split a tag or a secret."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.replace("\n", "").replace("\t", "").isprintable():
        return text
    text = re.sub(_INVISIBLE, "", re.sub(_ESCAPE, "", text))
    if text.isascii():
        return text
    text = re.sub(_TAG_CHARACTERS, r"\1", text)
    return re.sub(_SURROGATE, "\ufffd", re.sub(_IDLE_JOINERS, "", text))
