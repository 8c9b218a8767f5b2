r"""Text that is safe to show in a terminal: control characters are spelled out, as in \x1b."""

import re

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with every control character spelled out, except line feeds and tabs."""
    if text.replace("\n", "").isprintable():
        return text
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_name(name: str) -> str:
    """As `printable`, for a name that must stay on its line."""
    return printable(name).replace("\n", "\\n").replace("\t", "\\t")
