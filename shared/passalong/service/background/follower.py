"""Watching the connected clients' transcripts, so that a turn whose stop hook never fired is not lost."""

import threading
from collections.abc import Callable
from contextlib import suppress

from watchdog.events import (
    FileCreatedEvent,
    FileDeletedEvent,
    FileModifiedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer

from passalong.core.home import Home
from passalong.memory.transfer import past_chats
from passalong.memory.transfer.past_chats import ChatFolder

# A file is left to its hooks for this long after it was written to.
_DELAY_SECONDS = 3


class Follower:
    """Calls `on_change` a little after a transcript has changed, and `on_deletion` when a file in `run/` goes."""

    def __init__(self, home: Home, on_change: Callable[[], None], on_deletion: Callable[[], None]) -> None:
        self._home, self._on_change = home, on_change
        self._observer = Observer()
        self._observer.start()
        self._watched: set[ChatFolder] = set()
        self._timer: threading.Timer | None = None
        self._schedule(home.folder("run"), on_deletion, FileDeletedEvent)

    def watch(self) -> bool:
        """Begin to watch any folder that has appeared. True if one has, since it may hold unread turns."""
        new = set(past_chats.followed(self._home)) - self._watched
        self._watched |= new
        for folder in new:
            self._schedule(folder.path, self._changed, FileCreatedEvent, FileModifiedEvent, FileMovedEvent)
        return bool(new)

    def _schedule(self, folder: str, call: Callable[[], None], *events: type[FileSystemEvent]) -> None:
        with suppress(OSError):  # The system is out of watches. The next service, or `sync`, catches up.
            self._observer.schedule(_Calls(call), folder, recursive=True, event_filter=list(events))

    def _changed(self) -> None:
        if self._timer is None:
            self._timer = threading.Timer(_DELAY_SECONDS, self._report)
            self._timer.start()

    def _report(self) -> None:
        self._timer = None
        self._on_change()


class _Calls(FileSystemEventHandler):
    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def on_any_event(self, event: FileSystemEvent) -> None:
        self._call()
