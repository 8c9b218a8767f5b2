"""The list of memories with its search and filters, and the page of one memory or excerpt."""

from dataclasses import asdict, fields, replace

from passalong.core.connections import connections
from passalong.core.errors import BadInput, NotFound
from passalong.core.memory import Excerpt, Memory
from passalong.memory import projects
from passalong.memory.browse import handoffs, lookup, paging
from passalong.memory.browse.paging import Filter, Page
from passalong.memory.recall import excerpts, items, queries
from passalong.service import background
from passalong.viewer.visit import Show, Visit

_LONGEST_SEARCH = 500
_RANKED, _CLOSE, _EXCERPTS, _HANDOFFS = 50, 10, 10, 10


def listing(visit: Visit) -> Show:
    """A page of the memories that pass the filter. A search that leaves room adds close matches."""
    store, wanted = visit.store, filter_of(visit)
    page = paging.page(store, wanted, visit["cursor"])
    close, pieces = _ranked(visit, wanted, page) if wanted.text and not page.newer else ([], [])
    return Show(
        "memories.html",
        {
            "wanted": asdict(wanted),
            "filtered": wanted != Filter(),
            "cursor": visit["cursor"],
            "page": page,
            "listed": [items.describe(store, memory, visit.caller.project) for memory in page.memories],
            "close": [items.describe(store, memory, visit.caller.project) for memory in close],
            "excerpts": pieces,
            "projects": projects.every(store),
            "agents": paging.agents(store),
            "history": store.settings.history,
            "connected": [] if page.memories else list(connections(visit.home)),
        },
    )


def one(visit: Visit) -> Show:
    """A memory with its source, its proof and its ties; or a piece of a past chat."""
    store = visit.store
    record = lookup.find(store, visit["id"])
    if isinstance(record, Excerpt):
        return Show("excerpt.html", {"excerpt": record})
    handed = handoffs.of_memory(store, record, _HANDOFFS + 1)
    return Show(
        "memory.html",
        {
            "item": items.describe(store, record, visit.caller.project),
            "why": items.why_kept(record),
            "replaced": lookup.replaced_by(store, record),
            "turn": lookup.source_turn(store, record),
            "history": store.settings.history,
            "has_team": bool(store.account),
            "handed": handed[:_HANDOFFS],
            "handed_earlier": len(handed) > _HANDOFFS,
        },
    )


def filter_of(visit: Visit) -> Filter:
    """The filter in a page's address."""
    wanted = Filter(**{field.name: visit[field.name] for field in fields(Filter)} | {"text": visit["text"].strip()})
    if len(wanted.text) > _LONGEST_SEARCH:
        raise BadInput(f"A search holds at most {_LONGEST_SEARCH} characters. Go back and use fewer words.")
    return wanted


def _ranked(visit: Visit, wanted: Filter, page: Page) -> tuple[list[Memory], list[Excerpt]]:
    """What `recall` finds beyond the page, and the telling part of each excerpt that it finds."""
    store, rank = visit.store, background.ranker(waits_for_model=True)
    found = queries.search(store, visit.caller, wanted.text, _RANKED, rank, wanted.project)
    candidates = {m.id: m for m in (*_with_id(visit, wanted.text), *(item.memory for item in found.items))}
    close = [] if page.older else [m for m in candidates.values() if m not in page.memories]
    only_memories = wanted.kind or wanted.evidence or wanted.status
    pieces = [
        replace(excerpt, text=excerpt.text[slice(*excerpts.best_span(excerpt.text, wanted.text))])
        for excerpt in found.excerpts
        if not only_memories and wanted.agent in ("", excerpt.agent) and wanted.chat in ("", excerpt.chat)
    ]
    return paging.passing(store, wanted, close)[:_CLOSE], pieces[:_EXCERPTS]


def _with_id(visit: Visit, text: str) -> list[Memory]:
    try:
        return [lookup.find_memory(visit.store, text)]
    except (NotFound, BadInput):
        return []
