"""The list of memories with its search and filters, and the page of one memory or excerpt."""

from dataclasses import replace

from passalong.core.connections import connections
from passalong.core.errors import BadInput, NotFound
from passalong.core.memory import EVERYWHERE, Excerpt, Memory
from passalong.memory import editing, identity, projects
from passalong.memory.browse import handoffs, lookup, paging
from passalong.memory.browse.paging import Filter, Page
from passalong.memory.recall import excerpts, items, pins, queries
from passalong.service import background
from passalong.viewer.place import Place
from passalong.viewer.rows import rows
from passalong.viewer.visit import Show, Visit

_FILTERS = ("text", "project", "agent", "chat", "kind", "evidence", "status")
_LONGEST_SEARCH = 500
_RANKED, _CLOSE, _EXCERPTS, _HANDOFFS = 50, 10, 10, 10


def listing(visit: Visit) -> Show:
    """A page of the memories that pass the filter. A search that leaves room adds close matches."""
    store, wanted = visit.store, _filter(visit)
    page = paging.page(store, wanted, visit["cursor"])
    close, pieces = _ranked(visit, wanted, page) if wanted.text and not page.newer else ([], [])
    fields = {name: getattr(wanted, name) for name in _FILTERS}
    project = identity.by_id(store, wanted.project) if wanted.project not in ("", EVERYWHERE) else visit.caller.project
    return Show(
        "memories.html",
        {
            "wanted": fields,
            "filtered": wanted != Filter(),
            "place": Place("/", {**fields, "cursor": page.cursor}),
            "total": paging.total(store, wanted),
            "overflow": pins.overflow(store, project) if wanted.status == paging.PINNED else "",
            "page": page,
            "listed": rows(visit, _with_edited_in_place(visit, wanted, page.memories, close)),
            "close": rows(visit, close),
            "excerpts": pieces,
            "projects": projects.every(store),
            "agents": paging.agents(store),
            "history": store.settings.history,
            "withdrawn": 0 if page.memories else paging.total(store, replace(wanted, status=paging.WITHDRAWN)),
            "connected": [] if page.memories else list(connections(visit.home)),
        },
    )


def one(visit: Visit) -> Show:
    """A memory with its source, its proof and its ties; or a piece of a past chat."""
    store = visit.store
    record = visit.record()
    place = Place("/memory", {"id": record.id, "back": visit["back"]})
    if isinstance(record, Excerpt):
        return Show("excerpt.html", {"excerpt": record, "place": place})
    handed = handoffs.of_memory(store, record, _HANDOFFS + 1)
    return Show(
        "memory.html",
        {
            "item": items.describe(store, record, visit.caller.project),
            "allowed": editing.allowed(store, record),
            "withdrawn": lookup.is_withdrawn(store, record.id),
            "place": place,
            "why": items.why_kept(record),
            "replaced": lookup.replaced_by(store, record),
            "turn": lookup.source_turn(store, record),
            "history": store.settings.history,
            "has_team": bool(store.account),
            "handed": handed[:_HANDOFFS],
            "handed_earlier": len(handed) > _HANDOFFS,
        },
    )


def _filter(visit: Visit) -> Filter:
    """The filter in a page's address."""
    wanted = Filter(**{name: visit[name] for name in _FILTERS} | {"text": visit["text"].strip()})
    if len(wanted.text) > _LONGEST_SEARCH:
        raise BadInput(f"A search holds at most {_LONGEST_SEARCH} characters. Go back and use fewer words.")
    return wanted


def _with_edited_in_place(visit: Visit, wanted: Filter, listed: list[Memory], close: list[Memory]) -> list[Memory]:
    """An edit may move a memory in the order. On the page that follows it, the memory keeps its row."""
    edited = lookup.get(visit.store, visit["edited"]) if visit["edited"] and visit.row() else None
    if edited is None or edited in close or not paging.passing(visit.store, wanted, [edited]):
        return listed
    others = [memory for memory in listed if memory.id != edited.id]
    return [*others[: visit.row() - 1], edited, *others[visit.row() - 1 :]]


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
        return [lookup.find_memory(visit.store, text, withdrawn_too=True)]
    except (NotFound, BadInput):
        return []
