"""The start of a period, as a person types it: "yesterday", "3d", "last week", "monday", "Dec 5" or a date."""

import re
from datetime import UTC, datetime

from dateutil import parser
from dateutil.relativedelta import relativedelta

from passalong.core import local_time
from passalong.core.errors import BadInput

_EXAMPLES = 'Try yesterday, 3d, "2 weeks ago", monday, "Dec 5" or 2026-12-05.'
_UNITS = {
    "min|mins|minutes?": relativedelta(minutes=1),
    "h|hrs?|hours?": relativedelta(hours=1),
    "d|days?": relativedelta(days=1),
    "w|wks?|weeks?": relativedelta(weeks=1),
    "mos?|months?": relativedelta(months=1),
    "y|yrs?|years?": relativedelta(years=1),
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPAN = re.compile(rf"(?:the )?(?:last |past )?(\d+|(?:an?|{'|'.join(_NUMBERS)})\b)? ?([a-z]+)(?: ago)?")
_NAMED_DAY = re.compile(r"(today|yesterday|this morning|last night)(?:,? (?:at )?(.+))?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)(?![\d:])")
_NAMES = parser.parserinfo()


def stamp(typed: str, now: datetime | None = None) -> str:
    """The stored form of the time that `typed` means, in the user's time zone. It must lie in the past."""
    now = now or datetime.now(local_time.zone())
    try:
        moment = _moment(" ".join(typed.split()), now).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        raise BadInput(f"{typed[:60]!r} cannot be read as a time. {_EXAMPLES}") from None
    if moment > now.astimezone(UTC):
        raise BadInput(f"{typed[:60]!r} lies in the future. {_EXAMPLES}")
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _moment(typed: str, now: datetime) -> datetime:
    text, midnight = typed.lower(), now.replace(hour=0, minute=0, second=0, microsecond=0)
    starts = {
        "this week": midnight - relativedelta(days=now.weekday()),
        "this month": midnight.replace(day=1),
        "this year": midnight.replace(month=1, day=1),
    }
    if text in starts:
        return starts[text]
    if found := _NAMED_DAY.fullmatch(text):
        day = midnight - relativedelta(days=found[1] in ("yesterday", "last night"))
        usual = day.replace(hour=18) if found[1] == "last night" else day
        return parser.parse(found[2].replace("noon", "12:00"), default=day) if found[2] else usual
    if found := _SPAN.fullmatch(re.sub(r"(?<=[a-z\d])\.(?=[a-z])", " ", text)):  # git takes 2.weeks.ago.
        count = found[1] or "one"
        times = int(count) if count.isdecimal() else _NUMBERS.index(count) + 1 if count in _NUMBERS else 1
        for names, unit in _UNITS.items():
            if re.fullmatch(names, found[2]):
                return now - unit * times
    # dateutil reads 5m as five minutes past midnight, and a bare 5 as a day of this month.
    if re.fullmatch(r"\d+ ?[ms](?: ago)?|\d{1,3}|\d{5,7}", text):
        raise ValueError(typed)
    if (found := _DAY_AND_MONTH.match(text)) and found[2] != "." and 12 >= int(found[1]) != int(found[3]) <= 12:
        raise BadInput(f"In {typed[:60]!r}, either number may be the month. Name the month, or write 2026-12-05.")
    return _latest(re.sub(r"(?i)^last ", "", typed), now, before=midnight if text.startswith("last ") else now)


def _latest(typed: str, now: datetime, before: datetime) -> datetime:
    """The latest time that fits a date with parts left out, such as "friday", "Dec 5" or "9am"."""
    day_first = bool(_DAY_AND_MONTH.match(typed))
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    words = re.findall(r"[a-z]+", typed.lower().replace("noon", ""))
    typed = typed.lower().replace("noon", "12:00").upper()
    if day_first and not re.search(r"\d{4}|\d[-/.]\d+[-/.]\d", typed):
        typed = _DAY_AND_MONTH.sub(r"\1/\3", typed.rstrip("."), count=1)
    if day_first or any(map(_NAMES.month, words)) or re.search(r"\d{4}", typed):
        defaults = [midnight.replace(year=now.year - ago, month=1, day=1) for ago in (0, 1)]
    else:
        defaults = [midnight - relativedelta(days=ago) for ago in range(8)]
    readings = [parser.parse(typed, default=default, dayfirst=day_first) for default in defaults]
    return next((one for one in readings if one.astimezone(UTC) < before.astimezone(UTC)), readings[0])
