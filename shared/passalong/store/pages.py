"""Having SQLite read a damaged store one page at a time. See https://sqlite.org/fileformat.html.

SQLite stops at the first damaged page on its way down a tree, and reads nothing without the first page. So in a copy
with a new first page, each page in turn is made the only page of a table whose columns fit any row.
Deleted rows do not come back: `secure_delete` has filled their places with zeros.
"""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = b"\x02", b"\x0a", b"\x0d"
_LOG_HEADER, _FRAME_HEADER, _PAGE_COUNT_AT = 32, 24, 28
_MOST_BYTES = 1 << 34  # A page that claims a place beyond this has a damaged number.
_ABSENT = os.urandom(8)
_COLUMNS = ", ".join(f"c{number} DEFAULT x'{_ABSENT.hex()}'" for number in range(48))
_TABLES = f"CREATE TABLE keyed ({_COLUMNS}); CREATE TABLE plain ({_COLUMNS}, PRIMARY KEY (c0)) WITHOUT ROWID"


def rows(path: str, size: int, copy: Path) -> Iterator[tuple[int | None, list[object]]]:
    """(row id or None, values) for each readable row of any table or index. The caller deletes the file `copy`."""
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(f"PRAGMA page_size = {size}; VACUUM")
    with copy.open("r+b", buffering=0) as file:
        numbers = {1}
        for number, page in _pages(path, size):
            if 1 < number < _MOST_BYTES // size:
                file.seek((number - 1) * size)
                file.write(page.ljust(size, b"\0"))
                numbers.add(number)
        file.seek(_PAGE_COUNT_AT)
        file.write((last := max(numbers)).to_bytes(4))
        with closing(sqlite3.connect(copy)) as database:
            database.executescript(_TABLES)  # They get the two pages after the last.
        for number in sorted(numbers):
            file.seek((number - 1) * size)
            page = file.read(size)
            count = min(int.from_bytes(page[3:5]), size // 6)
            if page[:1] == _INDEX_BRANCH:  # It holds rows too. Without the number of a child before each, it is a leaf.
                places = (min(place + 4, size - 1) for place in struct.unpack_from(f">{count}H", page, 12))
                page = _INDEX_LEAF + page[1:8] + struct.pack(f">{count}H4x", *places) + page[12 + 2 * count :]
            if page[:1] in (_TABLE_LEAF, _INDEX_LEAF):
                file.seek(last * size)
                file.write(page * 2)
                yield from _read(
                    copy, "rowid, * FROM keyed" if page[:1] == _TABLE_LEAF else "NULL, * FROM plain", count
                )


def _read(copy: Path, source: str, count: int) -> Iterator[tuple[int | None, list[object]]]:
    with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as database:
        for offset in range(count):
            with suppress(sqlite3.Error, UnicodeDecodeError):  # A damaged row must not cost the rows after it.
                for key, *values in database.execute(f"SELECT {source} LIMIT 1 OFFSET ?", [offset]).fetchall():
                    yield key, values[: values.index(_ABSENT)] if _ABSENT in values else values


def _pages(path: str, size: int) -> Iterator[tuple[int, bytes]]:
    """The file's pages with their numbers, then the log's committed ones. Another salt marks an earlier log."""
    with suppress(FileNotFoundError), open(path, "rb") as file:
        for number, offset in enumerate(range(0, os.path.getsize(path), size), 1):
            with suppress(OSError):  # A failing disk may still give the other pages.
                file.seek(offset)
                yield number, file.read(size)
    with suppress(FileNotFoundError), open(f"{path}-wal", "rb") as log:
        salt, pending = log.read(_LOG_HEADER)[16:24], {}
        while frame := log.read(_FRAME_HEADER + size):
            if frame[8:16] == salt:
                pending[int.from_bytes(frame[:4])] = frame[_FRAME_HEADER:]
                if any(frame[4:8]):
                    yield from pending.items()
                    pending.clear()
