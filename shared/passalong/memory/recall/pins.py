"""What a pin really does: which pinned memories the start block has no room for."""

from collections.abc import Sequence

from passalong.clients.kit.hooks import Client
from passalong.clients.registry import NAMES, client_named
from passalong.core.connections import connections
from passalong.core.events import Origin
from passalong.core.frame import SHORT_ID
from passalong.core.memory import EVERYWHERE, Memory
from passalong.core.project import Project, short_name
from passalong.memory import identity
from passalong.memory.chats.caller import Caller, is_enabled
from passalong.memory.recall import context, places
from passalong.store import listing
from passalong.store.database import Store

_MOST_NAMED = 5


def notice(store: Store, pinned: Sequence[Memory], here: Project) -> str:
    """What to say after pinning. A memory that applies everywhere is checked against the block of `here`."""
    is_one = len(pinned) == 1
    done = f"Pinned {pinned[0].id[:SHORT_ID]}." if is_one else f"Pinned {len(pinned):,} memories."
    names = dict.fromkeys(here.id if one.project in (EVERYWHERE, *here.ids) else one.project for one in pinned)
    homes = [here if name == here.id else identity.by_id(store, name) for name in names]
    if troubles := [trouble for home in homes if (trouble := overflow(store, home))]:
        return " ".join((done, *troubles))
    if any(memory.folder_only or memory.branch_only for memory in pinned):
        return f"{done} What is bound to a folder or a branch still goes only to chats there."
    return f"{done} New chats get {'it' if is_one else 'them'} in their start block."


def overflow(store: Store, project: Project, client: Client | None = None) -> str:
    """Why some of a project's pins do not reach a new chat, in one client or in any that is connected. Or nothing."""
    if not is_enabled(store, project):
        return f"passalong is off for {short_name(project.id)}, so its chats are handed nothing."
    clients = [client] if client else [client_named(name) for name in connections(store.home) if name in NAMES]
    caller = Caller(Origin(""), project, None)
    pinned = places.holding(listing.matching(store, listing.Filter(status=listing.PINNED), caller.scope), caller)
    limits: set[tuple[int | None, bool]] = {(one.context_limit, one.rule_in_context) for one in clients}
    limits = limits or {(None, True)}
    blocks = [context.start_block(store, caller, *limit).memories for limit in limits] if pinned else []
    left_out = [memory.id[:SHORT_ID] for memory in pinned if not all(memory.id in block for block in blocks)]
    if not left_out:
        return ""
    more = f" and {len(left_out) - _MOST_NAMED:,} more" if len(left_out) > _MOST_NAMED else ""
    return (
        f"The start block for {short_name(project.id)} has room for {len(pinned) - len(left_out):,} of "
        f"{len(pinned):,} pins, and leaves out {', '.join(left_out[:_MOST_NAMED])}{more}. "
        "Unpin or shorten some, or raise `passalong config budget` as far as your client allows."
    )
