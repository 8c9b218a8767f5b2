"""Reading a transcript from its saved offset: real exit codes for turns that hooks saw, and turns they missed."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from passalong.clients.kit import switches
from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import abouts, client_named, recorded_turns
from passalong.core import addresses, clock
from passalong.core.connections import connections, environments
from passalong.core.events import PromptSubmitted, RecordedTurn
from passalong.core.turn import READ
from passalong.memory import identity
from passalong.memory.chats import entries, gate, prompts, restrictions, tracking, turn_life
from passalong.memory.chats.caller import Caller, identify, is_enabled
from passalong.memory.recording import journal, privacy
from passalong.memory.saving import rechecking, rewinds
from passalong.store import chats as chat_rows
from passalong.store import memories, memory_writes, turns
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


@dataclass(frozen=True)
class Progress:
    turns: int = 0
    skipped: int = 0


def catch_up(
    store: Store, agent: str, path: str, importing: bool = False, advanced: Callable[[int], object] = lambda _: None
) -> Progress:
    """Take the turns that follow the saved offset. Unless `importing`, only those made after `connect`."""
    owner = chat_rows.with_transcript(store, agent, path)
    status = client_named(agent).extent(path)
    resumes = owner is not None and owner.offset <= status.size and not importing
    transcript = Transcript(path, owner.offset if owner and resumes else 0)
    connection = connections(store.home).get(agent)
    since = "" if importing else connection.since if connection else owner.created if owner else clock.now()
    # What an earlier store had forgotten or made private is still in the transcripts.
    since = since and max(since, store.created)
    abandoned = clock.stamp(status.changed) < clock.now(-_QUIET_SECONDS)
    recorded, taken, matched = recorded_turns(agent, transcript), 0, set[int]()
    while batch := list(islice(recorded, _BATCH)):
        with store.transaction():
            for turn in batch:
                # A chat that a hook has named is known by that name, whatever its file says.
                origin = replace(turn.origin, chat=owner.id) if owner else turn.origin
                turn = replace(turn, origin=replace(origin, transcript=path), finished=turn.finished or abandoned)
                taken += _take(store, turn, since, importing, matched)
        advanced(transcript.offset)
    return Progress(taken, transcript.skipped)


def awaited(store: Store) -> list[tuple[str, str]]:
    """(agent, transcript) for the chats that have a finished turn whose rows have not been read."""
    return [(chat.agent, chat.transcript) for chat in chat_rows.awaiting_rows(store)]


def lacks_rows(turn: StoredTurn) -> bool:
    """Whether a turn has just ended, and the rows that it needs may still be on their way to the transcript."""
    return not turn.in_transcript and clock.now(-_LAG_SECONDS) < turn.rows_due <= clock.now()


def _is_over(recorded: RecordedTurn, stored: StoredTurn | None) -> bool:
    """Whether the transcript has all that it will ever say of a turn."""
    return recorded.finished or (stored is not None and stored.state != turns.OPEN and not lacks_rows(stored))


def _take(store: Store, recorded: RecordedTurn, since: str, importing: bool, matched: set[int]) -> bool:
    origin = recorded.origin
    if recorded.copied and (entry := gate.admit(store.home, store, recorded.copied, recorded.at)):
        journal.apply(store, entry, _caller(store, recorded))
    chat = chat_rows.find(store, origin.agent, origin.chat)
    mark = prompts.mark_of(recorded.turn.prompt)
    stored = _seen(store, chat, recorded, mark, matched, importing) if chat else None
    new = False
    if importing and (stored is None or stored.imported):  # Older formats never say that a turn is over.
        recorded = replace(recorded, finished=True)
    over = _is_over(recorded, stored)
    if chat:
        rewinds.withdraw(store, chat, recorded.rewound)
    if chat and stored and (stored.mark or not mark):
        matched.add(stored.key)
        stored = _decided(store, chat, turn_life.take_own_id(store, stored, origin.turn), recorded)
        reopened = _reopened(store, stored, recorded) if importing else stored
        new, stored = reopened != stored, reopened
        _complete(store, chat, stored, recorded, over)
    elif not over:
        return False
    elif copied := original(store, recorded, mark):
        parent = chat_rows.get(store, copied.chat)
        start = entries.Entry(entries.START, replace(origin, parent=parent.id), recorded.at)
        fork = journal.apply(store, start, _caller(store, recorded))[0].chat
        if fork:
            tracking.follow_copy(store, fork, parent, copied.at)
    elif mark:
        new = _replay(store, recorded, stored, recorded.at > since, importing, matched)
    chat = chat_rows.find(store, origin.agent, origin.chat)
    if chat:
        _advance(store, chat, recorded, recorded.end if over else recorded.start)
    return new


def original(store: Store, recorded: RecordedTurn, mark: int) -> StoredTurn | None:
    """The turn of another chat that this one is a fork's copy of."""
    found = turns.elsewhere(store, recorded.origin.turn) if len(recorded.origin.turn) >= _GLOBAL_ID else None
    return found if found and found.mark in (mark, turns.UNMARKED) else None


def _seen(
    store: Store, chat: Chat, recorded: RecordedTurn, mark: int, matched: set[int], importing: bool
) -> StoredTurn | None:
    """Find the stored turn that matches a transcript's: by id, by prompt, or as the one whose prompt no hook saw."""
    turn_id = recorded.origin.turn
    same_id = turns.with_id(store, chat.key, turn_id)
    if same_id:
        alike = [
            turn for turn in same_id if turn.mark == mark or (turn.mark == turns.UNMARKED and turn.key not in matched)
        ]
        return next((turn for turn in reversed(alike) if turn.mark == mark), alike[0] if alike else same_id[-1])
    unread = [
        turn
        for turn in turns.with_mark(store, chat.key, mark)
        if turn.key not in matched
        and (importing or not turn.in_transcript or turn.state == turns.OPEN)
        and not (turn_id and turn.id and turn.in_transcript)
        and (turn.mark or turn.state != turns.DONE)
        and (mark or turn.mark != turns.UNMARKED)
    ]
    return min(unread, key=lambda turn: not turn.mark, default=None)


def _complete(store: Store, chat: Chat, stored: StoredTurn, recorded: RecordedTurn, over: bool) -> None:
    """Give a stored turn what only the transcript knows."""
    steps, reply, said = [], "", recorded.turn
    if stored.state != turns.DONE and any(map(gate.is_private_answer, said.steps)):
        chat, stored = tracking.veil(store, chat, recorded.at), turn_life.veil(store, stored)
    if recorded.cut_off and stored.state != turns.DONE:
        stored = turn_life.cut_off(store, stored)
    if turn_life.takes_agents_words(store, stored):
        restricted = restrictions.in_force(store.home, store, recorded.origin, recorded.at)
        # A fork whose parent is not known yet may come from a veiled chat.
        if not (restricted.veiled and chat.untied):
            rechecking.withdraw_copies(store, stored, said.steps)
            steps = [gate.step(step, restricted) for step in said.steps if step.kind != READ]
            reply = gate.reply(said.reply, restricted) if over and not stored.reply else ""
    stored = turn_life.take_rows(store, stored, steps, reply, over)
    if recorded.finished:
        turn_life.end(store, stored)


def _reopened(store: Store, stored: StoredTurn, recorded: RecordedTurn) -> StoredTurn:
    """Let an import judge a turn that happened while history or capture was off."""
    # Every prompt passes the gate again, which has to know the chat's secrets by the time the later turns come.
    prompt = _prompt(store, recorded) if stored.mark == turns.UNMARKED else ""
    settings = store.settings
    unjudged = settings.capture and not stored.judged and (settings.capture_headless or not stored.headless)
    owed = unjudged or (settings.history and not stored.in_history)
    if stored.state != turns.DONE or not stored.may_keep or not owed or not _caller(store, recorded).enabled:
        return stored
    return turn_life.hold(store, stored, prompt or _prompt(store, recorded))


def _decided(store: Store, chat: Chat, stored: StoredTurn, recorded: RecordedTurn) -> StoredTurn:
    """Give consent to a fork's first turn, if neither the fork nor its parent turns out to forbid capture."""
    if stored.consent != turns.PENDING or stored.state == turns.DONE or chat.untied or chat.flags_at:
        return stored
    return turn_life.decide(store, stored, _caller(store, recorded).may_capture, _prompt(store, recorded))


def _prompt(store: Store, recorded: RecordedTurn) -> str:
    """A turn's prompt as the gate filters it, for a turn whose consent is on record."""
    return gate.prompt_again(store, recorded.origin, recorded.turn.prompt, recorded.at)


def _replay(
    store: Store,
    recorded: RecordedTurn,
    unprompted: StoredTurn | None,
    due: bool,
    importing: bool,
    matched: set[int],
) -> bool:
    """Put a turn that no prompt hook saw through the gate and its commands. A turn that is too old only sets flags."""
    entry = gate.admit(store.home, store, PromptSubmitted(recorded.origin, recorded.turn.prompt), recorded.at)
    if entry is None:
        return False
    caller = _caller(store, recorded)
    if not (importing or unprompted or was_switched_on(store, recorded)):
        caller = replace(caller, enabled=False)
    if not due and not unprompted:
        chat = tracking.see(store, caller, entry)
        for command in entry.commands:
            chat = privacy.obey(store, chat, replace(command, alone=False), entry.at)
        return False
    hook_steps = turns.steps(store, unprompted) if unprompted else ()
    if unprompted:
        turn_life.supersede(store, unprompted)
    chat, stored = journal.replay(store, entry, caller)
    matched.add(stored.key)
    if unprompted:
        stored = turn_life.take_over(store, stored, unprompted, hook_steps)
    stored = turn_life.hold(store, stored, stored.prompt) if importing else stored
    _complete(store, chat, stored, replace(recorded, finished=True), over=True)
    return True


def was_switched_on(store: Store, recorded: RecordedTurn) -> bool:
    """Whether a turn that no hook reported was only missed, and not made while our plugin was disabled."""
    origin, client = recorded.origin, client_named(recorded.origin.agent)
    profiles = environments(store.home, origin.agent)
    own = [profile for profile in profiles if client.keeps(origin.transcript, profile)]
    return all(
        client.is_switched_on(origin.folder, profile)
        # A switch that was changed after the turn may have been off during it.
        and clock.stamp(switches.last_changed(client.folder(profile), origin.folder, abouts())) <= recorded.at
        for profile in own or profiles
    )


def _caller(store: Store, recorded: RecordedTurn) -> Caller:
    """The caller as it was at the time of a turn. Its folder may since have gone, or changed branch."""
    caller = identify(store, recorded.origin)
    project = caller.project
    if recorded.remote and not project.in_git:
        project = identity.by_id(store, addresses.as_reached(recorded.remote))
    elif project.root and not project.in_git and not os.path.isdir(recorded.origin.folder):
        project = identity.of_removed_worktree(store, recorded.origin.folder, recorded.branch) or project
    recent = recorded.at >= clock.now(-_QUIET_SECONDS)
    project = project if recent else replace(project, branch=recorded.branch, commit="")
    return replace(caller, project=project, enabled=caller.enabled and is_enabled(store, project))


def _advance(store: Store, chat: Chat, recorded: RecordedTurn, offset: int) -> None:
    version = recorded.origin.version
    if version and not chat.version:  # Some clients name their version only in the transcript.
        for memory in memories.without_version(store, chat.agent, chat.id):
            memory_writes.change(store, memory.id, agent_version=version)
    chat_rows.change(store, chat, offset=offset, version=version or chat.version, transcript=recorded.origin.transcript)
