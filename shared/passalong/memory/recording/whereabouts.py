"""Following a chat to where its agent works: a package of its project, or a repository below its own folder."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace

from passalong.core import packages
from passalong.core.git import Checkout
from passalong.core.memory import AGENT, DICTATED
from passalong.core.project import Project
from passalong.core.turn import EDIT, SHELL, Step
from passalong.memory import disabled_projects, identity, projects
from passalong.memory.chats import tracking, turn_life
from passalong.memory.saving import forgetting, refiling
from passalong.store import chats, memories, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

_CHANGES_FOLDER = re.compile(r"""\s*(?:cd|git -C) +(?:"([^"]+)"|'([^']+)'|([^\s;&|]+))""")


def follow(store: Store, chat: Chat, turn: StoredTurn, steps: Iterable[Step], start: str = "") -> StoredTurn:
    """Note where a turn's steps were made, and return the turn. `start` is the client's working folder, if known."""
    start = start or os.path.join(turn.folder, turn.subfolder)
    for named in filter(None, map(_folder_of, steps)) if turn.folder else ():
        folder, top = os.path.realpath(os.path.join(start, named)), os.path.realpath(start)
        if not Checkout.around(top) and packages.relative(top, folder) and Checkout.around(folder):
            project = replace(identity.of_folder(store, folder), folder="")
            if project.root != chat.folder:
                chat = chats.change(store, chat, **tracking.moved_to(chat, project))
            if project.root != turn.folder and not _has_worked_in_its_repository(store, turn, start):
                turn = _refile(store, turn, project)
        if (within := packages.relative(chat.folder, folder)) not in ("", chat.worked_in):
            chat = chats.change(store, chat, worked_in=within)
    return turn


def _has_worked_in_its_repository(store: Store, turn: StoredTurn, start: str) -> bool:
    """False while a turn is filed under a folder above repositories, or only where the turn before it ended."""
    named = filter(None, map(_folder_of, turns.steps(store, turn)))
    visited = (Checkout.around(os.path.realpath(os.path.join(start, folder))) for folder in named)
    return any(checkout and checkout.root == turn.folder for checkout in visited)


def _refile(store: Store, turn: StoredTurn, project: Project) -> StoredTurn:
    """Give a turn, with what it has saved so far, to the repository in which its work began."""
    projects.visit(store, project)
    notes = [note for note in memories.of_turn(store, turn.key, AGENT) if note.project == turn.project]
    if disabled_projects.is_off(store, project):
        forgetting.erase(store, notes)
        return turn_life.refuse(store, turn_life.move(store, turn, project))
    for memory in (*notes, *memories.of_turn(store, turn.key, DICTATED)):
        if memory.project == turn.project and not memory.repeats:
            refiling.refile(store, memory, project=project.id, branch=project.branch, commit=project.commit)
    return turn_life.move(store, turn, project)


def _folder_of(step: Step) -> str:
    if step.kind == EDIT and "\0" not in step.subject:
        return os.path.dirname(step.subject)
    found = _CHANGES_FOLDER.match(step.subject) if step.kind == SHELL and "\0" not in step.subject else None
    return os.path.expanduser(found[found.lastindex or 0]) if found else ""
