"""Judging finished turns: keep their outcomes and their history, then erase their text."""

from __future__ import annotations

import os
from typing import Protocol

from passalong.core import clock
from passalong.core.errors import BadInput, Declined
from passalong.core.events import Origin
from passalong.core.memory import (
    AGENT,
    CAPTURED,
    EVERYWHERE,
    NOTED,
    PROVEN,
    SHARED,
    STATED,
    Excerpt,
    new_id,
)
from passalong.core.patterns import lazy
from passalong.core.project import Project
from passalong.core.turn import EDIT, Outcome, Turn
from passalong.filters import evidence
from passalong.filters.dictation import dictated
from passalong.filters.privacy import hear
from passalong.memory import files, keeping, links, notes, projects, scope
from passalong.memory.access import Caller
from passalong.store import chats, erasure, history, memories, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

_SENTENCE = lazy(r"[^.!?。！？\n]+[.!?。！？]*")
# An open turn this old lost its client; a proposal this old will not be answered.
_ABANDONED_SECONDS, _PROPOSAL_SECONDS = 6 * 3600, 24 * 3600
_TEAM_LESSONS = ("decision", "convention", "gotcha", "approved-proposal", "recipe", "fix")


class Judge(Protocol):
    """The seam for deciding what is worth keeping."""

    def outcomes(self, turn: Turn) -> list[Outcome]: ...

    def proposal(self, reply: str) -> str: ...


def expire(store: Store) -> None:
    """End abandoned turns and drop stale proposals."""
    with store.transaction():
        turns.end_open(store, "at < ?", clock.now(-_ABANDONED_SECONDS))
        chats.drop_proposals(store, "seen < ?", clock.now(-_PROPOSAL_SECONDS))


def waiting(store: Store, limit: int) -> list[StoredTurn]:
    """The oldest turns that wait to be judged. An import's come last."""
    ended = f"{turns.WAITING} AND state = 'ended'"
    live = turns.select(store, f"{ended} AND NOT imported", limit=limit)
    return live or turns.select(store, f"{ended} AND imported != ?", turns.HELD, limit=limit)


def settle(store: Store, stored: StoredTurn, judge: Judge) -> None:
    """Judge one turn, outside the write lock, and keep what it holds."""
    chat = chats.get(store, stored.chat)
    turn = Turn(_without_requests(stored.prompt), turns.steps(store, stored), stored.reply, chat.proposal)
    judged = bool(stored.keep and store.settings.capture and not stored.judged)
    outcomes = judge.outcomes(turn) if judged else []
    proposal = judge.proposal(turn.reply) if judged and turn.reply else ""
    with store.transaction(), store.acting_for(stored.account):
        # A privacy command or a late step may have come while the judge worked: the turn then waits again.
        if turns.last(store, "key = ?", stored.key) != stored or turns.steps(store, stored) != turn.steps:
            return
        _support_notes(store, stored, turn, outcomes)
        for outcome in outcomes:
            _keep(store, chat, stored, turn, outcome)
        in_history = bool(stored.keep and store.settings.history)
        if in_history and not stored.in_history:
            _add_history(store, chat, stored)
        if stored.prompt or stored.reply:
            latest = chats.get(store, chat.key)
            chats.change(store, latest, proposal="" if latest.flags_at > stored.at or stored.hidden else proposal)
        turns.erase_text(store, stored, state=turns.DONE, judged=judged or stored.judged, in_history=in_history)


def discard(store: Store, stored: StoredTurn) -> None:
    """Drop a turn that cannot be judged, so that it does not hold up the rest."""
    with store.transaction():
        turns.erase_text(store, stored, state=turns.DONE)


def _without_requests(prompt: str) -> str:
    """What was dictated is saved already, and "Do not use memory" is no preference."""
    for dictation in dictated(prompt):
        start = prompt.find(dictation.text)
        if start >= 0:
            lead_in = max(prompt.rfind(end, 0, start) for end in (". ", "\n\n", "。", "! ", "? "))
            prompt = prompt[: lead_in + 1] + prompt[start + len(dictation.text) :]
    if hear(prompt):
        prompt = _SENTENCE.sub(lambda s: "" if any(c.alone for c in hear(s[0])) else s[0], prompt)
    return prompt.strip()


def _keep(store: Store, chat: Chat, stored: StoredTurn, turn: Turn, outcome: Outcome) -> None:
    # Where the client named no folder, an outcome must not spread to every project.
    own = os.path.expanduser("~") if stored.project == EVERYWHERE else stored.project
    project = Project(own, stored.folder, branch=stored.branch, commit=stored.commit)
    caller = Caller(Origin(chat.agent, chat.id, stored.id), project, chat, frozenset(), enabled=True)
    edited = [step.subject for step in turn.steps if step.kind == EDIT and outcome.evidence == PROVEN]
    named = files.as_they_are(stored.folder, outcome.text, edited, compare=not stored.imported)
    try:
        memory = keeping.draft(
            store,
            caller,
            outcome.text,
            stored.at,
            project=EVERYWHERE if outcome.everywhere else own,
            via=CAPTURED,
            evidence=outcome.evidence,
            category=outcome.category,
            proof=outcome.proof,
            files=() if outcome.everywhere else named,
        )
        memory = scope.placed(store, memory, own)
        lesson = outcome.category in _TEAM_LESSONS and not outcome.everywhere and memory.project == own
        if lesson and store.settings.share and store.account and not stored.imported:
            memory = memory.replace(kind=SHARED)
        keeping.keep(store, memory, turn=stored.key, hidden=bool(stored.hidden), announce=not stored.imported)
    except (BadInput, Declined):
        pass  # Nothing was left of it after filtering, or the user had it forgotten.


def _support_notes(store: Store, stored: StoredTurn, turn: Turn, outcomes: list[Outcome]) -> None:
    """An agent's note becomes verified if the finished turn backs it."""
    for note in memories.select(store, "turn_key = ? AND via = ? AND evidence = ?", stored.key, AGENT, NOTED):
        if any(o.evidence == STATED and notes.is_backed_by(o.text, note.text) for o in outcomes):
            note = note.replace(evidence=STATED)
        elif proof := evidence.proof(turn, note.text):
            note = note.replace(evidence=PROVEN, proof=proof)
        else:
            continue
        memories.change(store, note.id, evidence=note.evidence, proof=note.proof)
        links.link(store, note, links.related(store, note))


def _add_history(store: Store, chat: Chat, stored: StoredTurn) -> None:
    forgotten = erasure.Forgotten(store)
    projects.ensure(store, stored.project)
    excerpts = [
        Excerpt(new_id(), text, stored.project, stored.at, chat.agent, chat.id, stored.id, role)
        for role, text in (("user", stored.prompt), ("agent", stored.reply))
        if text.strip() and not forgotten.within(text, stored.at if role == "user" else "")
    ]
    history.add(store, excerpts, turn_key=stored.key, hidden=stored.hidden)
