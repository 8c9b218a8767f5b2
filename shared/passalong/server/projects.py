"""Which projects a name means, among those that a caller's memories and the team's belong to."""

from passalong.core.addresses import normalised_remote
from passalong.core.errors import BadInput
from passalong.core.memory import EVERYWHERE
from passalong.memory.projects import BAD_NAME, LONGEST_NAME, meant_by
from passalong.server.database import Transaction
from passalong.server.space import both
from passalong.server.tokens import Caller
from passalong.text.clean import clean


def matching(tx: Transaction, caller: Caller, name: str) -> list[str]:
    """A project's id means itself, and `owner/name` that project on any host. A bare name means none."""
    if "/" not in name:
        return [name]
    return [name, *(id for id in _known(tx, caller) if name.lower() in (id, id.partition("/")[2]))]


def to_file_under(tx: Transaction, caller: Caller, name: str) -> str:
    """The one known project that a name matches, so that its chats get the memory. Otherwise the name as it is."""
    _, *known = matching(tx, caller, name)
    return known[0] if len(known) == 1 else name


def look_up(tx: Transaction, caller: Caller, name: str, here: str = "") -> str:
    """The one project that a name stands for, as with the local tools."""
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise BadInput(BAD_NAME)
    if name.strip().lower() == EVERYWHERE:
        return EVERYWHERE
    host, *path = (remote := clean(normalised_remote(name))).split("/")
    if "." in host and len(path) > 1:  # A whole remote needs no looking up, and most requests carry one.
        return remote
    here = here or EVERYWHERE
    return meant_by(name, {here, *_known(tx, caller)}, here)


def _known(tx: Transaction, caller: Caller) -> set[str]:
    known: set[str] = set()
    for space in both(tx, caller).values():
        # It steps through the index from each project to the next, and so reads one row of each.
        first = f"SELECT project_key, project FROM {space.schema}.records WHERE space = %(space)s AND type = 'memory'"
        rows = space.run(
            f"""WITH RECURSIVE found AS (
                    ({first} AND project_key > '' ORDER BY project_key LIMIT 1)
                    UNION ALL
                    SELECT next.* FROM found,
                        LATERAL ({first} AND project_key > found.project_key ORDER BY project_key LIMIT 1) next
                ) SELECT project FROM found"""
        )
        known.update(row["project"] for row in rows)
    return known
