"""Stored times, which are in UTC, as the requester's clock shows them."""

import os
from contextlib import suppress
from datetime import date, datetime, time, tzinfo

from passalong.core import clock, requester


def day(stamp: str) -> str:
    """The local date of a stored time, such as 2026-05-08."""
    return minute(stamp)[:10]


def minute(stamp: str) -> str:
    """The local date and time of a stored time, such as 2026-05-08 19:30."""
    # A time at the edge of the calendar, or in a zone that cannot be read, is left in UTC.
    with suppress(ValueError, OverflowError, OSError):
        stamp = datetime.fromisoformat(stamp).astimezone(zone()).isoformat()
    return stamp[:16].replace("T", " ")


def midnight(on: date) -> str:
    """The stored time at which a local day begins."""
    return clock.stamp(datetime.combine(on, time(), zone()).timestamp())


def zone() -> tzinfo | None:
    """The zone that the requester's `TZ` names, or None for this process's own."""
    name = requester.variables().get("TZ")
    if name is None or name == os.environ.get("TZ"):
        return None
    from dateutil import tz  # Only the service gets here, and a hook without one must not load this library.

    # With GMT or UTC before the offset, this library alone reads the sign the other way round than POSIX does.
    named = (
        tz.tzstr(name, posix_offset=True) if name[:4] in ("GMT+", "GMT-", "UTC+", "UTC-") else tz.gettz(name or "UTC")
    )
    return named or tz.UTC
