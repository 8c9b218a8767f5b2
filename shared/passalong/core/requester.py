"""The process on whose behalf the code runs. In the service that is a relay, with variables of its own."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from passalong.core.home import Home
from passalong.relay import Message

_request: ContextVar[Message | None] = ContextVar("request", default=None)


@contextmanager
def serving(request: Message) -> Iterator[None]:
    """A block that runs on behalf of the process that sent a request."""
    token = _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)


def variables() -> Mapping[str, str]:
    """The requester's environment. Only the names in `relay.place.VARIABLES` travel."""
    return request["variables"] if (request := _request.get()) else os.environ


def folder() -> str:
    """The requester's working folder."""
    return str(request["folder"]) if (request := _request.get()) else os.getcwd()


def parent() -> int:
    """The id of the process that started the requester."""
    return int(request["parent"]) if (request := _request.get()) else os.getppid()


def home() -> Home:
    """The requester's home of passalong."""
    return Home(request["home"]) if (request := _request.get()) else Home.find()
