"""The days and months that a query names, as pieces of an ISO date such as `2026-05-08`, `2026-05-` or `-05-`."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from passalong.core import local_time

_MONTHS = (
    *("january|jan|январ[ьяе]", "february|feb|феврал[ьяе]", "march|март[ае]?", "april|apr|апрел[ьяе]"),
    *("may|ма[йяе]", "june|июн[ьяе]", "july|июл[ьяе]", "august|aug|август[ае]?"),
    *("september|sept?|сентябр[ьяе]", "october|oct|октябр[ьяе]", "november|nov|ноябр[ьяе]", "december|dec|декабр[ьяе]"),
)
_DAY = r"\d\d?(?!\d)"
_WRITTEN = (
    rf"(?:\b(?:(?P<before>{_DAY})(?:st|nd|rd|th)? (?:of )?|(?P<lead>in|of|during|last|early|late|mid|в) ))?"
    rf"\b(?P<month>{'|'.join(_MONTHS)})\b(?: (?P<day>{_DAY})(?:st|nd|rd|th)?)?(?:,? ?(?P<year>\d{{4}}))?"
)
_NUMERIC = r"(?<!\d)(?:(\d{4})[-年]|(?=\d\d?月))(\d\d?)(?!\d)[-月]?(\d\d?)?"
_DAYS_AGO = {
    r"\btoday\b|this morning|сегодня|今天": range(1),
    r"yesterday|last night|вчера|昨天": range(3),
    r"this week|этой неделе|这周|本周": range(7),
    r"last week|прошлой неделе|上周": range(2, 14),
}


@dataclass(frozen=True)
class Period:
    months: frozenset[str]
    days: frozenset[str]

    def closeness(self, created: str) -> int:
        """One for a time in a named month, and one more on a named day."""
        day = local_time.day(created) if self.months or self.days else ""
        return sum(any(piece in day for piece in pieces) for pieces in (self.months, self.days))

    def span(self) -> tuple[str, str]:
        """The stored times at which the first named day begins and the last one ends. Empty if they have no year."""
        try:
            first, last = date.fromisoformat(min(self.days)), date.fromisoformat(max(self.days))
            return local_time.midnight(first), local_time.midnight(last + timedelta(1))
        except (ValueError, OverflowError, OSError):
            return "", ""


def named_in(text: str, today: date) -> Period:
    """What the text says about when. It is empty for most texts."""
    text = text.lower()
    named = re.findall(_NUMERIC, text)
    for found in re.finditer(_WRITTEN, text):
        if found[0] != found["month"]:  # On their own, "may" and "march" are verbs.
            number = next(n for n, names in enumerate(_MONTHS, 1) if re.fullmatch(names, found["month"]))
            named.append((found["year"] or "", str(number), found["before"] or found["day"]))
    recent = [ago for phrase, span in _DAYS_AGO.items() if re.search(phrase, text) for ago in span]
    days = {f"{year}-{month:0>2}-{day:0>2}" for year, month, day in named if day}
    return Period(
        frozenset(f"{year}-{month:0>2}-" for year, month, _ in named),
        frozenset(days | {str(today - timedelta(ago)) for ago in recent}),
    )
