"""Which turns of an earlier chat may be passed on, and which of their words. Nothing is written.

The store knows what the hooks heard. The transcript's prompts are heard again too, since no hook may have run.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import recorded_turns
from passalong.core.connections import connections
from passalong.core.errors import Declined
from passalong.core.events import Origin, RecordedTurn
from passalong.core.memory import NO_CAPTURE, PRIVATE
from passalong.core.turn import ANSWER, READ, Step, Turn
from passalong.memory import disabled_projects, identity
from passalong.memory.chats import copies, gate, prompts, restrictions
from passalong.memory.chats.entries import Entry
from passalong.memory.chats.restrictions import Restrictions
from passalong.memory.recording import transcripts
from passalong.memory.resuming import sources
from passalong.memory.resuming.recent import Source
from passalong.memory.saving import traces
from passalong.store import chats, turns
from passalong.store.database import Store
from passalong.store.turns import StoredTurn
from passalong.text import repeated_secrets


class TooLong(Declined):
    """A transcript could not be read in the time that there was."""


@dataclass(frozen=True)
class Allowed:
    """The turns that may be passed on, still unfiltered, and the restrictions with which the gate must filter them.

    `withheld` is true if a turn, or the agent's part of one, was left out.
    """

    turns: tuple[RecordedTurn, ...] = ()
    restricted: Restrictions = restrictions.UNRESTRICTED
    withheld: bool = False


def allowed(store: Store, source: Source, deadline: float) -> Allowed:
    """What a chat allows. `deadline` is on the monotonic clock."""
    now = restrictions.in_force(store.home, store, Origin(source.agent, source.id))
    off = disabled_projects.is_off(store, identity.of_folder(store, source.folder))
    if PRIVATE in now.flags or off or (source.chat and disabled_projects.is_off_by_id(store, source.chat.project)):
        return Allowed()
    hearing = _Hearing(store, source, now)
    for recorded in _recorded(store, source):
        if time.monotonic() > deadline:
            raise TooLong("That chat is too long to read in time. last_chat or `passalong resume` gives its brief.")
        hearing.take(recorded)
    return hearing.result()


class _Hearing:
    """Goes through a chat's turns in order, as its hooks did or would have."""

    def __init__(self, store: Store, source: Source, now: Restrictions) -> None:
        self._store, self._source, self._now = store, source, now
        self._stored = turns.of_chat(store, source.chat.key) if source.chat else []
        self._connection = connections(store.home).get(source.agent)
        self._switched_on: set[str] = set()
        self._kept: list[RecordedTurn] = []
        self._flags, self._secrets = set[str](), set(now.secret_checksums)
        self._veiled = self._withheld = self._last_withheld = False

    def take(self, recorded: RecordedTurn) -> None:
        """Obey a turn's commands, and keep the turn if nothing forbids it."""
        said = recorded.turn
        entry, secrets = prompts.entry_for_prompt(recorded.origin, said.prompt, recorded.at, restrictions.UNRESTRICTED)
        answers = (step.output for step in said.steps if step.kind == ANSWER)
        self._secrets.update(secrets, *map(repeated_secrets.checksums, answers))
        self._veiled |= bool(entry and entry.veils) or any(map(gate.is_private_answer, said.steps))
        if recorded.rewound:
            self._kept = [turn for turn in self._kept if turn.origin.turn not in recorded.rewound]
        if recorded.copied and not self._source.chat:
            bound = copies.restrictions_of(self._store.home, self._store, recorded.copied)
            self._flags |= bound.flags
            self._secrets |= bound.secret_checksums
            self._veiled |= bound.veiled
        if entry:
            self._obey(entry)
        stored = self._counterparts(recorded, entry)
        forbidden = self._flags & {NO_CAPTURE, PRIVATE} or (self._last_withheld and not entry)
        self._last_withheld = bool(forbidden) or not self._has_consent(recorded, stored)
        # Without a record of the turn, or of a fork's parent, only the chat as a whole is known to be veiled.
        unsure = not stored or (self._source.chat and self._source.chat.untied == chats.UNKNOWN_PARENT)
        veiled = self._veiled or any(turn.veiled for turn in stored) or bool(unsure and self._now.veiled)
        self._withheld |= self._last_withheld or veiled
        if not self._last_withheld:
            steps = () if veiled else tuple(step for step in self._steps(recorded, stored) if step.kind != READ)
            recorded = replace(recorded, turn=Turn(said.prompt if entry else "", steps, "" if veiled else said.reply))
            self._kept.append(replace(recorded, remarks=(), todos=()) if veiled else recorded)

    def result(self) -> Allowed:
        """What is left once the last turn has been heard."""
        if PRIVATE in self._flags:
            return Allowed()
        return Allowed(tuple(self._kept), Restrictions(secret_checksums=frozenset(self._secrets)), self._withheld)

    def _obey(self, entry: Entry) -> None:
        for command in entry.commands:
            self._flags = command.applied_to(self._flags)
            if not command.lift and command.flag == PRIVATE:
                self._kept.clear()
            elif not command.lift and command.flag == NO_CAPTURE and command.alone and not self._last_withheld:
                while self._kept and not self._kept.pop().turn.prompt:
                    pass

    def _counterparts(self, recorded: RecordedTurn, entry: Entry | None) -> list[StoredTurn]:
        """The stored turns that this one may be. Where several have the same prompt, the strictest counts."""
        turn_id, mark = recorded.origin.turn, prompts.mark_of(recorded.turn.prompt)
        same = [turn for turn in self._stored if turn_id and turn.id == turn_id]
        if same or not entry:
            return [turn for turn in same if turn.mark] or same
        if copied := transcripts.original(self._store, recorded, mark):
            return [copied]
        nameless = [turn for turn in self._stored if not (turn_id and turn.id and turn.in_transcript)]
        marked = [turn for turn in nameless if turn.mark == mark]
        return marked or [turn for turn in nameless if turn.mark == turns.UNMARKED]

    def _has_consent(self, recorded: RecordedTurn, stored: list[StoredTurn]) -> bool:
        store, source = self._store, self._source
        if stored:
            off = any(disabled_projects.is_off_by_id(store, turn.project) for turn in stored)
            return not off and all(turn.consent == turns.GIVEN for turn in stored)
        origin = replace(recorded.origin, agent=source.agent, chat=source.id)
        if self._now.forbid_capture or restrictions.in_force(store.home, store, origin, recorded.at).forbid_capture:
            return False
        if (source.chat and recorded.at <= source.chat.private_at) or (origin.parent and not source.chat):
            return False  # What an unseen fork's parent forbade is not known.
        if traces.is_erased(store, source.agent, source.id, origin.turn, prompts.mark_of(recorded.turn.prompt)):
            return False
        if store.settings.disabled_projects and disabled_projects.is_off(
            store, identity.of_folder(store, origin.folder)
        ):
            return False
        if self._connection and recorded.at < self._connection.since:
            return True
        # No switch has changed since a turn for which this holds, so it holds for the later ones too.
        if origin.folder not in self._switched_on and transcripts.was_switched_on(store, recorded):
            self._switched_on.add(origin.folder)
        return origin.folder in self._switched_on

    def _steps(self, recorded: RecordedTurn, stored: list[StoredTurn]) -> tuple[Step, ...]:
        """A killed client's transcript lacks its last steps. The hooks' reports are there until the turn is judged."""
        written = recorded.turn.steps
        if len(stored) != 1 or stored[0].state == turns.DONE:
            return written
        reported, listed = turns.steps(self._store, stored[0]), {step.id for step in written}
        if "" in listed:  # Without ids the two cannot be matched.
            return max(written, reported, key=lambda steps: sum(step.kind != READ for step in steps))
        return (*written, *(step for step in reported if step.id not in listed))


def _recorded(store: Store, source: Source) -> Iterator[RecordedTurn]:
    """The transcript's turns, then those that only the hooks know of, because the client died before it wrote them."""
    marks = set[str | int]()
    if path := sources.transcript_of(store, source):
        with suppress(OSError):  # The client has deleted it, or never wrote it.
            for recorded in recorded_turns(source.agent, Transcript(path)):
                marks |= {recorded.origin.turn, prompts.mark_of(recorded.turn.prompt)}
                yield recorded
    for turn in turns.unfinished(store, source.chat.key) if source.chat else ():
        written = (turn.id and turn.id in marks) or turn.mark in marks or (marks and turn.mark == turns.UNMARKED)
        if turn.prompt and not written:
            origin = Origin(source.agent, source.id, turn.id, turn.folder, headless=bool(turn.headless))
            said = Turn(turn.prompt, reply=turn.reply)
            yield RecordedTurn(origin, said, turn.at, 0, 0, turn.state != turns.OPEN, cut_off=bool(turn.cut_off))
