"""The project's recent chats as the store knows them. No transcript is read, so every new chat can afford it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from passalong.clients.registry import title_of
from passalong.core import clock, frame
from passalong.core.memory import PRIVATE
from passalong.memory.chats import restrictions, tracking
from passalong.memory.chats.caller import Caller
from passalong.store import briefs, turns
from passalong.store.chats import Chat
from passalong.store.database import Store

MENTION = "Earlier chat in this project, known to passalong:"
_MENTIONED_SECONDS, _MOST = 86_400, 40
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


@dataclass(frozen=True)
class Source:
    """`chat` is None if the store has never heard of it. `last` is when it was last active.

    `branch` and `commit` are as they were when its last turn began, where that is known.
    """

    agent: str
    id: str
    folder: str
    last: str
    branch: str = ""
    commit: str = ""
    transcript: str = ""
    chat: Chat | None = None
    unfinished: bool = False
    headless: bool = False


def seen(store: Store, caller: Caller, since: str) -> Iterator[Source]:
    """The project's other chats in which something was typed, latest first."""
    for chat in briefs.chats_in(store, caller.project.ids, since, _MOST):
        if (chat.agent, chat.id) != (caller.origin.agent, caller.origin.chat):
            yield of_chat(store, chat)


def mention(store: Store, caller: Caller) -> str:
    """The line that tells a new chat of a person's latest one. It holds none of that chat's words."""
    for source in seen(store, caller, clock.now(-_MENTIONED_SECONDS)):
        if source.chat and (store.settings.capture_headless or not source.headless) and _is_open(store, source.chat):
            ending = "cut off or still at work" if source.unfinished else "not cut off"
            return f"{MENTION} {described(source)}, {ending}. Call last_chat only if the user wants to continue it."
    return ""


def of_chat(store: Store, chat: Chat) -> Source:
    """A chat in the store."""
    last = turns.latest(store, chat.key)
    source = Source(chat.agent, chat.id, chat.folder, chat.seen, transcript=chat.transcript, chat=chat)
    if last is None:
        return source
    unfinished = bool(last.cut_off) or last.state == turns.OPEN
    return replace(source, branch=last.branch, commit=last.commit, unfinished=unfinished, headless=bool(last.headless))


def described(source: Source) -> str:
    """A chat's agent, age and branch."""
    branch = f", on branch {source.branch[:80]}" if source.branch else ""
    return frame.label(f"{title_of(source.agent)} chat, last active {_age(source.last)}{branch}")


def _is_open(store: Store, chat: Chat) -> bool:
    """Whether a chat is not private, and its last prompt may be passed on."""
    last = turns.typed_before(store, chat.key, 1 << 62)
    flags = restrictions.in_force(store.home, store, tracking.origin_of(chat)).flags
    return last is not None and last.consent == turns.GIVEN and PRIVATE not in flags


def _age(moment: str) -> str:
    seconds = time.time() - datetime.fromisoformat(moment).timestamp()
    for unit, length in _UNITS:
        if (count := int(seconds // length)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "under a minute ago"
