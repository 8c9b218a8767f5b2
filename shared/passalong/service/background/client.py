"""Starting, stopping and asking the worker. Everything here still answers without it."""

from __future__ import annotations

import os
import sys
import time

from passalong.core import sign_in, trace
from passalong.core.home import TRIAL_VARIABLE, Home
from passalong.embeddings import installed
from passalong.memory.chats.caller import Store
from passalong.memory.recording import journal
from passalong.service.background import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POLL_SECONDS = 0.03
_TOO_SLOW = "The exchange with the team server did not finish in time."


def wake(home: Home) -> None:
    """Have the worker look for work, starting it if need be. Nothing waits for it."""
    _send(home, {"op": "wake", "override": _override(home)}, None)


def wake_if_useful(store: Store) -> None:
    """After a change to the store: wake the worker if it has vectors to make, a server to tell or text to scan."""
    from passalong.service.background import scanning

    if store.account or not installed.why_unused(store.home, store.settings) or scanning.is_due(store):
        wake(store.home)


def ask(home: Home, request: dict[str, object], seconds: float, waits_for_start: bool) -> dict[str, Any] | None:
    """The worker's reply, or None if there is none in time."""
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        reply = _send(home, {**request, "seconds": left}, left)
        if reply is not None or not waits_for_start:
            return reply
        time.sleep(_POLL_SECONDS * 3)
    return None


def bring_up_to_date(store: Store, seconds: float) -> tuple[str, ...]:
    """Do what comes before a read. Returns what the reader should know may be missing."""
    deadline = time.monotonic() + seconds
    return (*exchange(store, seconds), *await_judging(store, deadline - time.monotonic()))


def exchange(store: Store, seconds: float) -> tuple[str, ...]:
    """Check access with the team server and pull its changes. If that fails, shared memory stays withheld."""
    if not store.account:
        return ()
    reply = ask(store.home, {"op": "exchange", "override": _override(store.home)}, seconds, waits_for_start=True)
    store.use_account(store.account)  # The server may only now have said whose token it is.
    store.shared_readable = reply == {}
    if store.shared_readable:
        return ()
    cause = (reply or {}).get("failure") or _TOO_SLOW
    return (f"Team memory is unavailable, not empty: shared memories and other machines' changes are missing. {cause}",)


def await_judging(store: Store, seconds: float) -> tuple[str, ...]:
    """Wait for turns that have just ended to be judged. Returns a remark if some are left."""
    deadline = time.monotonic() + seconds
    while journal.has_waiting_turns(store):
        wake(store.home)
        if time.monotonic() >= deadline or trace.last_failure(store.home, "worker"):
            return ("The latest turns have not been judged yet, so their outcomes may be missing.",)
        time.sleep(_POLL_SECONDS)
    return ()


def running(home: Home) -> int | None:
    """The worker's process id, if there is one."""
    address = channel.read_address(home)
    return address.pid if address and channel.worker_lock(home).is_taken() else None


def stop(home: Home, seconds: float = 15) -> bool:
    """Ask the worker to leave, and wait until it has."""
    deadline = time.monotonic() + seconds
    while os.path.isdir(home.file("run")) and channel.worker_lock(home).is_taken():
        if time.monotonic() >= deadline:
            return False
        _dismiss(channel.read_address(home))
        time.sleep(_POLL_SECONDS)
    return True


def _override(home: Home) -> dict[str, object] | None:
    """The worker serves every process of this user, so each request brings the sign-in of its own environment."""
    credentials = sign_in.override(home)
    return credentials.as_dict() if credentials else None


def _send(home: Home, request: dict[str, object], seconds: float | None) -> dict[str, Any] | None:
    address = channel.read_address(home)
    if address and address.build == channel.build():
        try:
            return channel.send(address, request, seconds)
        except OSError:
            pass
    elif _dismiss(address):
        _spawn(home)  # It waits for the lock that the outdated one is giving up.
        return None
    if not channel.worker_lock(home).is_taken():
        _spawn(home)
    return None


def _dismiss(address: channel.Address | None) -> bool:
    try:
        return address is not None and channel.send(address, {"op": "stop"}, None) is not None
    except OSError:
        return False


def _spawn(home: Home) -> None:
    """Start a worker that holds none of our pipes: a client would wait for them to close."""
    if os.environ.get(TRIAL_VARIABLE):
        return  # It would outlive the trial.
    command = [sys.executable, "-E", "-P", "-m", "passalong.service.background", home.path]
    if sys.platform == "linux":
        streams = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_RDWR, 0) for number in range(3)]
        os.posix_spawn(command[0], command, os.environ, file_actions=streams, setsid=True)
        return
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    null = subprocess.DEVNULL
    subprocess.Popen(command, stdin=null, stdout=null, stderr=null, creationflags=flags, start_new_session=True)
