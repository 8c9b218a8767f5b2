"""OpenCode's own database, which is only ever read. A chat's "path" is the database's, then # and the session's id."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from passalong.clients.kit.transcript import Extent, parse_row

_SESSIONS = """SELECT id, (SELECT count(*) FROM message WHERE session_id = session.id), time_updated
               FROM session WHERE parent_id IS NULL"""


def sessions(database: str) -> dict[str, Extent]:
    """The chats by their paths. A chat's size is the number of its messages."""
    return {f"{database}#{chat}": Extent(size, changed / 1000) for chat, size, changed in _rows(database, _SESSIONS)}


def extent(path: str) -> Extent:
    """One chat's size and the time of its last change."""
    database, _, chat = path.rpartition("#")
    for _, size, changed in _rows(database, f"{_SESSIONS} AND id = ?", chat):
        return Extent(size, changed / 1000)
    raise FileNotFoundError(path)


def header(path: str) -> tuple[str, str, str]:
    """A chat's id, folder and client version."""
    database, _, chat = path.rpartition("#")
    for folder, version in _rows(database, "SELECT directory, version FROM session WHERE id = ?", chat):
        return chat, str(folder), str(version)
    raise FileNotFoundError(path)


def messages(path: str, skipped: int) -> Iterator[tuple[str, object, list[object]]]:
    """The id, the facts and the parts of each message after the first `skipped`."""
    database, _, chat = path.rpartition("#")
    parts: dict[str, list[object]] = {}
    for message, data in _rows(database, "SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id", chat):
        parts.setdefault(message, []).append(parse_row(str(data)))
    listed = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id LIMIT -1 OFFSET ?"
    for message, data in _rows(database, listed, chat, skipped):
        yield str(message), parse_row(str(data)), parts.pop(message, [])


def _rows(database: str, sql: str, *values: object) -> Iterator[sqlite3.Row]:
    try:
        with closing(sqlite3.connect(f"{Path(database).absolute().as_uri()}?mode=ro", uri=True, timeout=1)) as opened:
            yield from opened.execute(sql, values)
    except sqlite3.Error as error:
        raise OSError(f"{database} cannot be read: {error}") from error
