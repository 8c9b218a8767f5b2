"""`passalong forget`."""

from dataclasses import replace
from typing import Annotated

import typer

from passalong.cli import filters
from passalong.cli.output import confirm, say
from passalong.cli.read import memory_table
from passalong.cli.session import session
from passalong.core.errors import BadInput, Declined
from passalong.core.frame import SHORT_ID
from passalong.core.memory import SHARED, Excerpt, Memory
from passalong.memory.browse import lookup, paging
from passalong.memory.browse.paging import Filter
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recall import items
from passalong.memory.saving import forgetting
from passalong.service.tools import writing


def forget(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Ids, or their first four or more characters.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Apply the filters to every project.")] = False,
    since: filters.Since = None,
    project: filters.InProject = None,
    agent: filters.Agent = None,
    evidence: filters.Evidence = None,
    via: filters.Via = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Erase several without asking.")] = False,
) -> None:
    """Erase memories or excerpts for good. No import brings them back.

    One id is erased at once. For several ids, or the filters of `list`, it shows what will go and asks once.

    Examples: passalong forget 3fa8; passalong forget --since yesterday --via captured
    """
    options = (since, project, agent, evidence, via)
    if bool(ids) == any(option is not None for option in options) or (ids and every):
        raise BadInput("Give either ids, or filters such as --since and --agent. Nothing was erased.")
    with session() as (store, caller):
        if ids and len(ids) == 1:
            return say(writing.forget_records(store, _named(store, ids)))
        caller.require_reading_allowed()
        wanted, named = filters.chosen(store, caller, *options)
        records = _named(store, ids) if ids else _matching(store, wanted, filters.scope(caller, named, every))
        if not records:
            return say("No memory of yours matches, so nothing was erased.")
        _preview(store, caller, records)
        answer = yes or confirm(f"Erase {'it' if len(records) == 1 else f'these {len(records):,}'} for good?", False)
        if not answer:
            raise Declined("Nothing was erased." + " Add --yes to erase without being asked." * (answer is None))
        return say(writing.forget_records(store, records))


def _named(store: Store, ids: list[str]) -> list[Memory | Excerpt]:
    records = list(dict.fromkeys(lookup.find(store, id, withdrawn_too=True) for id in ids))
    for record in records:
        if isinstance(record, Memory):
            forgetting.require_may_forget(store, record)
    return records


def _matching(store: Store, wanted: Filter, scope: tuple[str, ...]) -> list[Memory | Excerpt]:
    """The user's own matches. Replaced ones count too, or they would become current in place of those erased."""
    found = [
        one for state in ("", paging.REPLACED) for one in paging.matching(store, replace(wanted, status=state), scope)
    ]
    own: list[Memory | Excerpt] = [memory for memory in found if lookup.is_own(store, memory.id)]
    if len(own) < len(found):
        say(f"Teammates' memories that match, and stay: {len(found) - len(own):,}.")
    return own


def _preview(store: Store, caller: Caller, records: list[Memory | Excerpt]) -> None:
    doomed = [items.describe(store, record, caller.project) for record in records if isinstance(record, Memory)]
    if doomed:
        memory_table(doomed)
    say(*(f"Past chat {record.id[:SHORT_ID]}: {record.text}" for record in records if isinstance(record, Excerpt)))
    if repeats := sum(len(item.sources) - 1 for item in doomed):
        say(f"Repeats that go with them: {repeats:,}.")
    if shared := sum(item.memory.kind == SHARED for item in doomed):
        say(f"Shared, and so also withdrawn from your team: {shared:,}.")
    for older in lookup.revived_by_forgetting(store, records):
        say(f"Becomes current again: {older.id[:SHORT_ID]} {older.text}")
