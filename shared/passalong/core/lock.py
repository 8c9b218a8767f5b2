"""Locks that processes share, which the system releases when their holder dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from passalong.core.errors import StoreBusy
from passalong.core.home import Home

BUSY = "Another passalong process is still working. Try again in a moment."


@contextmanager
def holding(home: Home, name: str, seconds: float, busy: str = BUSY) -> Iterator[None]:
    """Hold a named lock for a block. Raises `StoreBusy` with the message `busy` if it is not free in time."""
    from filelock import FileLock, Timeout  # It brings asyncio, which a hook without a service cannot afford.

    lock = FileLock(os.path.join(home.folder("run"), f"{name}.lock"), mode=0o600)
    try:
        lock.acquire(seconds, poll_interval=0.01)
    except Timeout:
        raise StoreBusy(busy) from None
    try:
        yield
    finally:
        lock.release()


def is_held(home: Home, name: str, seconds: float = 0) -> bool:
    """Whether someone holds a named lock, and still does after waiting this long."""
    try:
        with holding(home, name, seconds):
            return False
    except StoreBusy:
        return True
