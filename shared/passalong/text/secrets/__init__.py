"""Finds secret values in text and replaces them, leaving the rest of the sentence as it was.

Each module with `RULES` covers one family of secrets. `rule` says what a rule is; `values`, `words`, `names` and
`nearby` judge what its pattern leads up to.
"""

from passalong.text.secrets import (
    calls,
    chinese,
    codes,
    commands,
    connections,
    english,
    formats,
    languages,
    russian,
    settings,
    unnamed,
    vaults,
)
from passalong.text.secrets.rule import REDACTED as REDACTED
from passalong.text.secrets.rule import Rule

_FAMILIES = (
    formats,
    settings,
    calls,
    connections,
    commands,
    english,
    russian,
    chinese,
    languages,
    vaults,
    codes,
    unnamed,
)
RULES = [rule for family in _FAMILIES for rule in family.RULES]
_NEEDS = [(rule, frozenset(rule.words.split("|")), frozenset(rule.also.split("|"))) for rule in RULES]
_WORDS = frozenset().union(*(words for _, words, _ in _NEEDS))

# Replacing one value can bring another within a rule's reach. Real text settles in two passes.
_MAX_PASSES = 6


def redact(text: str) -> str:
    """The text with each secret value replaced, whole, by `[redacted]`."""
    return _scan(text)[0]


def secret_values(text: str) -> list[str]:
    """The values that `redact` replaces."""
    return _scan(text)[1]


def rules_for(text: str) -> list[Rule]:
    """The rules whose words the text holds. "12 passed" and "mapping" do not count for "pass" and "pin"."""
    lowered = text.lower()
    for word in ("passed", "passes", "passing", "passalong", "ping"):
        lowered = lowered.replace(word, "\0")
    held = {word for word in _WORDS if word in lowered}
    return [rule for rule, words, also in _NEEDS if not held.isdisjoint(words) and any(w in lowered for w in also)]


def _scan(text: str) -> tuple[str, list[str]]:
    values: list[str] = []
    for _ in range(_MAX_PASSES):
        spans = sorted(span for rule in rules_for(text) for span in rule.spans(text))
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
