"""JSON Lines, as `export` writes them and as people edit them."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from dateutil import parser
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from passalong.memory.transfer.formats.text import Line, bad_line, numbered

LINE_LIMIT = 1024 * 1024
# Seconds since 1970, or a time as `export` writes it.
_EXACT = re.compile(r"\d{9,13}(?:\.\d+)?|[\d-]{10}T[\d:.]+Z")
_MOMENT = TypeAdapter(datetime)
_NO_DATE = "it is not a date such as 2026-01-31 or 2026-01-31T09:00:00Z"


def _time(value: object) -> str:
    """Any unambiguous spelling of a date. With no zone it is UTC."""
    text = str(value).strip()
    try:
        readings = [_MOMENT.validate_python(text)] if _EXACT.fullmatch(text) else _readings(text)
        moments = {moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC) for moment in readings}
    except (ValueError, OverflowError):
        raise ValueError(_NO_DATE) from None
    if len(moments) > 1:
        raise ValueError("a part is missing, or the day and the month could be swapped. Write it as 2026-01-31")
    return moments.pop().isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _readings(text: str) -> list[datetime]:
    """What the text means under two opposite sets of guesses."""
    text = re.sub(r"(?:GMT|UTC)(?=[+-])", "", text.upper())  # The parser would turn the sign of GMT+3 round.
    year_leads = text[:4].isdigit()
    return [
        parser.parse(text, default=datetime(2000, 1, 1), tzinfos=_zone),
        parser.parse(text, default=datetime(2004, 3, 2), tzinfos=_zone, dayfirst=not year_leads, yearfirst=True),
    ]


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)  # CST and IST each name several zones.
    return offset


_Word = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_Label = Annotated[str, Field(max_length=500)]
_Long = Annotated[str, Field(max_length=4_096)]


class _Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    id: _Label = ""
    project: _Long = ""
    created: Annotated[str, BeforeValidator(_time)] = ""
    agent: Annotated[_Label, _Word] = ""
    kind: Annotated[Literal["personal", "shared"], _Word] = "personal"
    evidence: Annotated[Literal["stated", "proven", "noted"], _Word] = "stated"
    via: Annotated[Literal["dictated", "captured", "agent", "imported"], _Word] = "imported"
    category: _Label = ""
    agent_version: _Label = ""
    chat: _Label = ""
    turn: _Label = ""
    author: _Label = ""
    branch: _Label = ""
    commit: _Label = ""
    proof: _Long = ""
    files: Annotated[tuple[tuple[_Long, _Label], ...], Field(max_length=100)] = ()
    pinned: bool = False
    echo: bool = False
    repeats: _Label = ""
    replaced_by: _Label = ""
    conflicts_with: _Label = ""
    about: _Long = ""
    folder: _Long = ""
    folder_only: bool = False
    branch_only: bool = False


def read(content: bytes) -> Iterator[Line]:
    """Each line's number and the fields that it gives. Blank lines and comments are skipped."""
    for number, line in numbered(content):
        line = line.strip()
        if line and not line.startswith(("#", "//")):
            yield number, _fields(number, line.removesuffix(","))


def _fields(number: int, line: str) -> dict[str, Any]:
    if len(line) > LINE_LIMIT:
        raise bad_line(number, "it is longer than 1 MB")
    try:
        row = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and line.startswith("{"):
            raise bad_line(number, f"it is not a JSON object. {error.msg}, column {error.colno}") from None
        row = None
    if not isinstance(row, dict):
        prose = "" if line.startswith(("{", "[", '"')) else ". To import prose, end the file's name in .md"
        raise bad_line(number, f'it is not a JSON object. Put one on each line, such as {{"text": "..."}}{prose}')
    given = {name.strip().lower(): value for name, value in row.items() if value not in (None, "")}
    try:
        return _Fields.model_validate(given).model_dump(exclude_unset=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise bad_line(number, f"`{first['loc'][0]}`: {first['msg'].removeprefix('Value error, ')}") from None
