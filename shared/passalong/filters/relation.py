"""Whether a new statement repeats, reverses or may contradict an earlier one.

A wrong repeat or reversal loses a true memory. So both must account for every word of both statements, and a word
that is left over makes the answer a conflict at most.
"""

from __future__ import annotations

from passalong.core.memory import DICTATED_LIMIT
from passalong.core.statement import text_digest

REPEAT, REVERSAL, CONFLICT = "repeat", "reversal", "conflict"


def relation(old: str, new: str) -> str | None:
    """How `new` stands to `old`, or None if they are about different things."""
    if max(len(old), len(new)) > DICTATED_LIMIT:
        return REPEAT if text_digest(old) == text_digest(new) else None
    # Every prompt hook imports this module, and few of them compare anything.
    from passalong.filters.relation_pair import Pair
    from passalong.filters.relation_values import revalued

    pair = Pair(old, new)
    if pair.old.asks != pair.new.asks:
        return None
    if old.split() == new.split() or pair.repeats():
        return REPEAT
    if pair.flipped:
        clear = pair.negated()
    elif pair.gone or pair.come:
        clear = revalued(pair)
    else:
        clear = pair.rearranged()
    if clear is None:
        return None
    return REVERSAL if clear and not pair.new.hedges else CONFLICT
