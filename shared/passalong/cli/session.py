"""The store and the caller, for one command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from passalong.cli.output import warn
from passalong.clients.registry import NAMES, client_named
from passalong.core import requester
from passalong.core.errors import StoreUnavailable
from passalong.core.events import Origin
from passalong.memory import projects
from passalong.memory.chats.caller import CLI, MISSING, Caller, Store, identify
from passalong.memory.recording import journal
from passalong.service import background
from passalong.service.tools.searching import WAIT_SECONDS

Id = Annotated[str, typer.Argument(metavar="ID", help="An id, or its first four or more characters.")]


@contextmanager
def session(up_to_date: bool = True) -> Iterator[tuple[Store, Caller]]:
    """Open the store, by default once the latest turns and the team's changes are in it."""
    with Store(requester.home()) as store:
        if store.was_missing:
            warn(MISSING.format(path=store.path))
        caller = _caller(store)
        try:
            journal.drain(store)
            projects.visit(store, caller.project)
        except StoreUnavailable:
            pass  # Reading may still work, and a write will name the cause.
        if up_to_date:
            warn(*background.bring_up_to_date(store, WAIT_SECONDS))
        yield store, caller


def _caller(store: Store) -> Caller:
    """The user; or, in the shell where a model runs commands, that chat with its privacy flags."""
    for client in map(client_named, NAMES):
        if chat := client.shell_chat_variable and requester.variables().get(client.shell_chat_variable):
            caller = identify(store, Origin(client.name, chat, folder=requester.folder()))
            if caller.chat:
                return caller
    return identify(store, Origin(CLI, folder=requester.folder()))
