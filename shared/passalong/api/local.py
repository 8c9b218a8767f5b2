"""This machine's memory, by the same rules as for the command line."""

import os
import warnings
from contextlib import AbstractContextManager

from passalong.api.client import AGENT, Client, Kind, MemoryWarning, checked_limit
from passalong.core.errors import BadInput
from passalong.core.memory import Memory
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recall import context
from passalong.service.tools import reading, searching, session, writing


class Local(Client):
    """`folder` gives the project, and is the working folder by default. `agent` is named as each memory's source.

    On a machine that is signed in, the team's memory is included and changes are delivered in the background.
    """

    def __init__(self, folder: str | os.PathLike[str] = ".", *, agent: str = AGENT) -> None:
        if not os.path.isdir(folder):
            raise BadInput(f"{os.fspath(folder)} is not a folder.")
        self._folder, self._agent = os.path.abspath(folder), agent

    def remember(self, text: str, *, kind: Kind = "personal", project: str = "") -> Memory:
        with self._session() as (store, caller):
            return writing.save_text(store, caller, text, kind, project).memory

    def recall(self, query: str = "", *, project: str = "", limit: int = 10) -> list[Memory]:
        with self._session() as (store, caller):
            found = searching.find(store, caller, query, project, checked_limit(limit))
            context.note_handed(store, caller, [item.memory.id for item in found.items], context.BY_TOOL)
        _warn(*found.remarks)
        return [item.memory for item in found.items]

    def context(self) -> str:
        with self._session() as (store, caller):
            caller.require_recall()
            text, remarks = reading.standing_block(store, caller)
        _warn(*remarks)
        return text

    def promote(self, id: str) -> Memory:
        with self._session() as (store, caller):
            writing.promote(store, caller, id)
            return lookup.find_memory(store, id)

    def forget(self, id: str) -> None:
        with self._session() as (store, caller):
            writing.forget(store, caller, id)

    def _session(self) -> AbstractContextManager[tuple[Store, Caller]]:
        return session.opened(self._agent, self._folder, _warn)


def _warn(*remarks: str) -> None:
    for remark in remarks:
        warnings.warn(remark, MemoryWarning, stacklevel=3)
