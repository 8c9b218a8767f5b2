"""Importing a file's lines: everything is checked first, and then saved in one transaction."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from passalong.core import clock
from passalong.core.errors import BadInput, NotFound
from passalong.core.memory import EVERYWHERE, IMPORTED, PERSONAL, SHARED, Memory, new_id
from passalong.core.project import Project, normalised_remote
from passalong.core.statement import digest
from passalong.filters.clean import clean, clean_about
from passalong.memory import disabled, files, keeping, projects
from passalong.memory.access import Caller, author
from passalong.memory.formats.text import Line, bad_line
from passalong.store import erasure, memories
from passalong.store.database import Store

_LINKS = ("repeats", "replaced_by", "conflicts_with")


@dataclass
class Plan:
    """What would be added, and how many lines are `known` already or were `forgotten`."""

    where: Project
    prepared: list[tuple[Memory, str, list[str]]] = field(default_factory=list)
    known: int = 0
    forgotten: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def memories(self) -> list[Memory]:
        return [memory for memory, _, _ in self.prepared]


def plan(store: Store, caller: Caller, lines: Iterable[Line], where: Project) -> Plan:
    """Filter and check every line. Nothing is written."""
    disabled.refuse_if_off(store, where.id)
    result, forgotten, now, user = Plan(where), erasure.Forgotten(store), clock.now(), author(store)
    seen: set[object] = set()
    project_of = cache(lambda name: _project(store, name, where))
    label = cache(lambda text: clean(text).strip())
    unshared = 0
    for number, given in lines:
        try:
            text = keeping.checked_text(given["text"])
            project = project_of(given.get("project", ""))
        except BadInput as error:
            raise bad_line(number, str(error).replace(" Nothing was saved.", "")) from None
        fields: dict[str, Any] = {n: label(v) if isinstance(v, str) else v for n, v in given.items() if n != "text"}
        fields.update(project=project, about=clean_about(given["about"]) if "about" in given else "")
        if "id" in given and not _is_our_id(given["id"]):
            # Another tool's ids, such as 1 and 2, recur from file to file.
            fields["id"] = digest([given["id"], project, text])[:16]
        if "id" in given and _is_another_accounts(store, fields["id"]):
            fields["id"] = digest([fields["id"], store.account])[:16]
        fields["files"] = tuple((label(path), label(then)) for path, then in given.get("files", ()))
        if "files" not in given and project != EVERYWHERE:
            fields["files"] = files.as_they_are("", text)
        defaults = Memory(new_id(), text, project, now, caller.origin.agent, via=IMPORTED, author=user)
        memory, text_digest, terms = memories.prepared(defaults.replace(**fields))
        # A line with an id is a record of its own, even if another says the same.
        identity = memory.id if "id" in given else (text_digest, project)
        if erasure.is_erased(store, memory.id) or forgotten.within(text):
            result.forgotten += 1
        elif identity in seen or _is_stored(store, memory, text_digest):
            result.known += 1
        else:
            if memory.kind == SHARED and not (store.account and memory.author == user):
                memory, unshared = memory.replace(kind=PERSONAL), unshared + 1
            seen.update((identity, (text_digest, project)))
            result.prepared.append((memory, text_digest, terms))
    if unshared:
        result.remarks.append(f"{unshared:,} shared memories became personal: only their signed-in author shares them.")
    return result


def apply(store: Store, planned: Plan) -> int:
    """Save a plan, and say how many memories it added."""
    with store.transaction():
        projects.visit(store, planned.where)
        batch = [one for one in planned.prepared if not _has_id(store, one[0].id)]
        by_id = {memory.id: memory for memory, _, _ in batch}
        keeping.add(store, [(_relinked(store, memory, by_id), words, terms) for memory, words, terms in batch])
    return len(batch)


def _relinked(store: Store, memory: Memory, batch: dict[str, Memory]) -> Memory:
    """A link to a memory that is not here, or a ring of repeats, would hide this one for good."""
    broken = {}
    for link in _LINKS:
        if target := getattr(memory, link):
            other = batch.get(target) or next(iter(memories.select_any(store, "id = ?", target)), None)
            if other is None or target == memory.id or (link == "repeats" and other.repeats):
                broken[link] = ""
    return memory.replace(**broken) if broken else memory


def _is_our_id(given: str) -> bool:
    return len(given) == 16 and not given.strip("0123456789abcdef")


def _has_id(store: Store, memory: str) -> bool:
    return bool(store.value("SELECT 1 FROM memories WHERE id = ?", memory))


def _is_another_accounts(store: Store, memory: str) -> bool:
    return memories.account_of(store, memory) not in (None, "", store.account, store.team)


def _is_stored(store: Store, memory: Memory, text_digest: str) -> bool:
    twins = memories.select_any(store, "digest = ? AND account IN ('', ?)", text_digest, store.account)
    same_source = [twin for twin in twins if twin.project == memory.project and memory.chat in ("", twin.chat)]
    return bool(same_source) or _has_id(store, memory.id)


def _project(store: Store, name: str, where: Project) -> str:
    """A project of another machine is taken as it is written."""
    if not name or os.path.isabs(name) or name[1:3] == ":\\":
        return clean(name) or where.id
    try:
        return projects.look_up(store, name, where).id
    except NotFound:
        return clean(normalised_remote(name))
