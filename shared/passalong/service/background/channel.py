"""How the worker is reached: one JSON line each way, over a socket that only its user can use."""

from __future__ import annotations

import json
import os
import sys

import passalong
from passalong.core.home import Home
from passalong.core.lock import FileLock
from passalong.core.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINE_LIMIT = 1024 * 1024


class Address(Record):
    """A Unix socket's `path`, or else a loopback `port`. Every request must carry `token`."""

    pid: int
    build: str
    token: str
    path: str = ""
    port: int = 0


def address_file(home: Home) -> str:
    """Where a running worker says how to reach it."""
    return home.file("run", "worker.json")


def read_address(home: Home) -> Address | None:
    """The last worker's address. It may have been killed since."""
    try:
        with open(address_file(home), "rb") as file:
            return Address(**json.load(file))
    except (OSError, ValueError, TypeError):
        return None


def worker_lock(home: Home) -> FileLock:
    """The lock that the one worker holds for as long as it lives."""
    return FileLock(os.path.join(home.folder("run"), "worker.lock"))


def build() -> str:
    """Changes whenever the package is installed again, even under the same version."""
    return f"{passalong.__version__} {os.stat(passalong.__file__).st_ctime_ns}"


def send(address: Address, request: dict[str, object], seconds: float | None) -> dict[str, Any]:
    """Send a request and wait this long for the reply; with None, do not wait. Raises OSError."""
    import _socket  # `socket` itself would cost a hook a fifth of an interpreter start.

    family = _socket.AF_INET
    if sys.platform != "win32" and address.path:
        family = _socket.AF_UNIX
    connection = _socket.socket(family)
    try:
        connection.settimeout(seconds or 0.1)
        connection.connect(address.path or ("127.0.0.1", address.port))
        connection.sendall(json.dumps({**request, "token": address.token}).encode() + b"\n")
        if seconds is None:
            return {}
        received = b"".join(iter(lambda: connection.recv(LINE_LIMIT), b""))
    finally:
        connection.close()
    if not received.endswith(b"\n"):
        raise ConnectionResetError("The worker left without answering.")
    reply: dict[str, Any] = json.loads(received)
    return reply
