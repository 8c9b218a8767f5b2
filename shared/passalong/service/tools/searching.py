"""A search that someone asked for and waits for: a model through `recall`, or the user."""

from dataclasses import replace

from passalong.memory import projects
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recall import items, queries
from passalong.memory.recall.queries import Found
from passalong.memory.recall.search import Ranking
from passalong.service import background

# Long enough for a cold model.
WAIT_SECONDS = 10


def find(store: Store, caller: Caller, query: str, project: str, limit: int) -> Found:
    """The best matches for a query, or with none the newest memories that apply here."""
    caller.require_recall()
    remarks = background.bring_up_to_date(store, WAIT_SECONDS)
    where = projects.look_up(store, project, caller.project) if project else None
    only = where.id if where else ""
    if query.strip():
        found = queries.search(store, caller, query, limit, background.ranker(waits_for_model=True), only)
    else:
        newest = lookup.newest(store, where.ids if where else caller.scope, limit=limit)
        described = (items.describe(store, m, caller.project) for m in newest if queries.is_open(store, m))
        found = Found(tuple(described), Ranking(()))
    return replace(found, remarks=(*found.remarks, *remarks))


def nothing_found(store: Store) -> str:
    """An empty result, worded so that it is not taken for proof."""
    if store.account and not store.shared_readable:
        return "Nothing on this machine matched, and the team's memory could not be searched."
    history = "" if store.settings.history else " Past chats were not searched, because history is off."
    return f"No saved memory matched. That does not show that it was never decided: try other words, or ask.{history}"


def timing(found: Found) -> list[str]:
    """How the search was made, if there was one."""
    ranking = found.ranking
    line = (
        f"Neural search: {ranking.neural}. Wait {ranking.wait_ms:.0f} ms, "
        f"encoding {ranking.encode_ms:.0f} ms, ranking {ranking.rank_ms:.0f} ms."
    )
    return [] if ranking == Ranking(()) else [line]
