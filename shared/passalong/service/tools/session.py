"""The store and the caller, for one command or one call of the Python API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from passalong.clients.registry import NAMES, client_named
from passalong.core import requester
from passalong.core.errors import StoreUnavailable
from passalong.core.events import Origin
from passalong.memory import projects
from passalong.memory.chats.caller import MISSING, Caller, Store, identify
from passalong.memory.recording import journal


@contextmanager
def opened(agent: str, folder: str, warn: Callable[[str], None]) -> Iterator[tuple[Store, Caller]]:
    """Open the store for someone who works in a folder, with the events that were waiting."""
    with Store(requester.home()) as store:
        if store.was_missing:
            warn(MISSING.format(path=store.path))
        caller = chat_of_shell(store, folder) or identify(store, Origin(agent, folder=folder))
        try:
            journal.drain(store)
            projects.visit(store, caller.project)
        except StoreUnavailable:
            pass  # Reading may still work, and a write will name the cause.
        yield store, caller


def chat_of_shell(store: Store, folder: str) -> Caller | None:
    """In the shell where a model runs commands, that chat with its privacy flags."""
    for client in map(client_named, NAMES):
        if chat := client.shell_chat_variable and requester.variables().get(client.shell_chat_variable):
            caller = identify(store, Origin(client.name, chat, folder=folder))
            if caller.chat:
                return caller
    return None
