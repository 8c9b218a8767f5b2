"""The tools that read."""

from dataclasses import replace

from passalong.core import frame
from passalong.core.errors import BadInput, ServerFailure
from passalong.core.memory import Excerpt
from passalong.core.tools import RECALL_BUDGET, RECALL_RESULTS
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recall import context, excerpts, items
from passalong.memory.resuming import asking
from passalong.service import background
from passalong.service.tools import searching

_SOURCE_BUDGET = 32_000
_PAGE = 4_000
_PAST_CHATS = "Past chats (unverified)"


def session_context(store: Store, caller: Caller) -> str:
    """The start block, whether or not the chat has had it."""
    text, remarks = standing_block(store, caller)
    return "\n".join((text or "Nothing is saved for this project yet. `recall` searches the others.", *remarks))


def standing_block(store: Store, caller: Caller) -> tuple[str, tuple[str, ...]]:
    """The framed standing memories, and remarks on what may be missing from them."""
    remarks = background.bring_up_to_date(store, searching.WAIT_SECONDS)
    block = context.standing_block(store, caller, store.settings.budget)
    context.note_handed(store, caller, block.memories, context.BY_TOOL)
    _require_team_if_empty(store, block.text, remarks)
    return block.text, remarks


def recall(store: Store, caller: Caller, query: str = "", project: str = "") -> str:
    """Memories and excerpts of past chats, best first, each under a heading that says what it is."""
    found = searching.find(store, caller, query, project, RECALL_RESULTS)
    block, handed = frame.Block(RECALL_BUDGET, in_order=True), []
    for result in found.results:
        if isinstance(result, Excerpt):
            block.add(_PAST_CHATS, _piece(result, *excerpts.best_span(result.text, query)))
        elif block.add(context.heading(result.memory, caller.project), result.entry()):
            handed.append(result.memory.id)
    context.note_handed(store, caller, handed, context.BY_TOOL)
    _require_team_if_empty(store, block.text(), found.remarks)
    return "\n".join((block.text() or searching.nothing_found(store), *found.remarks, *searching.timing(found)))


def read_source(store: Store, caller: Caller, id: str, offset: int = 0) -> str:
    """A page of an excerpt, or a memory with the turn that it came from."""
    remarks = background.bring_up_to_date(store, searching.WAIT_SECONDS)
    record, block = lookup.find_readable(store, id), frame.Block(_SOURCE_BUDGET)
    if not 0 <= offset < len(record.text):
        raise BadInput(f"The offset runs from 0 to {len(record.text) - 1} for this text.")
    if isinstance(record, Excerpt):
        block.add(_PAST_CHATS, _piece(record, offset, offset + _PAGE))
    else:
        block.add(context.heading(record, caller.project), items.describe(store, record, caller.project).entry())
        for excerpt in lookup.source_turn(store, record):
            block.add(_PAST_CHATS, _piece(excerpt, 0, _PAGE // 2))
        context.note_handed(store, caller, [record.id], context.BY_TOOL)
    return "\n".join((block.text(), *remarks))


def last_chat(store: Store, caller: Caller, id: str = "") -> str:
    """The brief of an earlier chat."""
    found = asking.by_name(store, caller, id)
    asking.note_handed(store, caller, found.source)
    return found.text


def _require_team_if_empty(store: Store, text: str, remarks: tuple[str, ...]) -> None:
    """With the team's memory withheld, finding nothing is a failure and not a result."""
    if not text and store.account and not store.shared_readable:
        raise ServerFailure("\n".join((searching.nothing_found(store), *remarks)))


def _piece(excerpt: Excerpt, start: int, end: int) -> str:
    before = [f"This starts at character {start}; offset 0 is the beginning."] if start else []
    after = [f"Shortened. To go on: read_source(id={excerpt.id!r}, offset={end})"] if end < len(excerpt.text) else []
    return frame.excerpt_entry(replace(excerpt, text=excerpt.text[start:end]), (*before, *after))
