"""Times are stored as ISO 8601 in UTC with milliseconds, so that they sort as text."""

import time


def stamp(seconds: float) -> str:
    """The stored form of a Unix time."""
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{int(seconds % 1 * 1000):03d}Z"


def now(offset: float = 0) -> str:
    """The time `offset` seconds from now."""
    return stamp(time.time() + offset)
