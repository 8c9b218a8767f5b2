"""The service's end of the channel that `relay/channel.py` describes."""

import os
import secrets
import socket
import sys
import threading
import time
from contextlib import suppress

from passalong.core.home import Home, write_atomically
from passalong.relay import Handler, channel, place

# Requests in hand at once. Any more are refused, and their relays do the work themselves.
QUEUE_LIMIT = 64
_LONGEST_SOCKET_PATH = 100
_READ_SECONDS = 5


class Listener:
    """Answers each request on a thread of its own. `last_request` is a monotonic time."""

    def __init__(self, home: Home, handle: Handler) -> None:
        self._home, self._handle = home, handle
        self._places = threading.BoundedSemaphore(QUEUE_LIMIT)
        self._theirs, self._ours = (secrets.token_hex(channel.WORD_LENGTH // 2) for _ in range(2))
        self.last_request, self.build = time.monotonic(), place.build()
        where = home.file("run", "service.sock")
        if sys.platform == "win32" or len(os.fsencode(where)) > _LONGEST_SOCKET_PATH:
            self._socket = socket.create_server(("127.0.0.1", 0), backlog=128)
            where = str(self._socket.getsockname()[1])
        else:
            with suppress(FileNotFoundError):
                os.unlink(where)
            self._socket = socket.create_server(where, family=socket.AF_UNIX, backlog=128)
            os.chmod(where, 0o600)
        self._address = [self.build, str(os.getpid()), self._theirs, self._ours, where]
        write_atomically(home.file("run", channel.ADDRESS_FILE), os.fsencode(" ".join(self._address)))
        threading.Thread(target=self._accept, daemon=True).start()

    def is_found(self) -> bool:
        """False once our address has been deleted or replaced."""
        return channel.address(self._home.path)[1:] == self._address[1:]

    def close(self) -> None:
        """Stop being found, and give the requests in hand a moment to end."""
        if self.is_found():
            os.unlink(self._home.file("run", channel.ADDRESS_FILE))
        deadline = time.monotonic() + 0.5
        for _ in range(QUEUE_LIMIT):
            self._places.acquire(timeout=max(deadline - time.monotonic(), 0))

    def _accept(self) -> None:
        while True:
            accepted, _ = self._socket.accept()
            if self._places.acquire(blocking=False):
                threading.Thread(target=self._serve, args=(accepted,), daemon=True).start()
            else:
                accepted.close()

    def _serve(self, accepted: socket.socket) -> None:
        connection, finish, delivered = channel.Connection(accepted), None, False
        try:
            with accepted, suppress(OSError):  # The relay gave up, and does the work itself.
                accepted.settimeout(_READ_SECONDS)
                if secrets.compare_digest(connection.read(channel.WORD_LENGTH), self._theirs.encode()):
                    accepted.sendall(self._ours.encode())
                    request = connection.receive()
                    self.last_request = time.monotonic()
                    reply = self._handle(request | {"ask_for_time": lambda: connection.send({"wait": True})})
                    finish = reply.pop("finish", None)
                    connection.send(reply)
                    delivered = bool(finish and connection.read(1))
        finally:
            if finish:
                finish(delivered)
            self._places.release()
