"""Recognising a folder that was renamed."""

import os
import subprocess
from functools import lru_cache


def birth(path: str) -> str:
    """A folder's inode and time of creation, since an inode alone is reused. Empty where the system keeps no time."""
    try:
        found = os.stat(path)
        created = getattr(found, "st_birthtime", None) or _created(path, found.st_ino, found.st_ctime_ns)
    except (OSError, ValueError, subprocess.SubprocessError):
        return ""
    return f"{found.st_ino} {created}" if created else ""


@lru_cache(maxsize=256)
def _created(path: str, *_until_changed: int) -> float:
    """On Linux, Python does not give the time of creation."""
    return float(subprocess.check_output(["stat", "-c", "%.9W", path], stderr=subprocess.DEVNULL, timeout=1))
