"""Finds secret values in text and replaces them, leaving the rest of the sentence as it was.

`triggers` names the families of rules, one module each, and the words that call for them. `rule` says what a rule
is; `values`, `words`, `names` and `nearby` judge what its pattern leads up to.
"""

from __future__ import annotations

from passalong.text.secrets.rule import REDACTED as REDACTED
from passalong.text.secrets.rule import Rule
from passalong.text.secrets.triggers import FAMILIES, holds, searchable

# Replacing one value can bring another within a rule's reach. Real text settles in two passes.
_MAX_PASSES = 6


def redact(text: str) -> str:
    """The text with each secret value replaced, whole, by `[redacted]`."""
    return _scan(text)[0]


def secret_values(text: str) -> list[str]:
    """The values that `redact` replaces."""
    return _scan(text)[1]


def rules_of(family: str) -> tuple[Rule, ...]:
    """The rules of one family, imported on first use."""
    # Importing importlib would cost a hook more than the family does.
    rules: tuple[Rule, ...] = __import__(f"{__name__}.{family}", fromlist=["RULES"]).RULES
    return rules


def _triggered(lowered: str) -> list[Rule]:
    families = (family for family, rows in FAMILIES.items() if any(holds(lowered, *row) for row in rows))
    return [rule for family in families for rule in rules_of(family)]


def _scan(text: str) -> tuple[str, list[str]]:
    values: list[str] = []
    for _ in range(_MAX_PASSES):
        lowered = searchable(text)
        spans = sorted(span for rule in _triggered(lowered) for span in rule.spans(text, lowered))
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
