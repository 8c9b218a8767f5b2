"""Reading Zstandard files: one that grows by whole frames, and one that was compressed at once."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_CHUNK = 8 * 1024
_MAGIC = b"\x28\xb5\x2f\xfd"


def lines(file: BinaryIO, longest: int) -> Iterator[tuple[bytes | None, int]]:
    """Each line, or None for what cannot be read, with an offset from which no later line is missed.

    Reading can only start at a frame, so the offset moves on with a frame's last line.
    """
    start, frame, rest = file.tell(), zstd.ZstdDecompressor(), b""
    while chunk := file.read(_CHUNK):
        try:
            *whole, rest = (rest + frame.decompress(chunk)).split(b"\n")
        except zstd.ZstdError:
            start = file.seek(_next_frame(file, start + 1))
            frame, rest = zstd.ZstdDecompressor(), b""
            yield None, start
            continue
        rest = rest if len(rest) < longest else b""
        if not frame.eof:
            yield from ((line, start) for line in whole)
            continue
        *whole, last = [*whole, rest] if rest or not whole else whole
        yield from ((line, start) for line in whole)
        start = file.seek(file.tell() - len(frame.unused_data))
        frame, rest = zstd.ZstdDecompressor(), b""
        yield last, start


@contextmanager
def unpacked(path: str, offset: int = 0) -> Iterator[BinaryIO]:
    """A file's plain content from an offset on, to be read forward. Damage raises OSError."""
    try:
        with zstd.open(path) as file:
            file.seek(offset)
            yield cast(BinaryIO, file)
    except (zstd.ZstdError, EOFError) as error:
        raise OSError(f"it cannot be unpacked ({error})") from error


def _next_frame(file: BinaryIO, offset: int) -> int:
    file.seek(offset)
    while len(chunk := file.read(_CHUNK)) >= len(_MAGIC):
        if _MAGIC in chunk:
            return offset + chunk.index(_MAGIC)
        offset = file.seek(offset + len(chunk) - len(_MAGIC) + 1)
    return offset + len(chunk)
