"""Cursors: a few values, packed so that clients treat them as opaque."""

import base64
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from passalong.server.refusal import Refusal

T = TypeVar("T")


def pack(*values: str | int) -> str:
    """A cursor that holds the values."""
    return base64.urlsafe_b64encode(to_json(values)).decode()


def unpack(cursor: str, shape: TypeAdapter[T]) -> T:
    """The values of a cursor that came from a client."""
    try:
        return shape.validate_json(base64.urlsafe_b64decode(cursor))
    except ValueError:
        raise bad_cursor() from None


def bad_cursor() -> Refusal:
    """The answer to a cursor that is damaged or someone else's."""
    return Refusal("bad_cursor", "That cursor was not issued to you for this route. Start again without one.")
