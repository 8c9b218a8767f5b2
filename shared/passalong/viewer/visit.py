"""What a page is given, and what it gives back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import Self

from passalong.core.errors import BadInput, Declined, NotFound, ServerFailure, StoreUnavailable
from passalong.core.events import Origin
from passalong.core.home import Home
from passalong.core.memory import Excerpt, Memory
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import CLI, MISSING, Caller, Store, identify
from passalong.memory.recording import journal
from passalong.service import background
from passalong.service.tools.searching import WAIT_SECONDS
from passalong.viewer.patience import Patience
from passalong.viewer.place import Place


@dataclass(frozen=True)
class Show:
    """A template, and the values that it shows."""

    template: str
    values: Mapping[str, object]
    status: HTTPStatus = HTTPStatus.OK


@dataclass(frozen=True)
class Done:
    """A change was made: what to tell the user, and on which page."""

    notice: str
    place: Place


class Gone(NotFound):
    """A page was asked about something that has been forgotten since its link was shown."""


class Visit:
    """One request. The store is opened for it alone, so that the viewer never holds up an erasure.

    `remarks` says what may be missing from the page.
    """

    def __init__(self, home: Home, folder: str, fields: Mapping[str, str], patience: Patience) -> None:
        self.home, self.folder, self._fields, self._patience = home, folder, fields, patience
        self.remarks: list[str] = []
        self._store: Store | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._store:
            self._store.close()

    def __getitem__(self, name: str) -> str:
        """A field of the query or the form, or nothing."""
        return self._fields.get(name, "")

    @property
    def store(self) -> Store:
        """The store, once the latest turns and the team's changes are in it."""
        if self._store is None:
            store = self._store = Store(self.home)
            if store.was_missing:
                self.remarks.append(MISSING.format(path=store.path))
            with suppress(StoreUnavailable):  # Reading may still work, and a write will name the cause.
                journal.drain(store)
            self.remarks += (*self._patience.exchange(store), *background.judge_waiting(store, WAIT_SECONDS))
        return self._store

    @cached_property
    def caller(self) -> Caller:
        """The user, in the folder where the viewer was started."""
        return identify(self.store, Origin(CLI, folder=self.folder))

    def record(self, id: str = "") -> Memory | Excerpt:
        """The memory or excerpt with this id, by default the page's own."""
        id = id or self["id"]
        try:
            return lookup.find(self.store, id, withdrawn_too=True)
        except (NotFound, ServerFailure) as error:
            if lookup.is_erased(self.store, id) or (self["back"] and isinstance(error, NotFound)):
                raise Gone("That has been forgotten.") from None
            raise

    def memory(self, *, withdrawn_too: bool = False) -> Memory:
        """The memory that the page is about."""
        memory = lookup.find_memory(self.store, self.record().id, withdrawn_too=True)
        if not withdrawn_too and lookup.is_withdrawn(self.store, memory.id):
            raise Declined("This memory was withdrawn in a chat, so nothing was changed. Restore it first.")
        return memory

    def back(self) -> Place:
        """Where an action returns to: where the user came from, or else the memory's own page."""
        return Place.read(self["back"]) if self["back"] else Place("/memory", {"id": self["id"]})

    def row(self) -> int:
        """The row of a list to return to, counted from 1. Zero if there is none."""
        return int(self["row"]) if self["row"].isdecimal() and len(self["row"]) < 4 else 0

    def ticked(self) -> dict[str, str]:
        """The ids in the rows that were selected, by row."""
        return {name.removeprefix("row-"): id for name, id in self._fields.items() if name.startswith("row-")}

    def switch(self, name: str) -> bool:
        """A field that must say on or off."""
        if self[name] not in ("on", "off"):
            raise BadInput(f"The field {name} is on or off. Nothing was changed.")
        return self[name] == "on"

    def offset(self) -> int:
        """How many rows come before this page of a list."""
        given = self["offset"] or "0"
        if not given.isdecimal() or len(given) > 9:
            raise BadInput("This is not the address of a page of the list. Start again from the first page.")
        return int(given)
