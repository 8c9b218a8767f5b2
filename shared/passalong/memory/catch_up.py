"""Reading a transcript from its saved offset: real exit codes for turns that hooks saw, and turns they missed."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import islice

from passalong.clients.registry import client_named
from passalong.clients.transcript import Transcript
from passalong.core import clock
from passalong.core.connections import connections
from passalong.core.events import PromptSubmitted, RecordedTurn
from passalong.core.project import Project, normalised_remote
from passalong.core.record import Record
from passalong.memory import chats, entries, journal, privacy, prompts
from passalong.memory.access import Caller, identify, is_enabled
from passalong.store import chats as chat_rows
from passalong.store import memories, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

# Turns per transaction: few enough that a hook never waits long for the lock.
_BATCH = 10
# An id this long is unique across chats, so meeting it again means that a fork copied the turn.
_GLOBAL_ID = 20
_QUIET_SECONDS = 3600
# How long after a turn's end its client may take to write the turn's rows.
_LAG_SECONDS = 5


class Progress(Record):
    turns: int = 0
    skipped: int = 0


def catch_up(
    store: Store, agent: str, path: str, importing: bool = False, advanced: Callable[[int], object] = lambda _: None
) -> Progress:
    """Take the turns that follow the saved offset. Unless `importing`, only those made after `connect`."""
    owner = next(iter(chat_rows.select(store, "transcript = ? AND agent = ?", path, agent)), None)
    status = os.stat(path)
    resumes = owner is not None and owner.offset <= status.st_size and not importing
    transcript = Transcript(path, owner.offset if owner and resumes else 0)
    connection = connections(store.home).get(agent)
    since = "" if importing else connection.since if connection else owner.created if owner else clock.now()
    abandoned = clock.stamp(status.st_mtime) < clock.now(-_QUIET_SECONDS)
    recorded, taken, matched = client_named(agent).turns(transcript), 0, set[int]()
    while batch := list(islice(recorded, _BATCH)):
        with store.transaction():
            for turn in batch:
                # A chat that a hook has named is known by that name, whatever its file says.
                origin = turn.origin.replace(chat=owner.id) if owner else turn.origin
                turn = turn.replace(origin=origin.replace(transcript=path), finished=turn.finished or abandoned)
                taken += _take(store, turn, since, importing, matched)
        advanced(transcript.offset)
    return Progress(taken, transcript.skipped)


def awaited(store: Store) -> list[tuple[str, str]]:
    """(agent, transcript) for the chats that have a finished turn whose rows have not been read."""
    unread = f"SELECT chat FROM turns WHERE {turns.WAITING} AND state = 'ended' AND NOT in_transcript"
    where = f"transcript != '' AND key IN ({unread})"
    return [(chat.agent, chat.transcript) for chat in chat_rows.select(store, where)]


def lacks_rows(turn: StoredTurn) -> bool:
    """Whether a turn has just ended, and the rows that it needs may still be on their way to the transcript."""
    return not turn.in_transcript and clock.now(-_LAG_SECONDS) < turn.rows_due <= clock.now()


def _is_over(recorded: RecordedTurn, stored: StoredTurn | None) -> bool:
    """Whether the transcript has all that it will ever say of a turn."""
    return recorded.finished or (stored is not None and stored.state != turns.OPEN and not lacks_rows(stored))


def _take(store: Store, recorded: RecordedTurn, since: str, importing: bool, matched: set[int]) -> bool:
    origin = recorded.origin
    chat = chat_rows.find(store, origin.agent, origin.chat)
    mark = prompts.mark_of(recorded.turn.prompt)
    stored = _seen(store, chat, recorded, mark, matched, importing) if chat else None
    new = False
    if importing and (stored is None or stored.imported):  # Older formats never say that a turn is over.
        recorded = recorded.replace(finished=True)
    over = _is_over(recorded, stored)
    if chat and stored and (stored.mark or not mark):
        matched.add(stored.key)
        stored = _cleared(store, chat, stored, recorded)
        reopened = _reopened(store, chat, stored, recorded) if importing else stored
        new, stored = reopened != stored, reopened
        _complete(store, chat, stored, recorded, over)
    elif not over:
        return False
    elif len(origin.turn) >= _GLOBAL_ID and (copied := turns.last(store, "mark = ? AND id = ?", mark, origin.turn)):
        parent = chat_rows.get(store, copied.chat)
        start = entries.Entry(entries.START, origin.replace(parent=parent.id), recorded.at)
        fork = journal.apply(store, start, _caller(store, recorded))[0].chat
        if fork:
            chats.follow_copy(store, fork, parent, copied.at)
    elif mark:
        new = _replay(store, recorded, stored, recorded.at > since, importing, matched)
    chat = chat_rows.find(store, origin.agent, origin.chat)
    if chat:
        _advance(store, chat, recorded, recorded.end if over else recorded.start)
    return new


def _seen(
    store: Store, chat: Chat, recorded: RecordedTurn, mark: int, matched: set[int], importing: bool
) -> StoredTurn | None:
    """The stored turn that this one is: by its id, by its prompt, or the one whose prompt no hook saw."""
    turn_id = recorded.origin.turn
    same_id = turns.select(store, "id = ? AND chat = ?", turn_id, chat.key) if turn_id else []
    if same_id:
        return next((turn for turn in reversed(same_id) if turn.mark == mark), same_id[-1])
    alike = turns.select(store, "mark IN (?, 0) AND chat = ?", mark, chat.key)
    unread = [
        turn
        for turn in alike
        if turn.key not in matched
        and (importing or not turn.in_transcript or turn.state == turns.OPEN)
        and not (turn_id and turn.id and turn.in_transcript)
        and (turn.mark or turn.state != turns.DONE)
    ]
    return min(unread, key=lambda turn: not turn.mark, default=None)


def _complete(store: Store, chat: Chat, stored: StoredTurn, recorded: RecordedTurn, over: bool) -> None:
    """Give a stored turn what only the transcript knows."""
    if stored.state == turns.DONE:
        turns.change(store, stored, in_transcript=True)
        return
    marks, reply = chat.secret_marks.split(), stored.reply
    if any(map(entries.is_private_answer, recorded.turn.steps)):
        chat, stored, reply = chats.veil(store, chat), turns.change(store, stored, veiled=True), ""
    if stored.keep and (store.settings.capture or store.settings.history):
        steps = [entries.clean_step(s, marks) for s in recorded.turn.steps if journal.keeps_step(chat, stored, s)]
        listed = {step.id for step in steps}
        # The transcript has the order. It may lack its last rows, and a subagent's steps.
        if steps and all(listed):
            turns.set_steps(store, stored, [*steps, *(s for s in turns.steps(store, stored) if s.id not in listed)])
        if over and not reply and not stored.veiled:
            reply = entries.clean_reply(recorded.turn.reply, marks)
    state = turns.ENDED if recorded.finished else stored.state
    turns.change(store, stored, reply=reply, state=state, in_transcript=over)


def _reopened(store: Store, chat: Chat, stored: StoredTurn, recorded: RecordedTurn) -> StoredTurn:
    """A turn that passed while history or capture was off gets its turn in an import."""
    owed = (store.settings.history and not stored.in_history) or (store.settings.capture and not stored.judged)
    if stored.state != turns.DONE or not stored.keep or not owed or not _caller(store, recorded).enabled:
        return stored
    return turns.change(store, stored, prompt=_prompt(chat, recorded), state=turns.ENDED, imported=turns.HELD)


def _cleared(store: Store, chat: Chat, stored: StoredTurn, recorded: RecordedTurn) -> StoredTurn:
    """A fork's first turn counts after all, once neither its parent nor the fork itself turns out to object."""
    if not stored.awaits_parent or stored.state == turns.DONE or chat.untied or chat.flags_at:
        return stored
    caller = _caller(store, recorded)
    prompt = _prompt(chat, recorded) if journal.wants_words(store, caller) else ""
    return turns.change(store, stored, awaits_parent=False, keep=caller.may_capture, prompt=prompt)


def _prompt(chat: Chat, recorded: RecordedTurn) -> str:
    event = PromptSubmitted(recorded.origin, recorded.turn.prompt)
    entry = entries.entry_for(event, recorded.at, chat.secret_marks.split())
    return entry.text if entry else ""


def _replay(
    store: Store,
    recorded: RecordedTurn,
    unprompted: StoredTurn | None,
    due: bool,
    importing: bool,
    matched: set[int],
) -> bool:
    """Put a turn that no prompt hook saw through the same filters and commands. Too old, it only sets flags."""
    caller = _caller(store, recorded)
    marks = caller.chat.secret_marks.split() if caller.chat else ()
    entry = entries.entry_for(PromptSubmitted(recorded.origin, recorded.turn.prompt), recorded.at, marks)
    if entry is None:
        return False
    if not due and not unprompted:
        chat = chats.see(store, caller, entry)
        for command in entry.commands:
            chat = privacy.obey(store, chat, command.replace(alone=False), entry.at)
        return False
    hook_steps = turns.steps(store, unprompted) if unprompted else ()
    if unprompted:
        turns.erase_text(store, unprompted, state=turns.DONE, keep=False, in_transcript=True)
    chat, stored = journal.replay(store, entry, caller)
    matched.add(stored.key)
    if stored.keep and not stored.veiled and unprompted:
        turns.set_steps(store, stored, hook_steps)
        stored = turns.change(store, stored, reply=unprompted.reply, veiled=unprompted.veiled)
    stored = turns.change(store, stored, imported=turns.HELD * importing)
    _complete(store, chat, stored, recorded.replace(finished=True), over=True)
    return True


def _caller(store: Store, recorded: RecordedTurn) -> Caller:
    """Who spoke then: the folder may be gone by now, and its branch is another."""
    caller = identify(store, recorded.origin)
    project = caller.project
    if recorded.remote and not project.in_git:
        project = Project(normalised_remote(recorded.remote))
    recent = recorded.at >= clock.now(-_QUIET_SECONDS)
    project = project if recent else project.replace(branch=recorded.branch, commit="")
    return caller.replace(project=project, enabled=caller.enabled and is_enabled(store, project))


def _advance(store: Store, chat: Chat, recorded: RecordedTurn, offset: int) -> None:
    version = recorded.origin.version
    if version and not chat.version:  # Some clients name their version only in the transcript.
        for memory in memories.select_any(store, "chat = ? AND agent = ? AND agent_version = ''", chat.id, chat.agent):
            memories.change(store, memory.id, agent_version=version)
    chat_rows.change(store, chat, offset=offset, version=version or chat.version, transcript=recorded.origin.transcript)
