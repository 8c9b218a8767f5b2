"""Deciding which memories a prompt is handed: usually none."""

from passalong.core.memory import Memory
from passalong.memory.chats.caller import Caller
from passalong.memory.recall import places, queries
from passalong.memory.recall.chatter import is_go_ahead
from passalong.memory.recall.context import already_shown
from passalong.memory.recall.search import Query, Ranker
from passalong.store.database import Store

_AT_PROMPT, _OF_NAMED_PROJECTS = 5, 3
# A memory this far behind the best match is left out, so that a clear match comes alone.
_NEAR_THE_BEST = 0.55
_PROMPT_CANDIDATES = 16


def for_prompt(store: Store, caller: Caller, prompt: str, rank: Ranker) -> list[Memory]:
    """The few memories that bear on a prompt: from a project that it names, then from this one."""
    if is_go_ahead(prompt):
        return []
    shown = already_shown(store, caller)
    named = queries.named_by(store, caller, prompt, rank, unasked=True)
    hits = rank(store, Query(prompt, projects=caller.scope, limit=_PROMPT_CANDIDATES, unasked=True)).hits
    strong = queries.current(store, [hit for hit in hits if hit.strong])
    found = [(memory, hit) for memory, hit in strong if memory.project in caller.scope]
    found = [(memory, hit) for memory, hit in found if places.fit(memory, caller, prompt)]
    floor = _NEAR_THE_BEST * min(max((hit.score for _, hit in found), default=0), queries.CERTAIN)
    here = places.holding((memory for memory, hit in found if hit.score >= floor), caller, prompt)
    # The cut comes first: once the best have been shown, the next best are not pushed in their place.
    best = (*named[:_OF_NAMED_PROJECTS], *here[:_AT_PROMPT])
    return [memory for memory in best if memory.id not in shown and not _from_this_turn(memory, caller)]


def _from_this_turn(memory: Memory, caller: Caller) -> bool:
    origin = caller.origin
    return (memory.agent, memory.chat, memory.turn) == (origin.agent, origin.chat, origin.turn)
