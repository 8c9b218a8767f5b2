"""The options by which `list`, `export` and `forget` choose memories."""

from typing import Annotated, Literal

import typer

from passalong.clients.registry import abouts
from passalong.core.errors import BadInput
from passalong.core.memory import Memory
from passalong.memory import projects
from passalong.memory.browse import paging
from passalong.memory.browse import since as periods
from passalong.memory.browse.paging import Filter
from passalong.memory.chats.caller import CLI, Caller, Store

Every = Annotated[bool, typer.Option("--all", help="Every project.")]
Since = Annotated[
    str | None, typer.Option(metavar="WHEN", help='Only from then on: yesterday, 3d, "Dec 5", 2026-12-05.')
]
InProject = Annotated[str | None, typer.Option(metavar="NAME", help="Only this project, or `everywhere`.")]
Agent = Annotated[str | None, typer.Option(metavar="NAME", help="Only what this client saved. `cli` is you, here.")]
Evidence = Annotated[
    Literal["stated", "proven", "noted"] | None, typer.Option(case_sensitive=False, help="Only with this evidence.")
]
Via = Annotated[
    Literal["dictated", "captured", "agent", "imported"] | None,
    typer.Option(case_sensitive=False, help="Only what arrived in this way."),
]


def chosen(
    store: Store,
    caller: Caller,
    since: str | None,
    project: str | None,
    agent: str | None,
    evidence: str | None,
    via: str | None,
) -> tuple[Filter, tuple[str, ...]]:
    """The filter that the options describe, and all the ids of the project that they name.

    An empty value is an error, since it would widen what `forget` erases.
    """
    wanted = Filter(
        since="" if since is None else periods.stamp(since),
        agent="" if agent is None else _agent(store, agent),
        evidence=evidence or "",
        via=via or "",
    )
    return wanted, () if project is None else projects.look_up(store, project, caller.project).ids


def scope(caller: Caller, named: tuple[str, ...], every: bool) -> tuple[str, ...]:
    """The projects to look in: this one and `everywhere`, unless an option says otherwise."""
    return named or (() if every else caller.scope)


def passes(wanted: Filter, memory: Memory) -> bool:
    """Whether a memory matches the options, even if it is a repeat or was replaced."""
    fields = ("agent", "evidence", "via")
    return memory.created >= wanted.since and all(getattr(wanted, n) in ("", getattr(memory, n)) for n in fields)


def _agent(store: Store, typed: str) -> str:
    names = {name: name for name in (CLI, *paging.agents(store), *(about.name for about in abouts()))}
    spellings = {name.lower(): name for name in names} | {about.title.lower(): about.name for about in abouts()}
    if found := names.get(typed) or spellings.get(typed.lower()) or spellings.get(typed.lower().replace("-", " ")):
        return found
    raise BadInput(f"No agent is called {typed[:40]!r}. The agents are {', '.join(names)}.")
