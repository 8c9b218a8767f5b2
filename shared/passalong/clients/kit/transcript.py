"""A client's JSON Lines transcript, read from an offset, one row at a time."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import BinaryIO, NamedTuple

ROW_LIMIT = 32 * 1024 * 1024
# The suffix of a file that was compressed whole once its chat was over. Its offsets are those of the plain file.
PACKED = ".zst"
_BLOCK = 64 * 1024
# Stands for the parent of a fork whose transcript does not say which chat that is.
UNNAMED_PARENT = "unnamed"


class Extent(NamedTuple):
    """How far a transcript's offsets go, and the Unix time of its last change."""

    size: int
    changed: float


class Transcript:
    """After each row, `start` and `offset` are its bounds. `skipped` counts bad lines and unknown rows."""

    def __init__(self, path: str, offset: int = 0) -> None:
        self.path = path
        self.start = self.offset = offset
        self.skipped = 0

    def rows(self) -> Iterator[dict[str, object]]:
        """Each object from the offset on. A last line that is still being written is left for later."""
        if self.path.endswith(".zstd"):
            yield from self._compressed_rows()
            return
        with _opened(self.path, self.offset) as file:
            while line := file.readline(ROW_LIMIT):
                row = parse_row(line)
                if row is None and not line.endswith(b"\n") and len(line) < ROW_LIMIT:
                    return
                self.start, self.offset = self.offset, self.offset + len(line)
                if row is not None:
                    yield row
                elif line.strip():
                    self.skipped += 1

    def rows_backward(self, end: int | None = None) -> Iterator[dict[str, object]]:
        """Each object before an offset, or before the file's end, latest first. A missing file has none."""
        try:
            with io.BytesIO(self._unpacked) if self.path.endswith(PACKED) else _opened(self.path) as file:
                position, rest = file.seek(0, 2) if end is None else end, b""
                while position > 0 and len(rest) < ROW_LIMIT:
                    size = min(position, max(_BLOCK, len(rest)))
                    position = file.seek(position - size)
                    lines = (file.read(size) + rest).split(b"\n")
                    rest = lines.pop(0) if position else b""
                    yield from filter(None, map(parse_row, reversed(lines)))
        except (OSError, ValueError):
            return

    @cached_property
    def _unpacked(self) -> bytes:
        with _opened(self.path) as file:
            return file.read()

    def _compressed_rows(self) -> Iterator[dict[str, object]]:
        from passalong.clients.kit import zstd_lines  # A hook without a service cannot afford its library.

        with _opened(self.path, self.offset) as file:
            for line, offset in zstd_lines.lines(file, ROW_LIMIT):
                self.start, self.offset = self.offset, offset
                if line and (row := parse_row(line)) is not None:
                    yield row
                elif line is None or line.strip():
                    self.skipped += 1

    def opening(self) -> tuple[dict[str, object], dict[str, object]]:
        """The first two rows. Each is empty if the file lacks it or cannot be read."""
        rows = Transcript(self.path).rows()
        try:
            return next(rows, {}), next(rows, {})
        except (OSError, ValueError):
            return {}, {}

    def first_row(self) -> dict[str, object]:
        """The header, for formats that name the chat once at the top."""
        return next(Transcript(self.path).rows(), {})


@contextmanager
def _opened(path: str, offset: int = 0) -> Iterator[BinaryIO]:
    if path.endswith(PACKED):
        from passalong.clients.kit import zstd_lines  # A hook without a service cannot afford its library.

        with zstd_lines.unpacked(path, offset) as file:
            yield file
    else:
        with open(path, "rb") as file:
            file.seek(offset)
            yield file


def parse_row(line: bytes | str) -> dict[str, object] | None:
    """The JSON object in a line, or None."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None
