"""Starting, finding and stopping a home's service from another process."""

import os
import time

from passalong.core import lock
from passalong.core.home import Home
from passalong.relay import channel

# The name that 0.1.0 gave its background process's lock, so that the two never run together.
LOCK = "worker"


def running(home: Home) -> int | None:
    """The service's process id, if there is one."""
    address = channel.address(home.path)
    return int(address[1]) if address and lock.is_held(home, LOCK) else None


def start(home: Home, seconds: float) -> bool:
    """Start the service unless it runs, and wait until it answers."""
    deadline = time.monotonic() + seconds
    while not channel.tell(home.path, {"operation": "ping"}):
        if time.monotonic() >= deadline:
            return False
        channel.start_service(home.path)
        time.sleep(0.05)
    return True


def stop(home: Home, seconds: float = 15) -> bool:
    """Ask the service to leave, also one that is only starting, and wait until it has."""
    deadline, starting = time.monotonic() + seconds, home.file("run", channel.STARTING_FILE)
    while os.path.isdir(home.file("run")):
        channel.tell(home.path, {"operation": "stop"}, any_build=True)
        if os.path.exists(starting):
            os.unlink(starting)  # A service that has yet to take the lock leaves when it misses this.
        if not lock.is_held(home, LOCK, 0.1):
            break
        if time.monotonic() >= deadline:
            return False
    return True
