"""Watching the connected clients' transcripts, so that a turn whose stop hook never fired is not lost."""

import os
import time

from watchdog.events import FileCreatedEvent, FileModifiedEvent, FileMovedEvent, FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from passalong.core.home import Home
from passalong.memory.transfer import past_chats
from passalong.memory.transfer.past_chats import ChatFolder

# A file is left to its hooks while it is being written.
_QUIET_SECONDS = 3


class Follower(FileSystemEventHandler):
    def __init__(self, home: Home) -> None:
        self._home = home
        self._observer = Observer()
        self._observer.start()
        self._watched: set[ChatFolder] = set()
        self._changed: dict[str, float] = {}

    def watch(self) -> bool:
        """Begin to watch any folder that has appeared. True if one has, since it may hold unread turns."""
        new = set(past_chats.folders(self._home, connected_only=True)) - self._watched
        self._watched |= new
        for folder in new:
            try:
                writes = [FileCreatedEvent, FileModifiedEvent, FileMovedEvent]
                self._observer.schedule(self, folder.path, recursive=True, event_filter=list(writes))
            except OSError:
                continue  # The system is out of watches. The next worker, or `sync`, catches up.
        return bool(new)

    def on_any_event(self, event: FileSystemEvent) -> None:
        self._changed[os.fsdecode(event.dest_path or event.src_path)] = time.monotonic()

    def settled(self) -> bool:
        """Whether a transcript has changed and then stayed quiet. Each change is reported once."""
        quiet = [path for path, at in self._changed.copy().items() if time.monotonic() - at > _QUIET_SECONDS]
        for path in quiet:
            del self._changed[path]
        return bool(quiet)
