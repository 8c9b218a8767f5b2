"""Opening SQLite connections, and keeping a few open between hooks, for which opening one is the largest cost."""

import os
import sqlite3
import threading
from collections import Counter, defaultdict
from contextlib import closing, suppress
from pathlib import Path

from passalong.core.errors import StoreDamaged

_HEADER = b"SQLite format 3\0"
_PRAGMAS = ("secure_delete = ON", "foreign_keys = ON", "synchronous = NORMAL", "wal_autocheckpoint = 0")
_MOST_IDLE = 2

_lock = threading.Lock()
_in_use: Counter[str] = Counter()
_idle: defaultdict[str, list[sqlite3.Connection]] = defaultdict(list)
# Each file as it was when its idle connections were known to match it.
_stamps: dict[str, object] = {}


def take(path: str, reuse: bool) -> tuple[sqlite3.Connection, object]:
    """A connection, with the stamp to give back. With `reuse` it is an idle one, unless the file has changed since."""
    with _lock:
        if (stamp := _stamp(path)) != _stamps.get(path):
            _drop_idle(path)
            _stamps[path] = stamp
        if reuse and _idle[path]:
            connection = _idle[path].pop()
        else:
            # Closing a file drops all of this process's locks on it, so it is read only while we hold none.
            if not _in_use[path] and not _idle[path]:
                _check_header(path)
            connection = sqlite3.connect(
                _address(path), uri=True, isolation_level=None, check_same_thread=False, cached_statements=256
            )
            connection.row_factory = sqlite3.Row
            connection.executescript("".join(f"PRAGMA {pragma};" for pragma in _PRAGMAS))
        _in_use[path] += 1
        return connection, stamp


def give_back(path: str, connection: sqlite3.Connection, stamp: object, keep: bool) -> None:
    """Close a connection, or `keep` it for later. An unfinished transaction is undone."""
    with _lock:
        _in_use[path] -= 1
        if keep and len(_idle[path]) < _MOST_IDLE and stamp == _stamps[path]:
            connection.rollback()
            _idle[path].append(connection)
        else:
            connection.close()


def note_own_change(path: str) -> None:
    """This process has changed the file through SQLite, which its idle connections can follow."""
    with _lock:
        _stamps[path] = _stamp(path)


def _address(path: str) -> str:
    """In a read-only folder, as in an agent's sandbox, SQLite cannot start a log. Without one, the file holds all."""
    frozen = not os.access(os.path.dirname(path), os.W_OK) and not os.path.exists(f"{path}-wal")
    return f"{Path(path).absolute().as_uri()}?immutable=1" if frozen else path


def _stamp(path: str) -> object:
    status = os.stat(path)
    return status.st_ino, status.st_mtime_ns, status.st_size


def _drop_idle(path: str) -> None:
    """The file may be damaged, and the last writer to close would write the log over it. So a reader closes last."""
    if _idle[path]:
        with closing(sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", uri=True)) as reader:
            with suppress(sqlite3.Error):
                reader.execute("PRAGMA user_version")
            while _idle[path]:
                _idle[path].pop().close()


def _check_header(path: str) -> None:
    """SQLite would take the first page from a leftover log, and then write that log over the damage."""
    with suppress(OSError), open(path, "rb") as file:  # SQLite names any other cause.
        if file.read(len(_HEADER)) not in (b"", _HEADER):
            raise StoreDamaged.at(path)
