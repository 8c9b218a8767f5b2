"""Reading rows straight from a store's pages, after https://sqlite.org/fileformat.html.

SQLite stops at the first damaged page on its way down a tree, and reads nothing without the first page.
Deleted rows do not come back: `secure_delete` has filled their places with zeros.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import BinaryIO

_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_LOG_HEADER, _FRAME_HEADER = 32, 24

Row = tuple[int | None, list[object]]


def rows(path: str, page_size: int) -> Iterator[Row]:
    """(row id, values) for each readable row of any table or index. Where rows have no id, it is None."""
    with ExitStack() as files:
        pages = _Pages(page_size)
        for name, add in ((path, pages.add_file), (f"{path}-wal", pages.add_log)):
            if os.path.exists(name):
                add(files.enter_context(open(name, "rb")))
        # The first page holds only the schema.
        for number in sorted(pages.places.keys() - {1}):
            yield from _rows_of(pages, pages.read(number))


class _Pages:
    def __init__(self, size: int) -> None:
        self.size = size
        self.places: dict[int, tuple[BinaryIO, int]] = {}

    def add_file(self, file: BinaryIO) -> None:
        offsets = range(0, file.seek(0, os.SEEK_END), self.size)
        self.places.update((number, (file, offset)) for number, offset in enumerate(offsets, 1))

    def add_log(self, file: BinaryIO) -> None:
        """Lay the log's committed pages over the file's. A frame with another salt is left from an earlier log."""
        salt, pending = file.read(_LOG_HEADER)[16:24], {}
        for offset in range(_LOG_HEADER, file.seek(0, os.SEEK_END), _FRAME_HEADER + self.size):
            file.seek(offset)
            header = file.read(_FRAME_HEADER)
            if header[8:16] == salt:
                number, commits = struct.unpack_from(">II", header)
                pending[number] = (file, offset + _FRAME_HEADER)
                if commits:
                    self.places.update(pending)
                    pending.clear()

    def read(self, number: int) -> bytes:
        file, offset = self.places[number]
        file.seek(offset)
        try:
            return file.read(self.size)
        except OSError:
            return b""  # A failing disk may still give the other pages.


def _rows_of(pages: _Pages, page: bytes) -> Iterator[Row]:
    if not page or page[0] not in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
        return
    # A branch of an index holds rows too, each after the number of a child.
    header, child = (12, 4) if page[0] == _INDEX_BRANCH else (8, 0)
    for pointer in range(header, min(header + 2 * int.from_bytes(page[3:5]), len(page)), 2):
        with suppress(LookupError, ValueError):
            yield _row(pages, page, int.from_bytes(page[pointer : pointer + 2]) + child)


def _row(pages: _Pages, page: bytes, at: int) -> Row:
    size, at = _varint(page, at)
    key, most = None, (pages.size - 12) * 64 // 255 - 23
    if page[0] == _TABLE_LEAF:
        (key, at), most = _varint(page, at), pages.size - 35
    least = (pages.size - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (pages.size - 4)
    local = local if local <= most else least
    parts, following = [page[at : at + local]], page[at + local : at + local + 4]
    for _ in range(min(-((local - size) // (pages.size - 4)), len(pages.places))):
        overflow = pages.read(int.from_bytes(following))
        following = overflow[:4]
        parts.append(overflow[4:])
    return key, _values(b"".join(parts)[:size])


def _values(record: bytes) -> list[object]:
    end, at = _varint(record, 0)
    values: list[object] = []
    start = end
    while at < end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else 0 if kind in _CONSTANTS else _INTEGER_SIZES[kind]
        content, start = record[start : start + size], start + size
        if kind >= 12:
            values.append(content.decode() if kind % 2 else content)
        else:
            values.append(int.from_bytes(content, signed=True) if size else _CONSTANTS[kind])
    if start != len(record):
        raise ValueError("The values do not fill the record.")
    return values


def _varint(content: bytes, at: int) -> tuple[int, int]:
    value = 0
    for position in range(at, at + 8):
        value = value << 7 | content[position] & 0x7F
        if content[position] < 0x80:
            return value, position + 1
    raise ValueError("No size or key of ours is this large.")
