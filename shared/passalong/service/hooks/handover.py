"""What the hook hands a chat's model at its start and at a prompt."""

from __future__ import annotations

import time

from passalong.clients.base import Client
from passalong.core.events import COMPACT
from passalong.memory.chats import reminders
from passalong.memory.chats.caller import PRELOADED, Caller, Store
from passalong.memory.chats.entries import Entry
from passalong.memory.recall import context
from passalong.memory.saving import notices
from passalong.service.background import client as worker
from passalong.service.hooks.answer import Answer
from passalong.text.machine_text import typed
from passalong.text.private_tags import without_private

# How long a chat's start waits for the turn that has just ended elsewhere, and a prompt for the model.
_START_SECONDS, _RANK_SECONDS = 3, 0.25
# How long a prompt waits for the team server, and how long when the worker has to start first.
_EXCHANGE_SECONDS, _COLD_EXCHANGE_SECONDS = 0.8, 2


class Handing:
    def __init__(self, store: Store, client: Client, caller: Caller, answer: Answer) -> None:
        self._store, self._client, self._caller, self._answer = store, client, caller, answer

    def at_start(self, reason: str) -> None:
        """Memories wait for the first prompt, which may forbid them. A subagent or a compacted chat has none coming."""
        client, origin = self._client, self._caller.origin
        if origin.subagent or (reason == COMPACT and client.preloads_at_start):
            self._preload()
        elif client.start_may_be_lost and (origin.headless or reason == COMPACT):
            self._preload(context.ON_THE_CHANCE)
        else:
            worker.wake(self._store.home)
            if client.shows_notices and self._caller.may_recall and reason != COMPACT:
                self._answer.notices += notices.ready(self._store, self._caller)

    def at_prompt(self, entry: Entry, prompt: str, before: Caller) -> None:
        """The memories that bear on a prompt. `before` is the caller as it stood before the prompt."""
        from passalong.memory.recall.relevance import bearing_on
        from passalong.service.background.ranking import ranker

        store, caller = self._store, self._caller
        self._announce(this_chat=True)
        if not caller.may_recall:
            if before.may_recall and context.was_handed_any(store, caller):
                self._answer.context.append(context.DISREGARD)
            return
        if not before.may_recall or not caller.chat or caller.chat.preloaded != PRELOADED:
            self._preload()
        elif store.account:
            self._exchange(_EXCHANGE_SECONDS if worker.running(store.home) else _COLD_EXCHANGE_SECONDS, tell_user=True)
            if store.shared_readable and not caller.chat.has_team and not caller.origin.subagent:
                self._hand(context.start_block(store, caller, self._room(), with_rule=False), context.AT_START)
        bearing = bearing_on(store, caller, entry.text or without_private(typed(prompt)), ranker(_RANK_SECONDS))
        self._hand(
            context.handover(store, caller.project, bearing, store.settings.budget, self._room()), context.AT_PROMPT
        )

    def _preload(self, how: str = context.AT_START) -> None:
        store, caller = self._store, self._caller
        if not caller.may_recall:
            return
        worker.wake(store.home)
        deadline, seen = time.monotonic() + _START_SECONDS, not caller.origin.subagent and how == context.AT_START
        self._exchange(_START_SECONDS, tell_user=seen)
        self._remark(worker.await_judging(store, deadline - time.monotonic()))
        if seen:
            self._announce(this_chat=False)
        block = context.start_block(store, caller, self._room(), with_rule=self._client.rule_in_context)
        self._hand(block, context.TO_SUBAGENT if caller.origin.subagent else how)

    def _exchange(self, seconds: float, tell_user: bool) -> None:
        remarks = worker.exchange(self._store, seconds)
        self._remark(remarks)
        if remarks and tell_user:
            self._answer.notices += notices.team_failure(self._store, self._caller, *remarks)

    def _remark(self, remarks: tuple[str, ...]) -> None:
        self._answer.context += [f"passalong: {remark}" for remark in remarks]

    def _announce(self, this_chat: bool) -> None:
        # Where the model passes notices on, one would hand it the memory.
        if self._caller.may_recall or self._client.shows_notices:
            self._answer.notices += notices.captured(self._store, self._caller, this_chat)

    def _hand(self, handover: context.Handover, how: str) -> None:
        self._answer.context.append(handover.text)
        context.note_handed(self._store, self._caller, handover.memories, how)

    def _room(self) -> int:
        return self._client.context_limit - self._answer.size() - reminders.ROOM
