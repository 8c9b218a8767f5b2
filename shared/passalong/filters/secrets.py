"""Finds secret values in text and replaces them, leaving the rest of the sentence as it was."""

from __future__ import annotations

from passalong.filters import secrets_commands, secrets_formats, secrets_prose, secrets_settings
from passalong.filters.secrets_rule import REDACTED

RULES = (*secrets_formats.RULES, *secrets_settings.RULES, *secrets_commands.RULES, *secrets_prose.RULES)

# Replacing one value can bring another within a rule's reach. Real text settles in two passes.
_MAX_PASSES = 6


def redact(text: str) -> str:
    """The text with each secret value replaced, whole, by `[redacted]`."""
    return _scan(text)[0]


def secret_values(text: str) -> list[str]:
    """The values that `redact` replaces."""
    return _scan(text)[1]


def _scan(text: str) -> tuple[str, list[str]]:
    values: list[str] = []
    for _ in range(_MAX_PASSES):
        lowered = text.lower()
        spans = sorted(span for rule in RULES for span in rule.spans(text, lowered))
        if not spans:
            break
        pieces: list[str] = []
        position = 0
        for start, end in spans:
            if not pieces or start > position:
                pieces += (text[position:start], REDACTED)
            if end > position:
                values.append(text[start:end])
                position = end
        text = "".join(pieces) + text[position:]
    return text, values
