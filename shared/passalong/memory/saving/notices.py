"""The short lines that tell the user what was saved."""

from collections.abc import Iterable
from contextlib import suppress

from passalong.core.errors import PassalongError, StoreBusy
from passalong.core.frame import SHORT_ID
from passalong.core.memory import CAPTURED, EVERYWHERE, NOTED, SHARED, Memory
from passalong.core.project import short_name
from passalong.memory.browse import lookup
from passalong.memory.chats import turn_life
from passalong.memory.chats.caller import Caller
from passalong.memory.recall import places
from passalong.store import chats, memories, memory_writes, turns
from passalong.store.database import Store

_PREVIEW, _MOST, _MOST_COUNTED = 100, 3, 500


def preview(text: str) -> str:
    """The start of a text, on one line."""
    text = " ".join(text.split())
    return text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}..."


def saved(memory: Memory) -> str:
    """What was saved, where, and under which id."""
    where = EVERYWHERE if memory.project == EVERYWHERE else f"for {short_name(memory.project)}"
    where += f", only {memory.only}" if memory.only else ""
    readers = ", so your team can read it" if memory.kind == SHARED else ""
    unverified = ", as the agent's own note" if memory.evidence == NOTED else ""
    facts = f"{memory.kind}, {memory.state}, id {memory.id[:SHORT_ID]}"
    return f'Remembered {where} ({facts}){unverified}{readers}: "{preview(memory.text)}"'


def ready(store: Store, caller: Caller) -> list[str]:
    """The line that a chat starts with, if this machine has anything to hand it."""
    with store.acting_for(store.account, shared_readable=True):
        elsewhere = sum(not places.fit(memory, caller) for memory in memories.bound_in(store, caller.scope))
        count = memories.count_standing(store, caller.scope, _MOST_COUNTED + 1 + elsewhere) - elsewhere
    if count > _MOST_COUNTED:
        return [f"More than {_MOST_COUNTED:,} memories are ready for this chat."]
    return [f"{count:,} {'memory is' if count == 1 else 'memories are'} ready for this chat."] if count else []


def team_failure(store: Store, caller: Caller, remark: str) -> list[str]:
    """The remark that team memory is unavailable, unless this chat's user has had it."""
    if caller.chat is None or caller.chat.team_warning == remark:
        return []
    with suppress(StoreBusy):  # They are then told twice.
        chats.change(store, caller.chat, team_warning=remark)
    return [remark]


def unannounced(store: Store, caller: Caller, this_chat: bool) -> list[Memory]:
    """What was captured in this chat, or else in this project, and that the user has not been told of."""
    chat = (caller.origin.agent, caller.origin.chat)
    return [
        memory
        for memory in memories.unannounced(store)
        if ((memory.agent, memory.chat) == chat if this_chat else memory.project in caller.scope)
    ]


def note_announced(store: Store, caller: Caller, announced: list[Memory]) -> None:
    """Record that the user was told of these. If the store is locked, they are told again."""
    if not announced:
        return
    with suppress(StoreBusy), store.transaction():
        for memory in announced:
            memory_writes.change(store, memory.id, unannounced=False)
        if turn := turns.latest(store, caller.chat.key) if caller.chat else None:
            turn_life.note_told(store, turn, turns.SAVED, [memory.id for memory in announced])


def for_model(store: Store, caller: Caller, announcing: Iterable[str]) -> str:
    """The ids that the user has been shown since the last prompt, and that the model has not seen."""
    turn = turns.latest(store, caller.chat.key) if caller.chat else None
    if turn is None:
        return ""
    previous = turns.typed_before(store, turn.chat, turn.key)
    earlier = (memories.get(store, one) for one in (previous.told_of(turns.SAVED) if previous else ()))
    ids = [*(one.id for one in earlier if one and one.via == CAPTURED), *announcing, *turn.told_of(turns.SAVED)]
    shown = ", ".join(f"id {one[:SHORT_ID]}" for one in ids[:_MOST])
    return f"passalong: the user has just been told that their words were saved ({shown})." if ids else ""


def words_to_approve(store: Store, record_id: str) -> str:
    """The start of what the `forget` tool is about to erase, for the user who has to approve it."""
    with suppress(PassalongError), store.acting_for(store.account, shared_readable=True):
        return preview(lookup.find(store, record_id, withdrawn_too=True).text)
    return ""


def captured(store: Store, fresh: list[Memory]) -> list[str]:
    """The lines that tell of new memories."""
    # Each one that the team can read is spelled out.
    shown = [memory for place, memory in enumerate(fresh) if place < _MOST or memory.kind == SHARED]
    more = [f"And {len(fresh) - len(shown)} more: see `passalong list`."] if len(fresh) > len(shown) else []
    return [*(saved_and_replaced(store, memory) for memory in shown), *more]


def saved_and_replaced(store: Store, memory: Memory) -> str:
    """As `saved`, with the memories that it replaces and how to undo that."""
    replaced = [old.id[:SHORT_ID] for old in memories.linked(store, "replaced_by", memory.id)]
    undo = f" It replaces {', '.join(replaced)}; `passalong restore {replaced[0]}` undoes that." if replaced else ""
    return saved(memory) + undo


def restored(memory: Memory, successor: Memory | None) -> str:
    """That a memory is current again, and what became of the one that had replaced it."""
    done = f"Restored {memory.id[:SHORT_ID]}."
    if successor is None:
        return done
    other = f'{successor.id[:SHORT_ID]}, "{" ".join(successor.text.split())}"'
    if successor.replaced_by:
        return f"{done} It replaces {other}"
    if successor.conflicts_with == memory.id or memory.conflicts_with == successor.id:
        return f"{done} It cannot replace the team's memory, so it is shown as conflicting with {other}"
    return f"{done} It now holds together with {other}"
