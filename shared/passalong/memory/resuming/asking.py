"""Answering a request to go on: which chat is meant, and its brief."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import recorded_turns
from passalong.core import clock, frame
from passalong.core.errors import NotFound, StoreBusy
from passalong.memory import identity
from passalong.memory.chats.caller import Caller
from passalong.memory.resuming import brief, recent, repository, sources, work
from passalong.memory.resuming.consent import TooLong
from passalong.memory.resuming.recent import Source
from passalong.memory.resuming.work import Work
from passalong.store import briefs, chats, turns
from passalong.store.briefs import HandedBrief
from passalong.store.database import Store
from passalong.text import continuing
from passalong.text.continuing import Request

# An older chat is resumed only by its id.
_RESUMED_SECONDS = 30 * 86_400
# Chats that were active this close together may both be meant.
_RIVAL_SECONDS = 3_600
_MOST_LISTED, _LONGEST_CHAIN, _TURNS_PAGED = 4, 3, 500
_NOTHING = "There is no earlier chat to continue in this project. Private chats and one-shot runs do not count."


@dataclass(frozen=True)
class Found:
    """A brief or a page of `source`. If that is None, `text` lists the `candidates` to choose from."""

    text: str
    source: Source | None = None
    candidates: tuple[Source, ...] = ()

    @property
    def title(self) -> str:
        """The chosen chat's agent, age and branch."""
        return recent.described(self.source) if self.source else ""


def by_name(store: Store, caller: Caller, name: str = "") -> Found:
    """The brief of the chat with this id, or of the likeliest one. "ID:2" is a page of what was said in it."""
    caller.require_recall()
    if not name:
        return _likeliest(store, caller, (), math.inf, 4 * brief.LIMIT)
    prefix, _, page = name.rpartition(":")
    paged = bool(prefix) and page.isdecimal() and len(page) < 6
    source = sources.named(store, caller, prefix if paged else name)
    found = work.read(store, source, math.inf, _TURNS_PAGED if paged else work.LATEST_TURNS)
    if not found.exchanges:
        raise NotFound("That chat is private, empty or in a project that is off, or its transcript is gone.")
    if paged:
        return Found(brief.page(found, int(page)), found.source)
    return _brief(store, caller, found, [], math.inf, 4 * brief.LIMIT)


def for_request(store: Store, caller: Caller, request: Request, seconds: float, byte_limit: int) -> Found | None:
    """What a prompt asks for. None if it means this chat's own work, or there is no other."""
    deadline = time.monotonic() + seconds
    # In a chat that has work of its own, "where I left off" means another only if that one was active since.
    since = "" if request.reach == continuing.ELSEWHERE else _last_own_work(store, caller)
    if since and request.reach == continuing.BARE:
        return None
    for name in request.ids:
        with suppress(NotFound):  # It may be a commit.
            if (found := work.read(store, sources.named(store, caller, name), deadline)).exchanges:
                return _brief(store, caller, found, [], deadline, byte_limit)
    with suppress(NotFound):
        return _likeliest(store, caller, request.agents, deadline, byte_limit, since)
    return None


def note_handed(store: Store, caller: Caller, source: Source | None) -> None:
    """Record whose brief a chat has had."""
    with suppress(StoreBusy), store.transaction():
        if source and caller.chat and caller.chat.id and source.id != caller.chat.id:
            briefs.add(store, caller.chat, HandedBrief(source.agent, source.id, clock.now()))


def words_handed(store: Store, caller: Caller) -> tuple[str, ...]:
    """What was said in the chats whose briefs this one has had. It is read again, since no brief is kept."""
    chain = _predecessors(store, caller, recent.of_chat(store, caller.chat), math.inf) if caller.chat else []
    exchanges = (one for earlier in chain for one in earlier.exchanges)
    said = ["\n".join((one.prompt, *one.answers, *one.remarks, one.reply)) for one in exchanges]
    return (*said, *(step.output for earlier in chain for step in (*earlier.commands, *earlier.failures)))


def _likeliest(
    store: Store, caller: Caller, agents: tuple[str, ...], deadline: float, byte_limit: int, since: str = ""
) -> Found:
    since, here = since or clock.now(-_RESUMED_SECONDS), caller.project
    found = [*recent.seen(store, caller, since), *sources.unseen(store, caller, since)]
    # "Continue here in Codex what Claude began" names the asking client too.
    wanted = set(agents) - {caller.origin.agent} or set(agents)

    def distance(source: Source) -> tuple[bool, bool]:
        return source.folder != here.root, source.branch not in ("", here.branch)

    likely: list[Work] = []
    for source in sorted(found, key=lambda source: (distance(source), -_seconds(source.last))):
        if wanted and source.agent not in wanted:
            continue
        if likely and not _is_close(likely[0].source, source, distance(likely[0].source) == distance(source)):
            break
        try:
            one = work.read(store, source, deadline)
        except TooLong:
            if likely:
                break
            raise
        attended = not one.one_shot or store.settings.capture_headless
        if attended and not one.is_empty and not _was_taken_up(store, source, likely):
            likely.append(one)
        if len(likely) == _MOST_LISTED:
            break
    if not likely:
        raise NotFound(_NOTHING)
    best, *others = likely
    if any(other.ending or (not best.ending and other.source.last > best.began) for other in others):
        lines = ["Several chats could be meant. `passalong resume ID` or last_chat(id) gives one's brief:"]
        lines += [f"- {brief.listed(one)}" for one in likely]
        return Found("\n".join((frame.OPENING, *lines, frame.CLOSING)), None, tuple(one.source for one in likely))
    return _brief(store, caller, best, others, deadline, byte_limit)


def _brief(store: Store, caller: Caller, found: Work, others: list[Work], deadline: float, byte_limit: int) -> Found:
    """A chat that itself went on with another has its task from there."""
    there = identity.of_folder(store, found.source.folder)
    same = there.id in caller.project.ids or (found.source.chat and found.source.chat.project in caller.project.ids)
    changes = repository.compared(found, caller.project) if same else [f"It belongs to another project: {there.id}"]
    with suppress(TooLong):
        for earlier in _predecessors(store, caller, found.source, deadline):
            found = replace(found, exchanges=(*earlier.exchanges, *found.exchanges))
    text = brief.written(found, changes, [brief.listed(other) for other in others], byte_limit)
    return Found(text, found.source, tuple(other.source for other in others))


def _predecessors(store: Store, caller: Caller, source: Source, deadline: float) -> list[Work]:
    """The chats whose briefs a chat was handed, then those whose briefs they were handed."""
    waiting, met, found = [source], {(source.agent, source.id)}, list[Work]()
    while waiting:
        chat = waiting.pop(0).chat
        for handed in briefs.handed_to(store, chat) if chat else ():
            if (handed.agent, handed.id) not in met and len(found) < _LONGEST_CHAIN:
                met.add((handed.agent, handed.id))
                with suppress(NotFound):
                    waiting.append(sources.named(store, caller, handed.id))
                    found.append(work.read(store, waiting[-1], deadline))
    return found


def _was_taken_up(store: Store, source: Source, later: list[Work]) -> bool:
    readers = (one.source.chat for one in later)
    return any(handed.id == source.id for chat in readers if chat for handed in briefs.handed_to(store, chat))


def _is_close(best: Source, other: Source, same_place: bool) -> bool:
    return same_place and _seconds(best.last) - _seconds(other.last) < _RIVAL_SECONDS


def _last_own_work(store: Store, caller: Caller) -> str:
    """When the asking chat's previous turn began. Empty if it has had none, or only a greeting."""
    if not (chat := caller.chat):
        return ""
    earlier = [turn.at for turn in turns.of_chat(store, chat.key)[:-1]]
    opening = []
    # A fork, or a chat from before `connect`, has turns that only its transcript knows.
    with suppress(OSError):
        opening = list(islice(recorded_turns(chat.agent, Transcript(chat.transcript)), 3)) if chat.transcript else []
    done = [one for one in opening if one.turn.steps or (one.finished and brief.is_substantial(one.turn.prompt))]
    if earlier and (done or len(earlier) > 1 or not opening):
        return earlier[-1]
    return done[-1].at if done else chat.created if chat.untied == chats.UNKNOWN_PARENT else ""


def _seconds(moment: str) -> float:
    return datetime.fromisoformat(moment).timestamp()
