"""Importing a file's lines: everything is checked first, and then saved in one transaction."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from passalong.core import clock
from passalong.core.addresses import normalised_remote
from passalong.core.errors import BadInput, NotFound
from passalong.core.frame import SHORT_ID, quoted
from passalong.core.memory import EVERYWHERE, IMPORTED, PERSONAL, SHARED, Memory, new_id
from passalong.core.project import Project
from passalong.core.statement import digest, text_digest
from passalong.memory import disabled_projects, projects
from passalong.memory.chats.caller import Caller, author
from passalong.memory.recall import named_files
from passalong.memory.saving import keeping, links
from passalong.memory.transfer.formats.text import Line, bad_line
from passalong.store import erasure, memories, memory_writes
from passalong.store.database import Store
from passalong.store.forgotten import Forgotten
from passalong.text.clean import clean, clean_about
from passalong.text.relations import REPEAT

_LINKS = ("repeats", "replaced_by", "conflicts_with")
# Each comparison is a search, so a large import makes only this many.
_MOST_COMPARED = 1_000


@dataclass
class Plan:
    """What would be added, and how many lines are `known` already or were `forgotten`.

    `said` holds the digest of every line, and `exported` the ids of the lines that `export` wrote.
    A line that gives no date is dated `at`.
    """

    where: Project
    at: str
    prepared: list[tuple[Memory, str, list[str]]] = field(default_factory=list)
    said: set[str] = field(default_factory=set)
    exported: set[str] = field(default_factory=set)
    known: int = 0
    forgotten: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def memories(self) -> list[Memory]:
        return [memory for memory, _, _ in self.prepared]


def plan(store: Store, caller: Caller, lines: Iterable[Line], where: Project) -> Plan:
    """Filter and check every line. Nothing is written."""
    disabled_projects.refuse_if_off(store, where.id)
    result, forgotten, user = Plan(where, clock.now()), Forgotten.read(store), author(store)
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
            fields["files"] = named_files.as_they_are("", text)
        defaults = Memory(new_id(), text, project, result.at, caller.origin.agent, via=IMPORTED, author=user)
        memory, words_digest, terms = memory_writes.prepared(replace(defaults, **fields))
        result.said.add(words_digest)
        if _is_our_id(given.get("id", "")):
            result.exported.add(memory.id)
        # A line with an id is a record of its own, even if another says the same.
        identity = memory.id if "id" in given else (words_digest, project, memory.only)
        # Nothing in a file is said anew, and a line that names no project may come from any.
        undated = replace(memory, created="", project=project if given.get("project") else EVERYWHERE)
        if erasure.is_erased(store, memory.id) or forgotten.bars(undated):
            result.forgotten += 1
        elif identity in seen or _is_stored(store, memory, words_digest):
            result.known += 1
        else:
            if memory.kind == SHARED and not (store.account and memory.author == user):
                memory, unshared = replace(memory, kind=PERSONAL), unshared + 1
            seen.update((identity, (words_digest, project, memory.only)))
            result.prepared.append((memory, words_digest, terms))
    if unshared:
        result.remarks.append(f"{unshared:,} shared memories became personal: only their signed-in author shares them.")
    return result


def apply(store: Store, planned: Plan) -> int:
    """Save a plan, and say how many memories it added. What these replace is added to the plan's remarks."""
    with store.transaction():
        projects.visit(store, planned.where)
        batch = [one for one in planned.prepared if not memories.exists(store, one[0].id)]
        by_id = {memory.id: memory for memory, _, _ in batch}
        stored = memories.current_in(store, {memory.project for memory in by_id.values()}, _MOST_COMPARED + 1)
        keeping.add(store, [(_relinked(store, memory, by_id), words, terms) for memory, words, terms in batch])
    # The searches are made without the write lock, which hooks are waiting for.
    for line, kind, other in _changes(store, planned, by_id, stored):
        with store.transaction():
            if memories.get(store, line.id) and memories.get(store, other.id):
                links.link(store, line, [(kind, other)])
                planned.remarks += _replacements(store, line, other)
    return len(batch)


def _changes(
    store: Store, planned: Plan, added: dict[str, Memory], stored: list[Memory]
) -> Iterator[tuple[Memory, str, Memory]]:
    """(added, relation, other) for each reversal or conflict, searched for from the smaller side."""
    lines = [memory for memory in added.values() if not memory.repeats and not memory.replaced_by]
    if len(stored) <= _MOST_COMPARED < len(lines):
        for other in (one for one in stored if one.id not in planned.exported):
            pairs = [(added[found.id], kind) for kind, found in links.related(store, other) if found.id in added]
            yield from ((line, kind, other) for line, kind in pairs if _may_change(planned, line, kind, other))
        return
    if len(lines) > _MOST_COMPARED:
        planned.remarks.append(f"Only the last {_MOST_COMPARED:,} new lines were compared with what was stored.")
    for line in lines[-_MOST_COMPARED:]:
        if stored or _is_dated_by_hand(planned, line):
            pairs = [(other, kind) for kind, other in links.related(store, line)]
            yield from ((line, kind, other) for other, kind in pairs if _may_change(planned, line, kind, other))


def _may_change(planned: Plan, line: Memory, kind: str, other: Memory) -> bool:
    """Whether a line may replace or dispute a memory. One from the same file only if the author dated it earlier."""
    if kind == REPEAT or text_digest(other.text) not in planned.said:
        return kind != REPEAT
    return _is_dated_by_hand(planned, line) and other.created < line.created


def _is_dated_by_hand(planned: Plan, line: Memory) -> bool:
    return line.id not in planned.exported and line.created != planned.at


def _replacements(store: Store, *pair: Memory) -> list[str]:
    """A remark for whichever of two memories the other has replaced."""
    ids = [memory.id for memory in pair]
    return [
        f"Replaced {old.id[:SHORT_ID]}: {quoted(old.text)} (`passalong restore` brings it back.)"
        for old in filter(None, (memories.get(store, one) for one in ids))
        if old.replaced_by in ids
    ]


def _relinked(store: Store, memory: Memory, batch: dict[str, Memory]) -> Memory:
    """Drop a memory's links to missing memories and its circular repeats, which would hide it for good."""
    broken: dict[str, Any] = {}
    for link in _LINKS:
        if target := getattr(memory, link):
            other = batch.get(target) or memories.find(store, target)
            if other is None or target == memory.id or (link == "repeats" and other.repeats):
                broken[link] = ""
    return replace(memory, **broken) if broken else memory


def _is_our_id(given: str) -> bool:
    return len(given) == 16 and not given.strip("0123456789abcdef")


def _is_another_accounts(store: Store, memory: str) -> bool:
    return memories.account_of(store, memory) not in (None, "", store.account, store.team)


def _is_stored(store: Store, memory: Memory, words_digest: str) -> bool:
    twins = memories.own_with_digest(store, words_digest)
    same_place = [twin for twin in twins if twin.project == memory.project and memory.only in ("", twin.only)]
    same_source = [twin for twin in same_place if memory.chat in ("", twin.chat)]
    return bool(same_source) or memories.exists(store, memory.id)


def _project(store: Store, name: str, where: Project) -> str:
    """The id of the project that a line names. A path from another machine is kept as it is written."""
    if not name or os.path.isabs(name) or name[1:3] == ":\\":
        return clean(name) or where.id
    try:
        return projects.look_up(store, name, where).id
    except NotFound:
        return clean(normalised_remote(name))
