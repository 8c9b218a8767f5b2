"""Recording the folder in which a statement was made, and binding it to a package or a branch if it says so."""

import os
from dataclasses import replace

from passalong.core import merges, packages
from passalong.core.memory import Memory
from passalong.memory.chats.caller import Caller
from passalong.text import place_words


def by_its_words(memory: Memory, caller: Caller, sentence: str = "") -> Memory:
    """A new memory of the caller's project with its place. `sentence` is the user's, if the memory is a part of it."""
    here, text = caller.project, sentence or memory.text
    if memory.project != here.id or not here.root:
        return memory
    on_branch = bool(here.branch) and place_words.means_branch(text, here.branch) and not merges.is_trunk(here)
    bound_to = "" if place_words.means_whole_project(text) else _folder_meant(text, caller, on_branch)
    folder = bound_to or packages.nearest(here.root, here.folder)
    return replace(memory, folder=folder, folder_only=bool(bound_to), branch_only=on_branch)


def in_place_of(old: Memory, new: Memory) -> Memory:
    """A change of mind holds only where the old memory did, unless it names a place of its own."""
    if old.folder_only and not new.folder_only and not place_words.means_whole_project(new.text):
        new = replace(new, folder=old.folder, folder_only=True)
    return replace(new, branch_only=True) if old.branch_only and old.branch == new.branch else new


def share_a_place(earlier: Memory, later: Memory) -> bool:
    """Whether a later statement can repeat, dispute or replace an earlier one. An exception does none of these."""
    if earlier.branch != later.branch if earlier.branch_only else later.branch_only:
        return False
    if earlier.folder == later.folder or not (earlier.folder_only or later.folder_only):
        return True
    return not later.folder_only and place_words.means_whole_project(later.text)


def claim(memory: Memory) -> str:
    """What a memory says of its place, for comparing it with the others of that place."""
    return place_words.without_place(memory.text, memory.folder if memory.folder_only else "")


def _folder_meant(text: str, caller: Caller, on_branch: bool) -> str:
    here = caller.project
    named = place_words.opening_path(text)
    is_folder = named and ".." not in named and os.path.isdir(os.path.join(here.root, named))
    if is_folder and ("/" in named or packages.nearest(here.root, named)):
        return named.removeprefix("./")
    working = here.folder or (caller.chat.worked_in if caller.chat else "")
    if place_words.means_folder(text):
        return working
    if place_words.means_package(text):
        return packages.nearest(here.root, working)
    # At the top, "here" is the whole project, whichever files the agent has edited.
    return packages.nearest(here.root, here.folder) if place_words.means_here(text) and not on_branch else ""
