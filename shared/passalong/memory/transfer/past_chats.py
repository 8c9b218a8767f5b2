"""Finding the clients' transcripts, and importing them one whole file at a time."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from passalong.clients.kit.fields import text
from passalong.clients.kit.transcript import PACKED, Transcript
from passalong.clients.registry import NAMES, client_named
from passalong.core import clock, lock
from passalong.core.connections import connections, environments
from passalong.core.errors import StoreBusy
from passalong.core.home import Home
from passalong.memory.chats import restrictions, turn_life
from passalong.memory.recording import transcripts
from passalong.memory.saving import traces
from passalong.store import chats, imports, turns
from passalong.store.database import Store

# Held for as long as an import runs.
IMPORT_LOCK = "import"
_OPENING_ROWS = 5


@dataclass(frozen=True)
class ChatFolder:
    agent: str
    path: str
    pattern: str


@dataclass(frozen=True)
class ChatFile:
    agent: str
    path: str
    size: int
    changed: str


def folders(home: Home, connected_only: bool) -> list[ChatFolder]:
    """Where each client keeps its chats, looking where it was connected even if this shell's variables differ."""
    found: dict[str, ChatFolder] = {}
    connected = connections(home)
    for name in (name for name in NAMES if name in connected or not connected_only):
        for place in filter(None, map(client_named(name).transcript_pattern, environments(home, name))):
            if os.path.isdir(place[0]):  # Profiles may share one folder through a link.
                found.setdefault(os.path.realpath(place[0]), ChatFolder(name, *place))
    return list(found.values())


def files(folder: ChatFolder) -> Iterable[ChatFile]:
    """The transcripts in a folder."""
    for path, extent in client_named(folder.agent).transcripts(folder.path, folder.pattern).items():
        yield ChatFile(folder.agent, path, extent.size, clock.stamp(extent.changed))


def followed(home: Home) -> list[ChatFolder]:
    """The folders in which a connected client's hooks may have missed a turn."""
    return [folder for folder in folders(home, connected_only=True) if client_named(folder.agent).is_followed]


def unread(store: Store) -> list[ChatFile]:
    """The connected clients' transcripts that have grown since `connect` and since they were last read."""
    connected = connections(store.home)
    offsets = chats.transcript_offsets(store)
    grown = [
        file
        for folder in followed(store.home)
        for file in files(folder)
        if file.changed >= connected[file.agent].since and file.size != offsets.get(file.path)
        if not file.path.endswith(PACKED)
    ]
    return sorted(grown, key=_begun)


def to_import(store: Store) -> list[ChatFile]:
    """The transcripts not yet imported as they now are, oldest first, so that a fork follows its parent."""
    done = imports.done(store)
    every = (file for folder in folders(store.home, connected_only=False) for file in files(folder))
    return sorted((file for file in every if (file.path, file.size) not in done), key=_begun)


def import_file(store: Store, file: ChatFile, advanced: Callable[[int], object]) -> transcripts.Progress:
    """Read a transcript. Its turns are held back to its end, since its last line may make it private."""
    progress = transcripts.catch_up(store, file.agent, file.path, importing=True, advanced=advanced)
    with store.transaction():
        for turn in turns.in_state(store, turns.HELD):
            if traces.was_erased(store, turn):
                turn_life.refuse(store, turn)
        turn_life.release_held(store)
        imports.add(store, file.path, file.size)
    restrictions.expire_secret_checksums(store.home)
    return progress


def drop_held(store: Store) -> None:
    """Erase the turns of a file that an import never finished. The next import takes them again."""
    with store.transaction():
        for turn in turns.in_state(store, turns.HELD):
            turn_life.drop(store, turn)


def drop_abandoned(store: Store) -> None:
    """As `drop_held`, unless an import is running."""
    if turns.in_state(store, turns.HELD, limit=1):
        with suppress(StoreBusy), lock.holding(store.home, IMPORT_LOCK, 0):
            drop_held(store)


def _begun(file: ChatFile) -> tuple[str, str]:
    try:
        times = (text(row, "timestamp") for row in islice(Transcript(file.path).rows(), _OPENING_ROWS))
        return next(filter(None, times), file.changed), file.changed
    except OSError:
        return file.changed, file.changed
