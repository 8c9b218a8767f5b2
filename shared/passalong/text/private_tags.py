"""Text between <private> tags, which is never kept."""

import re

_TAG = re.compile(r"(?i)<\s*+(?P<closing>/\s*+)?private(?P<attributes>\s[^<>]*+)?>")


def without_private(text: str) -> str:
    """The text without its private parts and their tags; an unclosed tag hides all that follows."""
    return _split(text)[0]


def private_parts(text: str) -> list[str]:
    """What `without_private` drops, without the tags, in order."""
    return [part.strip() for part in _split(text)[1] if part.strip()]


def has_unclosed_tag(text: str) -> bool:
    """Whether a tag that is never closed hides the end of the text."""
    return without_private(f"{text}.") == without_private(text)


def _split(text: str) -> tuple[str, list[str]]:
    kept: list[str] = []
    dropped: list[str] = []
    depth = position = 0
    for start, end, opens in _tags(text):
        if opens or depth:
            (dropped if depth else kept).append(text[position:start])
            depth += 1 if opens else -1
            position = end
    (dropped if depth else kept).append(text[position:])
    public = "".join(kept)
    # The two sides of a gap can join into a new tag, which then counts as unclosed.
    for start, end, opens in _tags(public):
        if opens:
            return public[:start], [*dropped, public[end:]]
    return public, dropped


def _tags(text: str) -> list[tuple[int, int, bool]]:
    """Where each tag starts and ends, and whether it opens."""
    if "<" not in text or "private" not in text.lower():
        return []
    tags = []
    closed_later = False
    for tag in reversed(list(_TAG.finditer(text))):
        attributes = (tag["attributes"] or "").strip()
        if tag["closing"]:
            closed_later = True
        elif attributes and "=" not in attributes and not closed_later:
            continue  # `ssh -i <private key>` is a placeholder.
        tags.append((tag.start(), tag.end(), not tag["closing"]))
    return tags[::-1]
