"""Planning an import of the memory files that some clients keep by themselves. The files are only read."""

import os
from collections.abc import Iterator

from passalong.clients.kit.notes import Note
from passalong.clients.registry import abouts, client_named, part
from passalong.core import clock
from passalong.core.connections import environments
from passalong.core.events import Origin
from passalong.core.memory import DICTATED_LIMIT, EVERYWHERE, NOTED
from passalong.core.project import Project
from passalong.memory import identity, projects
from passalong.memory.chats import restrictions
from passalong.memory.chats.caller import Caller, is_enabled
from passalong.memory.transfer import importing
from passalong.memory.transfer.formats import markdown
from passalong.memory.transfer.formats.text import Line
from passalong.store.database import Store
from passalong.text.clean import clean


def plan(store: Store, caller: Caller, only: str) -> tuple[list[importing.Plan], list[str]]:
    """A plan for each project that has notes, or for the project `only`, and a remark for each file passed over."""
    found: dict[str, tuple[Project, list[Line]]] = {}
    skipped = []
    for agent, note in _notes(store, caller):
        if not (lines := _lines(agent, note)):
            continue
        project = _project(store, note)
        if only and not (project and project.id == only):
            continue
        if project is None:
            place = f"its folder {note.folder} is not here" if note.folder else "its project is unknown"
            skipped.append(f"Skipped a note in {note.path}: {place}.")
        elif not is_enabled(store, project):
            skipped.append(f"Skipped the notes for {project.id}: passalong is off there.")
        elif any(restrictions.in_force(store.home, store, Origin(agent, chat)).forbid_capture for chat in note.chats):
            skipped.append(f"Skipped a note in {note.path}: it draws on a chat that must not be remembered.")
        else:
            found.setdefault(project.id, (project, []))[1].extend(lines)
    plans = [importing.plan(store, caller, lines, project) for project, lines in found.values()]
    return plans, list(dict.fromkeys(skipped))


def _notes(store: Store, caller: Caller) -> Iterator[tuple[str, Note]]:
    known = [caller.project, *(identity.by_id(store, project) for project in projects.every(store))]
    folders = [project.root for project in known if project.root]
    for name in (about.name for about in abouts() if about.has_notes):
        for own in dict.fromkeys(client_named(name).folder(place) for place in environments(store.home, name)):
            yield from ((name, note) for note in part(name, "notes").notes(own, folders))


def _project(store: Store, note: Note) -> Project | None:
    if note.folder == EVERYWHERE:
        return Project(EVERYWHERE)
    is_here = os.path.isabs(note.folder) and os.path.isdir(note.folder)
    return identity.of_folder(store, note.folder) if is_here else None


def _lines(agent: str, note: Note) -> list[Line]:
    """A note's statements. A model wrote them, so they are `noted` and replace nothing that the user said."""
    lines = list(markdown.read(note.markdown.encode()))
    if lines and note.is_one_statement and len(whole := clean(note.markdown).strip()) <= DICTATED_LIMIT:
        lines = [(1, {"text": whole})]
    source = {"agent": agent, "evidence": NOTED, "created": clock.stamp(note.path.stat().st_mtime)} if lines else {}
    return [(number, given | source) for number, given in lines]
