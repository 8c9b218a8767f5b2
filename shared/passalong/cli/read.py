"""`passalong recall`, `list` and `show`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Annotated

import typer

from passalong.cli import filters
from passalong.cli.output import AsJson, fields, print_json, say, table, warn
from passalong.cli.session import Id, session
from passalong.core import local_time
from passalong.core.errors import BadInput
from passalong.core.frame import SHORT_ID
from passalong.core.memory import PERSONAL, Excerpt, Memory
from passalong.core.project import short_name
from passalong.memory.browse import lookup, paging
from passalong.memory.recall import context, excerpts, items
from passalong.memory.recall.items import Item
from passalong.service import background
from passalong.service.tools import searching

_LISTED = 50


def recall(
    query: Annotated[list[str] | None, typer.Argument(help="What you want to know. Omit it for the newest.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="The most results of each sort.")] = 10,
    project: Annotated[str, typer.Option(help="Search only this project.")] = "",
    json: AsJson = False,
) -> None:
    """Search the memories of all your projects, this one first, together with past chats.

    Example: passalong recall how are releases signed
    """
    text = " ".join(query or ())
    with session(up_to_date=False) as (store, caller):
        found = searching.find(store, caller, text, project, limit)
        context.note_handed(store, caller, [item.memory.id for item in found.items], context.BY_TOOL)
        nothing = searching.nothing_found(store)
    warn(*found.remarks)
    if json:
        search = {name: value for name, value in asdict(found.ranking).items() if name != "hits"}
        listing = _listing(found.results)
        return print_json({**listing, "search": search, "warnings": list(found.remarks)})
    for place, (is_memory, run) in enumerate(groupby(found.results, lambda result: isinstance(result, Item))):
        results = list(run)
        if place:
            say("")
        if is_memory:
            memory_table([result for result in results if isinstance(result, Item)])
        else:
            say("\n\n".join(_past_chat(result, text) for result in results if isinstance(result, Excerpt)))
    return say(*(() if found.results else (nothing,)), *searching.timing(found))


def list_memories(
    every: filters.Every = False,
    replaced: Annotated[bool, typer.Option("--replaced", help="What later statements replaced.")] = False,
    withdrawn: Annotated[bool, typer.Option("--withdrawn", help="What you withdrew in a chat.")] = False,
    since: filters.Since = None,
    project: filters.InProject = None,
    agent: filters.Agent = None,
    evidence: filters.Evidence = None,
    via: filters.Via = None,
    json: AsJson = False,
) -> None:
    """List what is current here and everywhere, newest first. With --json, every row.

    Examples: passalong list --all; passalong list --since yesterday --agent codex
    """
    if replaced and withdrawn:
        raise BadInput("Give either --replaced or --withdrawn.")
    with session(up_to_date=False) as (store, caller):
        caller.require_reading_allowed()
        remarks = background.bring_up_to_date(store, searching.WAIT_SECONDS)
        withheld = store.account and not store.shared_readable
        wanted, named = filters.chosen(store, caller, since, project, agent, evidence, via)
        scope, status = (
            filters.scope(caller, named, every),
            paging.WITHDRAWN if withdrawn else paging.REPLACED * replaced,
        )
        found = paging.matching(store, replace(wanted, status=status), scope, -1 if json else _LISTED + 1)
        described = [items.describe(store, memory, caller.project) for memory in found]
    warn(*remarks)
    if json:
        print_json({**_listing(described), "warnings": list(remarks)})
    elif described:
        memory_table(described[:_LISTED])
        if len(described) > _LISTED:
            say(f"These are the newest {_LISTED}. `passalong recall`, `view` or `list --json` reach the rest.")
    elif (withdrawn or named or wanted != paging.Filter()) and not withheld:
        say("No memory matches." if named or every else "No memory here matches. Add --all to look in every project.")
    elif not withheld:
        say(_nothing_listed(every, replaced))


def show(id: Id, json: AsJson = False) -> None:
    """Show a memory with its source, why it was kept and what proved it.

    Example: passalong show 3fa8
    """
    with session() as (store, caller):
        caller.require_reading_allowed()
        record = lookup.find(store, id)
        if isinstance(record, Excerpt):
            return print_json(_excerpt(record)) if json else fields(asdict(record))
        item = items.describe(store, record, caller.project)
        replaced, turn = lookup.replaced_by(store, record), lookup.source_turn(store, record)
    if json:
        extra = {"replaces": [asdict(old) for old in replaced], "source_turn": list(map(_excerpt, turn))}
        return print_json({**item.as_json(), "why": items.why_kept(record), **extra})
    return fields(
        {
            **{name: getattr(record, name) for name in ("text", "id", "project", "kind", "state", "evidence")},
            "about": record.about and f"{record.about} (the agent's description, not evidence)",
            "why kept": items.why_kept(record),
            "proved by": record.proof,
            "pinned": "yes" * record.pinned,
            "agent": f"{record.agent} {record.agent_version}".strip(),
            **{name: getattr(record, name) for name in ("chat", "turn", "author", "created", "branch", "commit")},
            "folder": record.folder,
            "holds": record.only and f"only {record.only}",
            "fact": (item.backing and f"backed by {len(item.backing)} independent chats") or "",
            "said again": "\n".join(map(_brief, item.sources[1:])),
            "replaces": "\n".join(map(_brief, replaced)),
            "conflicts with": "\n".join(map(_brief, item.conflicts)),
            "warnings": "\n".join(item.warnings),
            **{f"{excerpt.role} said": excerpt.text for excerpt in turn},
        }
    )


def _nothing_listed(every: bool, replaced: bool) -> str:
    nothing = "Nothing has been replaced" if replaced else "Nothing is saved"
    if not every:
        return f"{nothing} here. `passalong list --all{' --replaced' * replaced}` covers every project."
    return f"{nothing}." if replaced else f'{nothing} yet. Say "Remember this: ..." in a chat.'


def _listing(found: Sequence[Item | Excerpt]) -> dict[str, object]:
    return {
        "items": [one.as_json() if isinstance(one, Item) else _excerpt(one) for one in found],
        "facts": [one.fact_as_json() for one in found if isinstance(one, Item) and one.backing],
    }


def _past_chat(excerpt: Excerpt, query: str) -> str:
    start, end = excerpts.best_span(excerpt.text, query)
    about = f"{excerpt.role} in {excerpt.agent}, {local_time.day(excerpt.created)}, {short_name(excerpt.project)}"
    return f"Past chat {excerpt.id[:SHORT_ID]} ({about}):\n{excerpt.text[start:end]}"


def _excerpt(excerpt: Excerpt) -> dict[str, object]:
    return {**asdict(excerpt), "type": "history"}


def _brief(memory: Memory) -> str:
    return f"{memory.id[:SHORT_ID]} {local_time.day(memory.created)} {memory.agent}: {memory.text}"


def memory_table(found: Sequence[Item]) -> None:
    """Print memories with their ids, sources and warnings."""
    table(("ID", "Date", "Agent", "Project", "Memory"), map(_row, found))


def _row(item: Item) -> tuple[str, ...]:
    memory = item.memory
    marks = [
        memory.evidence,
        *([f"only {memory.only}"] if memory.only else []),
        *(["pinned"] if memory.pinned else []),
        *([f"fact from {len(item.backing)} chats"] if item.backing else []),
        *([] if memory.kind == PERSONAL else [f"shared by {memory.author}"]),
        *([] if memory.state == "saved" else [memory.state]),
    ]
    remarks = (*(f"Warning: {warning}" for warning in item.warnings), *item.challenges())
    text = "\n".join((f"{memory.text} ({', '.join(marks)})", *remarks))
    return memory.id[:SHORT_ID], local_time.day(memory.created), memory.agent, short_name(memory.project), text
