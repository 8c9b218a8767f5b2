"""Answering a chat's request to withdraw, restore or list memories. Only one clear match is acted on."""

from dataclasses import replace

from passalong.core import words
from passalong.core.errors import Declined
from passalong.core.frame import SHORT_ID
from passalong.core.memory import Memory
from passalong.core.project import short_name
from passalong.memory.chats import turn_life
from passalong.memory.chats.caller import Caller
from passalong.memory.recall.search import Query, by_words
from passalong.memory.saving import notices, withdrawals
from passalong.store import memories, turns
from passalong.store.database import Store
from passalong.store.turns import LISTED, RESTORED, SAVED, WITHDRAWN, StoredTurn
from passalong.text.memory_requests import FORGET, LIST, RESTORE, UNDO, MemoryRequest, picked

_MOST_CHOICES, _MOST_LISTED, _SHORTEST_ID = 5, 15, 4
_NOTHING = {
    True: "No memory here matches, so none was withdrawn. `passalong list --all` shows every project's. "
    'To erase all that this chat has left, say "Make this chat private".',
    False: "No withdrawn memory here matches, so none was restored.",
}


def answer(store: Store, caller: Caller, request: MemoryRequest, with_words: bool) -> list[str]:
    """Carry out the request of a chat's latest prompt, and return the lines for its user.

    Without `with_words` they quote no memory. There are none if the request turns out to be about something else.
    """
    turn = turns.latest(store, caller.chat.key) if caller.chat else None
    if turn is None:
        return []
    correction = _Correction(store, caller, turn, request, with_words)
    if request.action == LIST:
        return correction.overview()
    try:
        with store.transaction():
            return correction.carry_out()
    except Declined as refusal:
        return [str(refusal)]


class _Correction:
    def __init__(self, store: Store, caller: Caller, turn: StoredTurn, request: MemoryRequest, with_words: bool):
        self._previous = turns.typed_before(store, turn.chat, turn.key)
        if request.action == UNDO:  # After a new memory, "undo that" may as well mean the agent's edits.
            restores = self._previous and self._previous.told_of(WITHDRAWN)
            request = replace(request, action=RESTORE if restores else FORGET, tentative=not restores)
        self._store, self._caller, self._turn, self._request = store, caller, turn, request
        self._with_words, self._forgets = with_words, request.action == FORGET
        self._by_topic = False

    def overview(self) -> list[str]:
        """The memories that apply here, in the order in which a chat is handed them."""
        scope, name = self._caller.scope, short_name(self._caller.project.id)
        shown = memories.standing(self._store, scope, _MOST_LISTED)
        count = memories.count_standing(self._store, scope, _MOST_LISTED + 1)
        if not count:
            return [f"Nothing is remembered for {name} yet."]
        more = ["There are more: see `passalong list`."] if count > len(shown) else []
        with self._store.transaction():
            return [f"Remembered for {name}:", *self._numbered(shown), *more]

    def carry_out(self) -> list[str]:
        """Withdraw or restore what is clearly meant, or else list what may be."""
        # A hook can run twice for one prompt.
        if done := self._told(self._turn, WITHDRAWN if self._forgets else RESTORED, withdrawn=self._forgets):
            return [self._confirmation(memory) for memory in done]
        found, is_clear = self._meant()
        if not found:
            return [] if self._request.reaction or self._request.loose else [_NOTHING[self._forgets]]
        if is_clear and not self._request.tentative:
            return [line for memory in found for line in self._act_on(memory)]
        verb, done_to = ("forget", "withdrawn") if self._forgets else ("restore", "restored")
        more = [f"And {len(found) - _MOST_CHOICES} more."] if len(found) > _MOST_CHOICES else []
        return [
            f'Nothing was {done_to} yet. Say "{verb} 1", or "{verb} memory" and an id, if you mean one of these:',
            *self._numbered(found[:_MOST_CHOICES]),
            *more,
        ]

    def _meant(self) -> tuple[list[Memory], bool]:
        """The memories that the request may mean, and whether it clearly means just these."""
        subject, withdrawn = self._request.subject, not self._forgets
        if not subject:
            return self._last_mentioned()
        if (listed := picked(subject, self._previous.told_of(LISTED) if self._previous else [])) is not None:
            # "All" after an overview would be far more than a correction.
            return self._present(listed, withdrawn), len(listed) <= _MOST_CHOICES
        if len(subject) >= _SHORTEST_ID and (named := self._with_id(subject.lower())):
            return named, len(named) == 1
        return ([], False) if self._request.reaction else self._about(subject)

    def _last_mentioned(self) -> tuple[list[Memory], bool]:
        store, origin = self._store, self._caller.origin
        if not self._forgets:
            if (last := self._told(self._previous, WITHDRAWN, withdrawn=True)) or self._request.reaction:
                return last, True
            every = memories.withdrawn(store, self._caller.scope)
            return every, len(every) == 1
        last = self._told(self._previous, SAVED, withdrawn=False)
        if self._request.reaction:
            last = [memory for memory in last if (memory.agent, memory.chat) == (origin.agent, origin.chat)]
            return last, len(last) == 1
        last = last or notices.unannounced(store, self._caller, this_chat=True)
        if last := last or self._told(self._previous, RESTORED, withdrawn=False):
            return last, len(last) == 1
        # After other turns, "that memory" may as well be one that the agent has just cited.
        earlier = [one for one in memories.of_chat(store, origin.agent, origin.chat) if not one.replaced_by]
        earlier.sort(key=lambda memory: memory.created, reverse=True)
        return self._told(self._previous, LISTED, withdrawn=False) or earlier, False

    def _with_id(self, prefix: str) -> list[Memory]:
        visible = memories.with_id_prefix(self._store, prefix)
        if self._forgets:
            return visible
        return [*memories.withdrawn_with_id_prefix(self._store, prefix), *(one for one in visible if one.replaced_by)]

    def _about(self, topic: str) -> tuple[list[Memory], bool]:
        """The memories that hold all of a topic's words or, failing that, some of them."""
        store, scope, wanted = self._store, self._caller.scope, set(words.key_terms(topic))
        if self._forgets:
            keys = [hit.key for hit in by_words(store, Query(topic, projects=scope)).hits]
            by_key = memories.by_keys(store, keys)
            ids = dict.fromkeys(by_key[key].repeats or by_key[key].id for key in keys if key in by_key)
            near = [memory for one in ids if (memory := memories.get_current(store, one))]
        else:
            near = memories.withdrawn(store, scope)
        near = [memory for memory in near if wanted.intersection(memories.terms_of(memory.text, memory.about))]
        whole = [memory for memory in near if wanted.issubset(memories.terms_of(memory.text, memory.about))]
        self._by_topic = True
        return (whole, False) if self._request.loose else (whole or near, len(whole) == 1)

    def _act_on(self, memory: Memory) -> list[str]:
        store = self._store
        if not self._forgets:
            memory, successor = withdrawals.restore(store, memory)
            turn_life.note_told(store, self._turn, RESTORED, [memory.id])
            replaces = [f"It had been replaced by {successor.id[:SHORT_ID]}."] if successor else []
            return [self._confirmation(memory), *replaces]
        older = memories.linked(store, "replaced_by", memory.id)
        memory = withdrawals.withdraw(store, memory, with_older=self._by_topic)
        turn_life.note_told(store, self._turn, WITHDRAWN, [memory.id])
        revived = filter(None, (memories.get_current(store, old.id) for old in older))
        return [self._confirmation(memory), *(f"Current again: {self._named(old)}" for old in revived)]

    def _confirmation(self, memory: Memory) -> str:
        if not self._forgets:
            return f"Restored {self._named(memory)}"
        short = memory.id[:SHORT_ID]
        return (
            f'Withdrew {self._named(memory)} To undo this, say "Restore that memory" or run '
            f"`passalong restore {short}`. `passalong forget {short}` erases it for good."
        )

    def _numbered(self, listed: list[Memory]) -> list[str]:
        turn_life.note_told(self._store, self._turn, LISTED, [memory.id for memory in listed])
        return [f"  {number}. {self._named(memory)}" for number, memory in enumerate(listed, 1)]

    def _named(self, memory: Memory) -> str:
        return memory.id[:SHORT_ID] + (f': "{notices.preview(memory.text)}"' if self._with_words else ".")

    def _told(self, turn: StoredTurn | None, how: str, withdrawn: bool) -> list[Memory]:
        return self._present(turn.told_of(how) if turn else [], withdrawn)

    def _present(self, ids: list[str], withdrawn: bool) -> list[Memory]:
        """Those of these memories that are withdrawn now, or else those that are visible."""
        find = memories.withdrawn_with_id_prefix if withdrawn else memories.with_id_prefix
        return [memory for one in ids for memory in find(self._store, one)]
