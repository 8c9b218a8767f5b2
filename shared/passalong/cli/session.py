"""The store and the caller, for one command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from passalong.cli.output import warn
from passalong.core import requester
from passalong.memory.chats.caller import CLI, Caller, Store
from passalong.service import background
from passalong.service.tools.searching import WAIT_SECONDS
from passalong.service.tools.session import opened

Id = Annotated[str, typer.Argument(metavar="ID", help="An id, or its first four or more characters.")]


@contextmanager
def session(up_to_date: bool = True) -> Iterator[tuple[Store, Caller]]:
    """Open the store, by default once the latest turns and the team's changes are in it."""
    with opened(CLI, requester.folder(), warn) as (store, caller):
        if up_to_date:
            warn(*background.bring_up_to_date(store, WAIT_SECONDS))
        yield store, caller
