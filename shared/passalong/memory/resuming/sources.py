"""Finding a chat and its transcript, also one that no hook has seen."""

import os
from contextlib import suppress

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import NAMES, client_named, recorded_turns
from passalong.core.connections import environments
from passalong.core.errors import NotFound
from passalong.memory import identity
from passalong.memory.chats import tracking
from passalong.memory.chats.caller import Caller
from passalong.memory.resuming.recent import Source, of_chat
from passalong.memory.transfer import past_chats
from passalong.store import chats
from passalong.store.database import Store

_MOST_UNSEEN = 30


def unseen(store: Store, caller: Caller, since: str) -> list[Source]:
    """The project's latest chats that only a connected client's transcripts know of, such as those before `connect`."""
    known = chats.transcripts(store)
    every = (file for folder in past_chats.folders(store.home, True) for file in past_chats.files(folder))
    recent = [file for file in every if file.changed >= since and file.path not in known]
    found = []
    for file in sorted(recent, key=lambda file: file.changed, reverse=True)[:_MOST_UNSEEN]:
        with suppress(OSError, StopIteration):
            first = next(recorded_turns(file.agent, Transcript(file.path)))
            origin = first.origin
            new = origin.chat != caller.origin.chat and not chats.find(store, file.agent, origin.chat)
            there = identity.of_folder(store, origin.folder) if new and os.path.isdir(origin.folder) else None
            if there and there.id in caller.project.ids:
                found.append(Source(file.agent, origin.chat, there.root, file.changed, first.branch, "", file.path))
    return found


def named(store: Store, caller: Caller, prefix: str) -> Source:
    """The one chat whose id begins like this: any in the store, or else an unseen one of this project."""
    if chats.with_id_prefix(store, prefix):
        return of_chat(store, tracking.named(store, prefix))
    found = [source for source in unseen(store, caller, "") if source.id.startswith(prefix)]
    if len(found) != 1:
        raise NotFound(f"No single chat has an id that begins with {prefix[:50]!r}. `passalong chats` lists the ids.")
    return found[0]


def transcript_of(store: Store, source: Source) -> str:
    """The path of a chat's transcript, also where its hooks name none. Empty if there is none."""
    if source.transcript or source.agent not in NAMES:
        return source.transcript
    client = client_named(source.agent)
    found = (client.find_transcript(source.id, place) for place in environments(store.home, source.agent))
    return next(filter(None, found), "")
