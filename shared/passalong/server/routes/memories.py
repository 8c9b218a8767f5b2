"""Plain REST on one's own and the team's memories, for scripts and other tools."""

import hashlib
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from passalong.core import clock, wire
from passalong.core.addresses import normalised_remote
from passalong.core.memory import EVERYWHERE, new_id
from passalong.server import changes, projects, reading, search
from passalong.server.delivery import admit
from passalong.server.routes.access import Db, MayWrite, SignedIn
from passalong.server.writer import Writer, apply_to_known
from passalong.text.clean import clean

router = APIRouter(prefix="/v1/memories", tags=["memories"])


def _project(name: str) -> str:
    """A project's id, given that or its remote's URL."""
    if name.lower() == EVERYWHERE:
        return EVERYWHERE
    return normalised_remote(name) if "://" in name or name.startswith("git@") else name


async def _filters(project: wire.Line = "", kind: wire.Kind | None = None, query: wire.Label = "") -> reading.Filters:
    return reading.Filters(_project(project), kind, query)


Filters = Annotated[reading.Filters, Depends(_filters)]


@router.get("")
def list_memories(
    db: Db,
    caller: SignedIn,
    filters: Filters,
    cursor: wire.Label = "",
    limit: Annotated[int, Query(ge=1, le=wire.PAGE_LIMIT)] = 50,
) -> wire.MemoryPage:
    """Personal and shared memories, newest first."""
    with db.transaction() as tx:
        return reading.page(tx, caller, filters, cursor, limit)


@router.get("/context")
def context(
    db: Db, caller: SignedIn, filters: Filters, budget: Annotated[int, Query(ge=200, le=20_000)] = 4_000
) -> wire.Context:
    """The current memories that fit a budget of characters, ready for a model's context."""
    with db.transaction() as tx:
        return reading.context(tx, caller, filters, budget)


@router.get("/search")
def search_memories(
    db: Db,
    caller: SignedIn,
    query: wire.Label = "",
    project: wire.Line = "",
    limit: Annotated[int, Query(ge=1, le=wire.MOST_MATCHES)] = 10,
) -> wire.Matches:
    """The current memories that best match some words, or with no words the newest."""
    with db.transaction() as tx:
        only = projects.matching(tx, caller, _project(project)) if project else None
        return reading.framed(search.best(tx, caller, query, limit, only))


@router.post("", status_code=201)
def create_memory(db: Db, caller: MayWrite, body: wire.NewMemory) -> wire.WireMemory:
    """Save one memory. It is personal unless `kind` says otherwise."""
    id = body.id or new_id()
    project = _project(body.project)
    # The same body makes the same key, which tells a retry from a second use of the id. The key is stored,
    # so it is made from the filtered text.
    key = hashlib.sha256(repr((clean(body.text), body.kind, clean(project))).encode()).hexdigest()
    with db.transaction() as tx:
        where = projects.to_file_under(tx, caller, project)
        memory = body.model_dump() | {"id": id, "project": where, "created": clock.now()}
        put = admit({"op": "put_memory", "key": key, "memory": memory})
        writer = Writer(tx, caller, [put])
        writer.require_unused(id, key)
        writer.apply(put)
        writer.save()
        return writer.memory(id)


@router.post("/{id}/promote")
def promote_memory(db: Db, caller: MayWrite, id: wire.Id) -> wire.WireMemory:
    """Share one of one's own memories with the team. This cannot be undone, except by forgetting it."""
    with db.transaction() as tx:
        return apply_to_known(tx, caller, wire.Promote(id=id))


@router.delete("/{id}", status_code=204)
def forget_memory(db: Db, caller: MayWrite, id: wire.Id) -> None:
    """Erase one's own memory or, as an admin, any shared one. One's repeats of it go too."""
    with db.transaction() as tx:
        changes.forget(tx, caller, id)
