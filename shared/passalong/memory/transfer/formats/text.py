"""A file's numbered lines, and the error that names one."""

import io
import json
from collections.abc import Iterator
from typing import Any

from passalong.core.errors import BadInput

Line = tuple[int, dict[str, Any]]


def numbered(content: bytes) -> Iterator[tuple[int, str]]:
    """Each line without its ending. Windows PowerShell saves redirected output as UTF-16."""
    encoding = json.detect_encoding(content)
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(content), encoding, "surrogateescape"), 1):
        try:
            line.encode()
        except UnicodeError:
            raise bad_line(number, "it is not UTF-8. Save the file as UTF-8") from None
        yield number, line.rstrip("\n").lstrip("\ufeff")


def bad_line(number: int, cause: str) -> BadInput:
    """The error for a line that cannot be imported."""
    return BadInput(f"Nothing was imported, because of line {number}: {cause.rstrip('.')}.")
