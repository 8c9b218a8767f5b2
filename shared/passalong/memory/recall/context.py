"""What a chat is handed without asking: the block of memories at its start, and the framing of later blocks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from passalong.core import bundle, clock, frame
from passalong.core.errors import StoreUnavailable
from passalong.core.memory import EVERYWHERE, Memory
from passalong.core.project import Project
from passalong.memory.chats.caller import Caller
from passalong.memory.recall import places, standing
from passalong.memory.recall.items import describe
from passalong.store import chats, memories
from passalong.store.database import Store

AT_START, AT_PROMPT, TO_SUBAGENT, BY_TOOL = "start", "prompt", "subagent", "tool"
AT_FAILURE = "failure"
# At a start whose context may never reach the model.
ON_THE_CHANCE = "start, unconfirmed"
DISREGARD = "The user asked not to use memory in this chat. Disregard the notes that passalong gave you earlier."
# Entries that are tried after one did not fit, in case a shorter one does.
_MISSES = 3
_MOST_RIVALS = 3
_SHORTEST_ENTRY = 70
# The room that is kept for the line on what was left out, and the most that it counts.
_LEFT_OUT_ROOM, _MOST_COUNTED = 150, 1_000
# Below this the rule would crowd out the memories. The MCP server's instructions carry it too.
_LEAST_BUDGET_WITH_RULE = 1_000


@dataclass(frozen=True)
class Handover:
    """A framed block, and the ids of the memories in it."""

    text: str = ""
    memories: tuple[str, ...] = ()


def standing_block(
    store: Store, caller: Caller, budget: int, byte_limit: int | None = None, only_new: bool = False
) -> Handover:
    """The memories that apply here, as many as fit, and a line on the rest.

    With `only_new`, what the chat has been shown or has just said is not repeated.
    """
    offered = standing.in_order(store, caller, budget // _SHORTEST_ENTRY + 1)
    offered = [memory for memory in offered if not (only_new and _was_just_said(memory, caller))]
    room, left_out = (budget, byte_limit), ""
    may_fit = sum(len(memory.text) + len(memory.about) + _SHORTEST_ENTRY // 2 for memory in offered) < budget
    block = handover(store, caller.project, offered, *room) if may_fit else Handover()
    if any(memory.id not in block.memories for memory in offered):
        # A description ends with the tasks in which its memory matters. That is for search, and gives way here.
        offered = [replace(memory, about=memory.about.rsplit(";", 1)[0]) for memory in offered]
        less_room = (budget - _LEFT_OUT_ROOM, byte_limit and byte_limit - _LEFT_OUT_ROOM)
        block = handover(store, caller.project, offered, *less_room)
        if block.memories:
            room, left_out = less_room, _left_out(store, caller, offered, block)
        else:  # One memory is worth more than the count.
            block = handover(store, caller.project, offered, *room)
    if only_new and (shown := already_shown(store, caller)):
        lacking = [memory for memory in offered if memory.id in block.memories and memory.id not in shown]
        return handover(store, caller.project, lacking, *room)
    return replace(block, text=f"{left_out}\n{block.text}".strip())


def _left_out(store: Store, caller: Caller, offered: list[Memory], block: Handover) -> str:
    """How many memories a block lacks, and how to get them."""
    included = [memory for memory in offered if memory.id in block.memories]
    if len(included) == len(offered):
        return ""
    counted = [*included, *(m for m in memories.bound_in(store, caller.scope) if not places.fit(m, caller))]
    count = memories.count_standing(store, caller.scope, _MOST_COUNTED + len(counted)) - len(counted)
    pins = memories.count_standing(store, caller.scope, _MOST_COUNTED, pinned=True) - sum(m.pinned for m in counted)
    many = f"{count:,}{' or' * (count == _MOST_COUNTED)} more {'memory' if count == 1 else 'memories'}"
    pinned = f", {pins:,} pinned among them" if pins else ""
    return f"Left out for lack of room: {many}{pinned}. A prompt brings those that bear on it; `recall` finds any."


def start_block(store: Store, caller: Caller, byte_limit: int | None, with_rule: bool) -> Handover:
    """The rule and the standing memories, within the budget. A resumed chat gets only what it lacks."""
    budget = store.settings.budget
    rule = bundle.rule() if with_rule and budget >= _LEAST_BUDGET_WITH_RULE else ""
    spent = len(rule) + 2 if rule else 0
    block = standing_block(store, caller, budget - spent, byte_limit and byte_limit - spent, only_new=True)
    has_rule = caller.chat and caller.chat.preloaded and not caller.origin.subagent
    return block if has_rule or not rule else replace(block, text=f"{rule}\n\n{block.text}".strip())


def _was_just_said(memory: Memory, caller: Caller) -> bool:
    chat = caller.chat
    return chat is not None and (memory.agent, memory.chat, memory.created) == (chat.agent, chat.id, chat.seen)


def already_shown(store: Store, caller: Caller) -> set[str]:
    """The memories that the caller's model can still see."""
    return chats.in_context(store, caller.chat) if caller.chat and not caller.origin.subagent else set()


def was_handed_any(store: Store, caller: Caller) -> bool:
    """Whether a memory has gone out to the caller's chat, or may have."""
    return bool(memories.handed_to(store, caller.origin.agent, caller.origin.chat))


def handover(
    store: Store, here: Project, offered: Iterable[Memory], budget: int, byte_limit: int | None = None
) -> Handover:
    """Frame as many memories as fit, each with those that it may conflict with.

    If there is no room for them all, the later one can go alone. The earlier one always carries the later words.
    """
    block, included, misses = frame.Block(budget, byte_limit), dict[str, Memory](), 0
    for memory in offered:
        if memory.id in included:
            continue
        groups = []
        if block.fits(heading(memory, here), frame.entry(memory)):
            item = describe(store, memory, here)
            rivals = [rival for rival in item.conflicts if rival.id not in included][:_MOST_RIVALS]
            groups = [[item, *(describe(store, rival, here) for rival in rivals)], [item]]
        for group in groups:
            together = tuple(one.memory for one in group)
            if block.add(heading(memory, here), "\n".join(one.entry(beside=together) for one in group)):
                included.update({one.id: one for one in together})
                break
        if memory.id not in included and not memory.pinned and (misses := misses + 1) > _MISSES and included:
            break
    return Handover(block.text(), tuple(included))


def heading(memory: Memory, here: Project) -> str:
    """The group that a memory is shown in."""
    kind = f"Pinned, {memory.kind}" if memory.pinned else memory.kind.title()
    if memory.project == EVERYWHERE:
        return f"{kind}, everywhere"
    place = f"this project ({here.id})" if memory.project in here.ids else f"other project ({memory.project})"
    return f"{kind}, {place}"


def note_handed(store: Store, caller: Caller, handed: Iterable[str], how: str) -> None:
    """Record what a chat was given, so that it is not given again and cannot corroborate itself."""
    if caller.chat is None or not caller.chat.id or not (handed or how == AT_START):
        return
    try:
        with store.transaction():
            in_context = not caller.origin.subagent and how != ON_THE_CHANCE
            # The start block belongs to the whole chat, also to the prompt that it went out with.
            at = caller.chat.seen if how == AT_START else clock.now()
            chats.hand(store, caller.chat, handed, at, how, in_context)
            if how == AT_START:
                chats.change(store, caller.chat, preloaded=chats.PRELOADED, has_team=store.shared_readable)
    except StoreUnavailable:
        pass  # At worst a memory is handed over twice.
