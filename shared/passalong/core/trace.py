"""When each hook last fired and what last went wrong, kept outside the store, which may be what broke."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from passalong.core import clock
from passalong.core.errors import PassalongError
from passalong.core.home import Home, write_atomically


@dataclass(frozen=True)
class Failure:
    """`warned` lists the chats that have been told of this cause."""

    at: str
    cause: str
    warned: tuple[str, ...] = ()


def describe(error: BaseException) -> str:
    """An error's cause, without any text of the user's that its message might quote."""
    if isinstance(error, PassalongError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.strerror or type(error).__name__}: {error.filename or 'a file of ours'}."
    place, frame = "", error.__traceback__
    while frame:
        place = f" in {os.path.basename(frame.tb_frame.f_code.co_filename)}, line {frame.tb_lineno}"
        frame = frame.tb_next
    return f"Unexpected {type(error).__name__}{place}."


def note_fired(home: Home, part: str) -> None:
    """Record that a client's hook ran."""
    with suppress(OSError):  # The store names the cause.
        Path(home.folder("trace"), f"{part}.fired").touch(0o600)


def last_fired(home: Home, part: str) -> str:
    """When a client's hook last ran, or nothing."""
    path = home.file("trace", f"{part}.fired")
    return clock.stamp(os.path.getmtime(path)) if os.path.exists(path) else ""


def note_failure(home: Home, part: str, cause: str, warning: str | None = None) -> bool:
    """Record a failure of a client's hook or of the service. True if the chat `warning` has yet to hear of it."""
    last = last_failure(home, part)
    warned = last.warned if last and last.cause == cause else ()
    fresh = warning is not None and warning not in warned
    failure = Failure(clock.now(), cause, (*warned[-50:], warning) if fresh and warning is not None else warned)
    with suppress(OSError):  # The disk is full or read-only. The warning is then the only trace, so it repeats.
        write_atomically(os.path.join(home.folder("trace"), f"{part}.failed"), json.dumps(asdict(failure)).encode())
    return fresh


def last_failure(home: Home, part: str) -> Failure | None:
    """What last went wrong, if anything."""
    try:
        with open(home.file("trace", f"{part}.failed"), "rb") as file:
            found = json.load(file)
        return Failure(found["at"], found["cause"], tuple(found["warned"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None


def clear_failure(home: Home, part: str) -> None:
    """Forget a failure that has been put right."""
    if last_failure(home, part):
        os.unlink(home.file("trace", f"{part}.failed"))
