"""Judging finished turns: keep their outcomes and their history, then erase their text."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from passalong.core import clock
from passalong.core.errors import BadInput, Declined
from passalong.core.events import Origin
from passalong.core.memory import CAPTURED, EVERYWHERE, PERSONAL, SHARED, Excerpt, new_id
from passalong.core.project import Project
from passalong.core.turn import Outcome, Turn
from passalong.memory import projects
from passalong.memory.chats import restrictions, turn_life
from passalong.memory.chats.caller import Caller, author
from passalong.memory.recall import named_files
from passalong.memory.recording import whereabouts
from passalong.memory.saving import keeping, rechecking, scope, verifying
from passalong.store import applied, chats, history, memories, memory_writes, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.forgotten import Forgotten
from passalong.store.turns import StoredTurn
from passalong.text import quotes
from passalong.text.dictation import dictated
from passalong.text.memory_requests import without_request
from passalong.text.privacy import hear

_SENTENCE = re.compile(r"[^.!?。！？\n]+[.!?。！？]*")


class Judge(Protocol):
    """Whatever decides which statements of a turn are worth keeping."""

    def outcomes(self, turn: Turn) -> list[Outcome]: ...


def expire(store: Store) -> None:
    """End abandoned turns, and erase what silent chats no longer need."""
    turn_life.expire(store)
    applied.drop_older(store, clock.now(-3600))
    restrictions.expire_secret_checksums(store.home)


def waiting(store: Store, limit: int) -> list[StoredTurn]:
    """The oldest turns that wait to be judged. An import's come last."""
    return turns.in_state(store, turns.ENDED, limit, imported=False) or turns.in_state(store, turns.ENDED, limit)


def settle(store: Store, stored: StoredTurn, judge: Judge) -> None:
    """Judge one turn, outside the write lock, and keep what it holds."""
    with store.transaction():  # Some steps are known only from the transcript.
        if turns.get(store, stored.key) == stored:
            stored = whereabouts.follow(store, chats.get(store, stored.chat), stored, turns.steps(store, stored))
    chat = chats.get(store, stored.chat)
    turn = Turn(_without_requests(stored.prompt), turns.steps(store, stored), stored.reply)
    judged = _is_to_be_judged(store, stored)
    outcomes = judge.outcomes(turn) if judged else []
    leftovers = verifying.leftovers(turn) if judged and not stored.imported else {}
    with store.transaction(), store.acting_for(stored.account):
        # A privacy command or a late step may have come while the judge worked: the turn then waits again.
        if turns.get(store, stored.key) != stored or turns.steps(store, stored) != turn.steps:
            return
        if judged:
            rechecking.recheck(store, stored, turn)
        _keep_once(store, chat, stored, outcomes)
        in_history = stored.may_keep and store.settings.history
        if in_history and not stored.in_history:
            _add_history(store, chat, stored)
        turn_life.finish(store, stored, judged, in_history, leftovers)


def stated_in(prompt: str, judge: Judge) -> list[Outcome]:
    """The rules in a prompt alone."""
    return judge.outcomes(Turn(_without_requests(prompt), (), ""))


def keep_stated(store: Store, chat: Chat, rules_in: Callable[[str], list[Outcome]]) -> None:
    """Keep the rules in the prompt of a turn that has just ended, without waiting for its transcript."""
    stored = turns.latest(store, chat.key)
    if stored and stored.prompt and _is_to_be_judged(store, stored) and (outcomes := rules_in(stored.prompt)):
        with store.transaction(), store.acting_for(stored.account):
            # A privacy command may have come while the judge worked, or the turn may have been settled.
            if (now := turns.get(store, stored.key)) and now.prompt == stored.prompt:
                _keep_once(store, chat, now, outcomes)


def discard(store: Store, stored: StoredTurn) -> None:
    """Drop a turn that cannot be judged, so that it does not hold up the rest."""
    with store.transaction():
        turn_life.drop(store, stored)


def _is_to_be_judged(store: Store, stored: StoredTurn) -> bool:
    attended = store.settings.capture_headless or not stored.headless
    return bool(stored.may_keep and store.settings.capture and attended and not stored.judged)


def _keep_once(store: Store, chat: Chat, stored: StoredTurn, outcomes: list[Outcome]) -> None:
    """Keep a turn's outcomes, except those that were kept at its end. The user may have withdrawn them since."""
    kept = {memory.text for memory in memories.of_turn(store, stored.key, CAPTURED)} if outcomes else set()
    for outcome in outcomes:
        if quotes.tidy(outcome.text) not in kept:
            _keep(store, chat, stored, outcome)


def _without_requests(prompt: str) -> str:
    """A prompt without its dictations, which are saved already, and without its requests to passalong."""
    prompt = without_request(prompt)
    for dictation in dictated(prompt):
        start = prompt.find(dictation.text)
        if start >= 0:
            lead_in = max(prompt.rfind(end, 0, start) for end in (". ", "\n\n", "。", "! ", "? "))
            prompt = prompt[: lead_in + 1] + prompt[start + len(dictation.text) :]
    if hear(prompt):
        prompt = _SENTENCE.sub(lambda s: "" if any(c.alone for c in hear(s[0])) else s[0], prompt)
    return prompt.strip()


def _keep(store: Store, chat: Chat, stored: StoredTurn, outcome: Outcome) -> None:
    outcome = replace(outcome, text=quotes.tidy(outcome.text))
    project = scope.home_of(
        Project(stored.project, stored.folder, branch=stored.branch, commit=stored.commit, folder=stored.subfolder)
    )
    caller = Caller(Origin(chat.agent, chat.id, stored.id), project, chat)
    lesson = outcome.category != "preference" and not stored.imported
    if note := rechecking.absorbs(store, stored, outcome):
        if lesson and note.kind == PERSONAL and note.project == project.id and scope.is_for_team(store, note):
            memory_writes.change(store, note.id, kind=SHARED, author=author(store), unannounced=True)
        return
    named = named_files.as_they_are(stored.folder, outcome.text, compare=not stored.imported)
    try:
        memory = keeping.draft(
            store,
            caller,
            outcome.text,
            stored.at,
            project=EVERYWHERE if outcome.everywhere else project.id,
            via=CAPTURED,
            evidence=outcome.evidence,
            category=outcome.category,
            files=() if outcome.everywhere else named,
        )
        memory = scope.placed(store, memory, project.id)
        if lesson and not outcome.everywhere and scope.is_for_team(store, memory):
            memory = replace(memory, kind=SHARED)
        hidden = stored.consent == turns.HIDDEN
        keeping.keep(store, memory, turn=stored.key, hidden=hidden, announce=not stored.imported)
    except (BadInput, Declined):
        pass  # Nothing was left of it after filtering, or the user had it forgotten.


def _add_history(store: Store, chat: Chat, stored: StoredTurn) -> None:
    forgotten = Forgotten.read(store)
    projects.ensure(store, stored.project)
    excerpts = [
        Excerpt(new_id(), text, stored.project, stored.at, chat.agent, chat.id, stored.id, role)
        for role, text in (("user", stored.prompt), ("agent", stored.reply))
        if text.strip()
        and not forgotten.quoted_in(text, stored.project, chat.agent, chat.id, stored.at, role == "user")
    ]
    history.add(store, excerpts, turn_key=stored.key, hidden=stored.consent == turns.HIDDEN)
