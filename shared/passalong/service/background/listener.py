"""The worker's end of the channel."""

import json
import os
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

from passalong.core import trace
from passalong.core.home import Home, write_atomically
from passalong.service.background import channel

Request = Mapping[str, Any]
Handler = Callable[[Request], Mapping[str, object]]

# Requests in hand at once. Any more are refused, and their senders search by words instead.
QUEUE_LIMIT = 32
_LONGEST_SOCKET_PATH = 100
_READ_SECONDS = 2


class Listener:
    """Answers each request with the handler that its `op` names. `last_request` is a monotonic time."""

    def __init__(self, home: Home, handlers: Mapping[str, Handler]) -> None:
        self._home, self._handlers = home, handlers
        self._places = threading.BoundedSemaphore(QUEUE_LIMIT)
        self.last_request = time.monotonic()
        self.address = channel.Address(os.getpid(), channel.build(), secrets.token_hex(16))
        path = home.file("run", "worker.sock")
        if sys.platform == "win32" or len(os.fsencode(path)) > _LONGEST_SOCKET_PATH:
            self._socket = socket.create_server(("127.0.0.1", 0), backlog=128)
            self.address = self.address.replace(port=self._socket.getsockname()[1])
        else:
            if os.path.exists(path):
                os.unlink(path)
            self._socket = socket.create_server(path, family=socket.AF_UNIX, backlog=128)
            os.chmod(path, 0o600)
            self.address = self.address.replace(path=path)
        write_atomically(channel.address_file(home), json.dumps(self.address.as_dict()).encode())
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        """Stop being found."""
        for path in filter(None, (channel.address_file(self._home), self.address.path)):
            os.unlink(path)

    def _accept(self) -> None:
        while True:
            connection, _ = self._socket.accept()
            if self._places.acquire(blocking=False):
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
            else:
                connection.close()

    def _serve(self, connection: socket.socket) -> None:
        try:
            with connection, connection.makefile("rb") as lines:
                connection.settimeout(_READ_SECONDS)
                request = json.loads(lines.readline(channel.LINE_LIMIT))
                if secrets.compare_digest(request["token"], self.address.token):
                    self.last_request = time.monotonic()
                    connection.sendall(json.dumps(self._answer(request)).encode() + b"\n")
        except (OSError, ValueError, LookupError, TypeError):
            pass  # The sender gave up, or was not one of ours.
        finally:
            self._places.release()

    def _answer(self, request: Request) -> Mapping[str, object]:
        try:
            return self._handlers[request["op"]](request)
        except Exception as error:
            return {"refused": f"failed ({trace.describe(error)})"}
