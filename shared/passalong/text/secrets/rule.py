"""What a secret rule is, and how it reads the value that its pattern leads up to."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

Span = tuple[int, int]
Finder = Callable[[re.Match[str]], list[Span]]

REDACTED = "[redacted]"
DIGITS = "0|1|2|3|4|5|6|7|8|9"
QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»", "「": "」", "【": "】", "„": "“", "『": "』"}

# Only this much of a bare value is read before it is judged, which keeps text without spaces linear.
_GLANCE = 160
_LONGEST_QUOTED = 8192
_BARE = r"""(?:(?![;&,][\w ]{1,24}=|["'`](?:[\s,;:)\]}>.]|$)|</|\\[n"]|&&)[!-~\xa1-\u052f])*+"""


@dataclass(frozen=True)
class Rule:
    """One kind of secret. In `catches`, ⟦brackets⟧ mark exactly what is replaced."""

    name: str
    words: str  # Lower-case and split by "|": the rule applies only if the text holds one.
    pattern: str
    find: Finder
    catches: tuple[str, ...]
    spares: tuple[str, ...]
    also: str = ""  # A second list like `words`, for a rule whose first is too common.

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def spans(self, text: str) -> Iterator[Span]:
        """Where this rule finds secrets in the text."""
        position = 0
        while match := self.compiled.search(text, position):
            position = match.end()
            for start, end in self.find(match):
                if not REDACTED.startswith(text[start:end]):
                    position = max(position, end)
                    yield start, end


def matched(accept: Callable[[str], bool] = bool) -> Finder:
    """The secret is the pattern's last group, or else the whole match, if `accept` agrees."""

    def find(match: re.Match[str]) -> list[Span]:
        group = match.lastindex or 0
        return [match.span(group)] if accept(match[group]) else []

    return find


def following(accept: Callable[[str], bool]) -> Finder:
    """The secret is the value right after the match, if `accept` agrees."""
    return lambda match: value_at(match.string, match.end(), accept)


def value_at(text: str, start: int, accept: Callable[[str], bool]) -> list[Span]:
    """The quoted or bare value that starts here, without quotes or punctuation, if `accept` agrees."""
    if span := quoted_at(text, start):
        return [span] if accept(text[span[0] : span[1]]) else []
    if text[start : start + 1] in QUOTES:
        start += 1
    value = _bare(text, start, start + _GLANCE)
    if not value or not accept(value):
        return []
    return [(start, start + len(_bare(text, start, len(text))))]


def quoted_at(text: str, start: int) -> Span | None:
    """The inside of the quotation that opens here and closes on the same line."""
    if text.startswith(('\\"', '"""', "'''", "**"), start):
        closer = text[start : start + (2 if text[start] in "\\*" else 3)]
    elif not (closer := QUOTES.get(text[start : start + 1], "")):
        return None
    start += len(closer)
    limit = start + _LONGEST_QUOTED
    end = text.find(closer, start, limit)
    while closer == '"' and end > start and text[end - 1] == "\\" and text[end - 2] != "\\":
        end = text.find(closer, end + 1, limit)
    return (start, end) if end >= 0 and text.find("\n", start, end) < 0 else None


def _bare(text: str, start: int, limit: int) -> str:
    match = re.compile(_BARE).match(text, start, limit)
    value = match[0] if match else ""
    unopened = "".join(closer for opener, closer in ("()", "[]", "{}", "«»") if opener not in value)
    return value.rstrip(".,;:?\\" + unopened)
