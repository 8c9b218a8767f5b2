"""Reaching the service, and starting it.

The service writes its address and two random words into a file that only its user can read. A relay sends the first
word and must get the second back before it sends anything else, so each side knows who the other is. Then one request
and its reply follow, and the relay confirms once it has passed the reply on.
"""

import _socket  # `socket` itself would add a third to a hook's time.
import marshal
import sys
import time

from passalong.relay import Message, place

ADDRESS_FILE, STARTING_FILE = "service.address", "service.starting"
WORD_LENGTH = 32
_GREETING_SECONDS = 0.5
# Relays that find no service start only one within this time.
_START_SECONDS = 3


class Connection:
    """Either end of a socket that carries messages, each after its length."""

    def __init__(self, socket: _socket.socket) -> None:
        self.socket = socket

    def send(self, message: Message) -> None:
        """Send a message of plain values."""
        content = marshal.dumps(message)
        self.socket.sendall(len(content).to_bytes(4) + content)

    def receive(self) -> Message:
        """Wait for a message."""
        message: Message = marshal.loads(self.read(int.from_bytes(self.read(4))))
        return message

    def read(self, size: int) -> bytes:
        """Exactly this many bytes."""
        parts = []
        while size:
            parts.append(self.socket.recv(min(size, 1 << 20)))
            if not parts[-1]:
                raise ConnectionResetError("The other side has gone.")
            size -= len(parts[-1])
        return b"".join(parts)

    def ask(self, request: Message, seconds: float) -> Message:
        """The service's reply. Raises OSError if it is gone, or silent for `seconds` without asking for more time."""
        self.socket.settimeout(seconds)
        self.send(request)
        while "wait" in (reply := self.receive()):
            pass
        return reply

    def confirm(self) -> None:
        """Tell the service that its reply was passed on, and close."""
        try:  # noqa: SIM105
            self.socket.send(b"!")
        except OSError:
            pass
        self.socket.close()


def address(home: str) -> list[str]:
    """The last service's build, process id, two words and socket. It may have been killed since."""
    try:
        with open(f"{home}/run/{ADDRESS_FILE}", "rb") as file:
            fields = place.decoded(file.read()).split(" ", 4)
    except OSError:
        return []
    return fields if len(fields) == 5 else []


def connect(home: str, any_build: bool = False) -> Connection | None:
    """A connection to the service, or None if it is absent, stalled or from before an upgrade."""
    if not (fields := address(home)):
        return None
    build, _, ours, theirs, where = fields
    family = _socket.AF_INET
    if sys.platform != "win32" and not where.isdigit():
        family = _socket.AF_UNIX
    try:
        connection = Connection(_socket.socket(family))
    except OSError:
        return None  # A sandbox allows no socket.
    try:
        connection.socket.settimeout(_GREETING_SECONDS)
        connection.socket.connect(("127.0.0.1", int(where)) if where.isdigit() else where)
        connection.socket.sendall(ours.encode())
        if connection.read(WORD_LENGTH) == theirs.encode():
            if any_build or build == place.build():
                return connection
            connection.send({"operation": "stop"})
    except OSError:
        pass
    connection.socket.close()
    return None


def tell(home: str, request: Message, any_build: bool = False) -> bool:
    """Send a request whose reply does not matter. False if no service took it."""
    if (connection := connect(home, any_build)) is None:
        return False
    try:
        connection.send(request)
    except OSError:
        return False
    finally:
        connection.socket.close()
    return True


def start_service(home: str) -> bool:
    """Start a service that holds none of our pipes, since a client would wait for them to close. False if none can."""
    import os

    stamp = os.path.join(home, "run", STARTING_FILE)
    try:
        if 0 <= time.time() - os.path.getmtime(stamp) < _START_SECONDS:
            return True
    except OSError:
        pass
    try:
        for folder in (home, os.path.dirname(stamp)):
            os.makedirs(folder, 0o700, exist_ok=True)
        os.close(os.open(stamp, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
        _detach([sys.executable, "-E", "-P", "-m", "passalong", "--service", home])
    except OSError:
        return False  # The home is read-only, as in a sandbox. Requests are then handled where they are made.
    return True


def _detach(command: list[str]) -> None:
    """Start a process that outlives this one and its client."""
    import subprocess

    def start(flags: int) -> None:
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=flags,
            start_new_session=True,
        ).returncode = 0  # Nobody waits for it.

    if sys.platform == "win32":
        hidden = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            start(hidden | subprocess.CREATE_BREAKAWAY_FROM_JOB)  # A client may end its hook's whole job.
        except PermissionError:  # This job lets no process leave.
            start(hidden)
    else:
        start(0)
