"""How well a memory's folder and branch fit the place where a chat is working."""

import re
from collections.abc import Iterable
from enum import IntEnum

from passalong.core import merges, packages
from passalong.core.git import Checkout
from passalong.core.memory import Memory
from passalong.memory.chats.caller import Caller


class Fit(IntEnum):
    """A memory does not hold at a place, holds there as it does in others, or is for that very place."""

    ELSEWHERE = 0
    HOLDS = 1
    VERY_PLACE = 2


def fit(memory: Memory, caller: Caller, prompt: str = "") -> Fit:
    """How a memory's place fits the caller's. Whether its project applies at all is for `Caller.scope` to say.

    A chat works in its folder, where it last edited a file, and in any folder that its prompt names. From above a
    package it may go on to work in it, so that package's rules hold.
    """
    here = caller.project
    if not (memory.folder or memory.branch_only) or memory.project not in caller.scope:
        return Fit.HOLDS
    is_on_branch = memory.branch_only and memory.branch == here.branch
    if memory.branch_only and not is_on_branch:
        checkout = Checkout.around(here.root) if here.root else None
        if not checkout or not merges.has_reached(checkout, memory.branch):
            return Fit.ELSEWHERE
    working = (here.folder, caller.chat.worked_in if caller.chat else "")
    is_named = memory.folder in prompt and re.search(rf"(?<![\w-]){re.escape(memory.folder)}(?![\w-])", prompt)
    if memory.folder and (is_named or any(packages.contains(memory.folder, one) for one in working)):
        return Fit.VERY_PLACE
    if memory.folder_only and not packages.contains(here.folder, memory.folder):
        return Fit.ELSEWHERE
    return Fit.VERY_PLACE if is_on_branch else Fit.HOLDS


def holding(found: Iterable[Memory], caller: Caller, prompt: str = "") -> list[Memory]:
    """The memories that hold for the caller: pins, then those for this very place, and otherwise in the given order."""
    fitting = [(memory, how) for memory in found if (how := fit(memory, caller, prompt))]
    return [memory for memory, _ in sorted(fitting, key=lambda pair: (not pair[0].pinned, -pair[1]))]
