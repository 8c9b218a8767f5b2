"""What a hook hands a chat's model, and what it tells the user, at the chat's start and at a prompt."""

import time
from functools import partial

from passalong.clients.kit.hooks import Client
from passalong.core import frame
from passalong.core.errors import Declined, StoreBusy
from passalong.core.events import COMPACT
from passalong.core.turn import SHELL, Step
from passalong.memory.chats import reminders
from passalong.memory.chats.caller import PRELOADED, Caller, Store
from passalong.memory.chats.entries import Entry
from passalong.memory.recall import context, relevance
from passalong.memory.resuming import recent
from passalong.memory.saving import corrections, notices
from passalong.service import background
from passalong.service.hooks.answer import Answer
from passalong.text import continuing
from passalong.text.machine_text import typed
from passalong.text.memory_requests import MemoryRequest
from passalong.text.private_tags import without_private

# How long a chat's first prompt waits for the team server and for a turn that has just ended elsewhere.
_START_SECONDS = 3
# How long a later prompt waits for the team server: in the service, and where the client has to be loaded first.
_EXCHANGE_SECONDS, _COLD_EXCHANGE_SECONDS = 0.8, 2
_JUDGE_SECONDS = 1
_ANSWERED = (
    "passalong has answered the user's request about memories, so call neither forget nor set_privacy for it. "
    "Do not rely on a memory that was withdrawn. If the prompt asks for work too, do it."
)
# How long a prompt waits for a brief, and the room that a brief leaves for the rule and the first memories.
_BRIEF_SECONDS, _START_BYTES = 5, 2_000
_BRIEF_INTRODUCTION = "passalong: the user asks to continue this work. Check the files before you rely on its claims."


class Answering:
    """Fills in one hook's answer."""

    def __init__(self, store: Store, client: Client, caller: Caller, answer: Answer) -> None:
        self._store, self._client, self._caller, self._answer = store, client, caller, answer
        self._began = time.monotonic()
        self._handed: set[str] = set()
        self._announced: set[str] = set()

    def at_start(self, reason: str) -> None:
        """Memories wait for the first prompt, which may forbid them. A subagent or a compacted chat has none coming."""
        client, origin = self._client, self._caller.origin
        if origin.subagent or (reason == COMPACT and client.preloads_at_start):
            self._preload()
        elif client.start_may_be_lost and (origin.headless or reason == COMPACT):
            self._preload(context.ON_THE_CHANCE)
        elif client.shows_notices and self._caller.may_recall and reason != COMPACT:
            self._answer.notices += notices.ready(self._store, self._caller)

    def at_prompt(self, entry: Entry, prompt: str, before: Caller) -> None:
        """The memories that bear on a prompt. `before` is the caller as it stood before the prompt."""
        store, caller = self._store, self._caller
        self.announce(this_chat=True)
        if not caller.may_recall:
            if before.may_recall and context.was_handed_any(store, caller):
                self._answer.context.append(context.DISREGARD)
            return
        asked = entry.text or without_private(typed(prompt))
        self._resume(asked, has_brief=frame.OPENING in prompt)
        if not before.may_recall or not caller.chat or caller.chat.preloaded != PRELOADED:
            self._preload()
        elif store.account:
            self._exchange(_EXCHANGE_SECONDS if background.is_warm(store.home) else _COLD_EXCHANGE_SECONDS, True)
            if store.shared_readable and not caller.chat.has_team and not caller.origin.subagent:
                self._hand(context.start_block(store, caller, self._room(), with_rule=False), context.AT_START)
        if self._client.shows_notices:
            self._answer.context.append(notices.for_model(store, caller, self._announced))
        relevant = relevance.for_prompt(store, caller, asked, background.ranker(waits_for_model=False))
        fresh = [memory for memory in relevant if memory.id not in self._handed]
        self._hand(
            context.handover(store, caller.project, fresh, store.settings.budget, self._room()), context.AT_PROMPT
        )

    def correct(self, request: MemoryRequest, directly: bool) -> None:
        """Withdraw, restore or list memories. The answer goes to the user `directly`, or with a turn of the model."""
        store, caller = self._store, self._caller
        if caller.origin.started_by:
            return  # An agent wrote this prompt, and an agent needs the user's approval.
        is_plain = not (request.reaction or request.loose)
        if is_plain:
            self._exchange(_START_SECONDS, tell_user=True)
            background.judge_waiting(store, _JUDGE_SECONDS)
        # Where the model passes notices on, their words would hand it the memory.
        with_words = caller.may_recall or directly or self._client.shows_notices
        try:
            lines = corrections.answer(store, caller, request, with_words)
        except StoreBusy:
            lines = ["The store is busy, so nothing was changed. Ask again in a moment."] if is_plain else []
        if lines:
            self._answer.notices += lines
            told = f" It told them: {frame.quoted(' '.join(lines))}" if caller.may_recall else ""
            self._answer.context.append(_ANSWERED + told)
            self._answer.on_delivery.append(partial(background.wake_if_useful, store))

    def at_step(self, step: Step) -> None:
        """The proven fix for the error of a command that failed. Behind a pipe, its status is 0."""
        if step.kind != SHELL or not (step.exit or "|" in step.subject or step.exit is None):
            return
        from passalong.memory.recall import fixes  # Few hooks come this far.

        store, caller = self._store, self._caller
        if memory := fixes.for_failure(store, caller, step):
            block = context.handover(store, caller.project, [memory], store.settings.budget, self._room())
            if block.text:
                self._answer.context.append(f"{fixes.INTRODUCTION}\n{block.text}")
                self._answer.on_delivery.append(partial(fixes.note_handed, store, caller, memory))

    def announce(self, this_chat: bool) -> None:
        """Tell the user of the new memories of this chat, or else of this project."""
        # Where the model passes notices on, one would hand it the memory.
        if self._caller.may_recall or self._client.shows_notices:
            fresh = [
                m for m in notices.unannounced(self._store, self._caller, this_chat) if m.id not in self._announced
            ]
            self._announced.update(memory.id for memory in fresh)
            self._answer.notices += notices.captured(self._store, fresh)
            self._answer.on_delivery.append(partial(notices.note_announced, self._store, self._caller, fresh))

    def _resume(self, asked: str, has_brief: bool) -> None:
        """The brief that a prompt asks for. Otherwise a new chat only learns that there is a recent one."""
        caller, request = self._caller, continuing.request_in(asked)
        is_new = not (caller.chat and caller.chat.preloaded) and not caller.origin.started_by
        if not (request and self._hand_brief(request, has_brief)) and is_new:
            self._answer.context.append(recent.mention(self._store, caller))

    def _hand_brief(self, request: continuing.Request, has_brief: bool) -> bool:
        from passalong.memory.resuming import asking  # Few hooks come this far.

        store, caller, answer = self._store, self._caller, self._answer
        try:
            found = asking.for_request(store, caller, request, _BRIEF_SECONDS, self._room() - _START_BYTES)
        except Declined as late:
            self._remark((str(late),))
            return True
        if found is None:
            return False
        if found.source is None:
            answer.context.append(f"passalong: ask the user which chat to continue.\n{found.text}")
        else:
            answer.on_delivery.append(partial(asking.note_handed, store, caller, found.source))
            if not has_brief:  # The user may have pasted what `passalong resume` printed.
                answer.context.append(f"{_BRIEF_INTRODUCTION}\n{found.text}")
                answer.notices.append(f"Handed over the brief of a {found.title}.")
        return True

    def _preload(self, how: str = context.AT_START) -> None:
        store, caller = self._store, self._caller
        if not caller.may_recall:
            return
        deadline, seen = self._began + _START_SECONDS, not caller.origin.subagent and how == context.AT_START
        self._exchange(max(deadline - time.monotonic(), _EXCHANGE_SECONDS), tell_user=seen)
        self._remark(background.judge_waiting(store, deadline - time.monotonic()))
        if seen:
            self.announce(this_chat=False)
        block = context.start_block(store, caller, self._room(), with_rule=self._client.rule_in_context)
        self._hand(block, context.TO_SUBAGENT if caller.origin.subagent else how)

    def _exchange(self, seconds: float, tell_user: bool) -> None:
        remarks = background.exchange(self._store, seconds)
        self._remark(remarks)
        if remarks and tell_user:
            self._answer.notices += notices.team_failure(self._store, self._caller, *remarks)

    def _remark(self, remarks: tuple[str, ...]) -> None:
        self._answer.context += [f"passalong: {remark}" for remark in remarks]

    def _hand(self, handover: context.Handover, how: str) -> None:
        self._answer.context.append(handover.text)
        self._handed.update(handover.memories)
        self._answer.on_delivery.append(partial(context.note_handed, self._store, self._caller, handover.memories, how))

    def _room(self) -> int:
        return self._client.context_limit - self._answer.size() - reminders.ROOM
