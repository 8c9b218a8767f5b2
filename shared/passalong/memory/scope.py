"""Whether a captured statement holds in its project or everywhere, given what it repeats or takes back."""

import re

from passalong.core.memory import EVERYWHERE, STATED, Memory
from passalong.filters.relation import REPEAT, REVERSAL
from passalong.memory import links
from passalong.store import chats
from passalong.store.database import Store

_ONLY_HERE = re.compile(r"(?i)\b(?:here|this \w+|здесь|тут|(?:в|для) это\w+)\b|这里|这个|本项目")
_EVERY_PROJECT = re.compile(r"(?i)\b(?:everywhere|(?:all|every|any) (?:\w+ )?(?:project|repo)|везде|во всех)|所有项目")


def placed(store: Store, memory: Memory, own: str) -> Memory:
    """Put a repeat or a reversal beside the earlier statement: the judge sees each alone, and may place them apart."""
    is_general = memory.project == EVERYWHERE
    names_its_scope = (_EVERY_PROJECT if is_general else _ONLY_HERE).search(memory.text)
    if memory.evidence != STATED or names_its_scope or _ties(store, memory):
        return memory
    moved = memory.replace(project=own if is_general else EVERYWHERE, files=())
    for kind, earlier in _ties(store, moved):
        # A decision that goes against a taste voiced in another project is an exception to it, not a reversal.
        if kind == REPEAT or is_general or memory.category == "preference" or _said_in(store, earlier) == own:
            return moved
    return memory


def _ties(store: Store, memory: Memory) -> list[tuple[str, Memory]]:
    return [(kind, other) for kind, other in links.related(store, memory) if kind in (REPEAT, REVERSAL)]


def _said_in(store: Store, memory: Memory) -> str:
    chat = chats.find(store, memory.agent, memory.chat)
    return chat.project if chat else ""
