"""A memory as it is shown: with its other sources, its conflicts and its warnings, worked out at each read."""

import os
from dataclasses import asdict, dataclass

from passalong.core import clock, frame, local_time
from passalong.core.git import Checkout
from passalong.core.memory import AGENT, DICTATED, EVERYWHERE, IMPORTED, PROVEN, SHARED, STATED, VERIFIED, Memory
from passalong.core.project import Project
from passalong.memory.recall import branches, named_files
from passalong.store import memories, projects
from passalong.store.database import Store

_MOST_SOURCES_SHOWN = _MOST_CONFLICTS_SHOWN = 3


@dataclass(frozen=True)
class Item:
    """`sources` is the memory itself and then its repeats. `conflicts` has the latest first."""

    memory: Memory
    sources: tuple[Memory, ...]
    conflicts: tuple[Memory, ...]
    warnings: tuple[str, ...]

    @property
    def backing(self) -> list[Memory]:
        """One verified source for each independent chat, if there are enough of them to make a fact."""
        independent: dict[tuple[str, str], Memory] = {}
        for source in self.sources:
            if source.evidence in VERIFIED and source.chat and not source.echo:
                independent.setdefault((source.agent, source.chat), source)
        return list(independent.values()) if len(independent) > 1 and not self.memory.replaced_by else []

    def challenges(self, beside: tuple[Memory, ...] = ()) -> list[str]:
        """The conflicting statements that must be shown with this memory: later ones, and ones that outrank it."""
        rivals = [rival for rival in self.conflicts if _is_later(rival, self.memory) or _outranks(rival, self.memory)]
        return [
            f"{'Said later' if _is_later(rival, self.memory) else 'Against it'}: "
            f"{frame.quoted(rival.text)} ({frame.source(rival)})"
            for rival in rivals[:_MOST_CONFLICTS_SHOWN]
            if all(rival.id != one.id for one in beside)
        ]

    def entry(self, beside: tuple[Memory, ...] = ()) -> str:
        """What a model is given. It quotes what may overturn the memory, unless that is shown `beside` it."""
        remarks = [f"Proved by: {self.memory.proof}"] if self.memory.proof else []
        if backing := self.backing:
            others = "; ".join(map(frame.source, [s for s in backing if s != self.memory][:_MOST_SOURCES_SHOWN]))
            remarks.append(f"Fact, backed by {len(backing)} independent chats. Also: {others}")
        remarks += [f"Warning: {warning}" for warning in self.warnings]
        remarks += self.challenges(beside)
        return frame.entry(self.memory, tuple(remarks))

    def as_json(self) -> dict[str, object]:
        """What `--json` prints."""
        return {
            **asdict(self.memory),
            "type": "memory",
            "warnings": list(self.warnings),
            "conflicts": [_brief(rival) for rival in self.conflicts],
            "fact": bool(self.backing),
            "sources": [_brief(source) for source in self.sources],
        }

    def fact_as_json(self) -> dict[str, object]:
        """The fact that this memory's sources make, beside their own words."""
        return {
            "text": self.memory.text,
            "memory": self.memory.id,
            "sources": list(map(_brief, self.backing)),
        }


def describe(store: Store, memory: Memory, here: Project) -> Item:
    """Check a memory against its sources, its rivals and the files of its own project."""
    conflicts = memories.linked(store, "conflicts_with", memory.id)
    if memory.conflicts_with and (earlier := memories.get(store, memory.conflicts_with)):
        conflicts.insert(0, earlier)
    conflicts = [other for other in conflicts if not other.replaced_by and not memory.replaced_by]
    conflicts.sort(key=_said_at, reverse=True)
    warnings = [
        f"May conflict with {other.id[: frame.SHORT_ID]} of {local_time.day(other.created)}: ask which holds."
        for other in conflicts[:_MOST_CONFLICTS_SHOWN]
    ]
    if len(conflicts) > _MOST_CONFLICTS_SHOWN:
        warnings.append(f"May conflict with {len(conflicts) - _MOST_CONFLICTS_SHOWN} more.")
    if memory.replaced_by:
        warnings.append(f"Replaced by {memory.replaced_by[: frame.SHORT_ID]}.")
    elif (memory.files or memory.proof) and (root := _root(store, memory, here)):
        warnings += named_files.warnings(root, memory.text, memory.files)
        if memory.branch and (checkout := Checkout.around(root)) and branches.is_unmerged(checkout, memory):
            warnings.append(f"From the branch {memory.branch}, which is not merged here.")
    return Item(memory, (memory, *memories.linked(store, "repeats", memory.id)), tuple(conflicts), tuple(warnings))


def why_kept(memory: Memory) -> str:
    """How a memory came to be here, and what backs it."""
    who = memory.author if memory.kind == SHARED else "You"
    if memory.via == DICTATED and memory.category:
        return f"{who} reworded it. It still belongs to its chat, and goes if that is made private."
    if memory.via in (DICTATED, IMPORTED):
        return f"{who} {memory.via} it. It was redacted but not judged."
    category = memory.category.replace("-", " ") or "outcome"
    how = "An agent saved it" if memory.via == AGENT else f"It was captured as a lasting {category}"
    backing = {
        STATED: "the user said or approved these words in that chat",
        PROVEN: "a command that had failed in that turn passed after the last edit",
    }
    return f"{how}; {backing.get(memory.evidence, 'nothing else backs it')}."


def _said_at(memory: Memory) -> str:
    """When a memory was said, for sorting. A date in the future comes from a wrong clock, and sorts first."""
    return memory.created if memory.created <= clock.now() else ""


def _is_later(rival: Memory, memory: Memory) -> bool:
    return _said_at(rival) >= _said_at(memory)


def _outranks(rival: Memory, memory: Memory) -> bool:
    return (rival.evidence in VERIFIED, rival.kind == SHARED) > (memory.evidence in VERIFIED, memory.kind == SHARED)


def _root(store: Store, memory: Memory, here: Project) -> str:
    if memory.project == EVERYWHERE:
        return ""
    root = here.root if memory.project in here.ids else projects.root_of(store, memory.project)
    return root if root and os.path.isdir(root) else ""


def _brief(source: Memory) -> dict[str, object]:
    return {name: getattr(source, name) for name in ("id", "text", "agent", "chat", "created", "evidence", "echo")}
