"""Which project a captured statement applies to, and who may read it."""

import re
from dataclasses import replace

from passalong.core.memory import EVERYWHERE, STATED, UNFILED, VERIFIED, Memory
from passalong.core.project import Project
from passalong.memory.saving import links
from passalong.store import chats
from passalong.store.database import Store
from passalong.text import place_words
from passalong.text.relations import REPEAT, REVERSAL

_ONLY_HERE = re.compile(r"(?i)\b(?:here|this \w+|здесь|тут|(?:в|для) это\w+)\b|这里|这个|本项目")
_ONE_BRANCH = re.compile(
    r"(?i)\b(?:current|my|our|spike|feature) (?:\w+ )?(?:branch|spike|worktree|pr)\b"
    r"|\b(?:on|in|for) (?:the )?branch \S"
)
_THIS_PROJECT = re.compile(r"(?i)\bthis (?:repo|repository|project|codebase)\b|эт\w+ (?:проект|репо)|(?:这个|本)项目")
_BEYOND_IT = re.compile(r"(?i)\b(?:not (?:just|only)|beyond|others|other (?:project|repo)|global|не только)|不[只仅]")
_EVERY_PROJECT = re.compile(r"(?i)\b(?:everywhere|(?:all|every|any) (?:\w+ )?(?:project|repo)|везде|во всех)|所有项目")


def home_of(project: Project) -> Project:
    """Where a client names no folder, what it saves must not spread to every project."""
    return Project(UNFILED) if project.id == EVERYWHERE else project


def place_asked_for(asked: Project, text: str, prompt: str, here: Project) -> Project:
    """The project that a model names, unless that is `everywhere` and the words themselves say "this repo"."""
    said = f"{text} {prompt}"
    is_local = _THIS_PROJECT.search(text) and not (_BEYOND_IT.search(said) or _EVERY_PROJECT.search(said))
    return home_of(here) if asked.id == EVERYWHERE and is_local else asked


def place_of_replacement(old: Memory, text: str, here: Project) -> Project:
    """A replacement holds wherever the old memory did, unless it says that it is an exception."""
    return Project(EVERYWHERE) if old.project == EVERYWHERE and not _ONLY_HERE.search(text) else here


def is_for_team(store: Store, memory: Memory) -> bool:
    """Whether the `share` setting covers a memory: a verified lesson about its project, and not about one branch."""
    lesson = memory.evidence in VERIFIED and memory.project != EVERYWHERE
    for_branch = memory.branch_only or _ONE_BRANCH.search(memory.text) or place_words.means_branch(memory.text, "")
    return bool(store.settings.share and store.account and lesson and not for_branch)


def placed(store: Store, memory: Memory, own: str) -> Memory:
    """Put a repeat or a reversal beside the earlier statement: the judge sees each alone, and may place them apart."""
    is_general = memory.project == EVERYWHERE
    names_its_scope = (_EVERY_PROJECT if is_general else _ONLY_HERE).search(memory.text)
    if memory.evidence != STATED or names_its_scope or memory.only or _ties(store, memory):
        return memory
    moved = replace(memory, project=own if is_general else EVERYWHERE, files=(), folder="")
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
