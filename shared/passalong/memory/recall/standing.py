"""The order in which memories are offered to a chat at its start."""

from collections.abc import Sequence
from datetime import UTC, datetime

from passalong.core.memory import DICTATED, FIX, NOTED, Memory
from passalong.memory.chats.caller import Caller
from passalong.memory.recall import places
from passalong.store import memories
from passalong.store.database import Store

_PINNED, _RULE, _REMEDY, _OLD_GUESS, _UNBACKED = range(5)
# A statement of this age counts half as much as one of today.
_HALF_WEIGHT_DAYS = 180
# A rule on how to work bears on most tasks, a decision on some, and a trap on few.
_WEIGHTS = {"preference": 2, "convention": 2, "gotcha": 0.5}


def in_order(store: Store, caller: Caller, limit: int) -> list[Memory]:
    """Pins, then rules, then fixes, then the agents' own notes. Within each, what was said often and lately leads.

    Those for the caller's very place come straight after the pins, and those for another place are left out.
    """
    limit += len(memories.bound_in(store, caller.scope))
    said_again = {memory.id: (memory, times) for memory, times in memories.repeated(store, caller.scope, limit)}
    offered = {memory.id: (memory, list[str]()) for memory in memories.standing(store, caller.scope, limit)}
    now = datetime.now(UTC)
    ranked = sorted((offered | said_again).values(), key=lambda pair: (_tier(pair[0]), -_weight(pair[0], pair[1], now)))
    return places.holding((memory for memory, _ in ranked), caller)


def _tier(memory: Memory) -> int:
    if memory.pinned:
        return _PINNED
    if memory.is_old_guess:
        return _OLD_GUESS
    if memory.evidence == NOTED:
        return _UNBACKED
    return _REMEDY if memory.via != DICTATED and memory.category in (FIX, "recipe") else _RULE


def _weight(memory: Memory, repeats: Sequence[str], now: datetime) -> float:
    days = ((now - datetime.fromisoformat(at)).total_seconds() / 86_400 for at in (memory.created, *repeats))
    kind = _WEIGHTS["convention"] if memory.via == DICTATED else _WEIGHTS.get(memory.category, 1)
    return kind * sum(1 / (1 + max(age, 0) / _HALF_WEIGHT_DAYS) for age in days)
