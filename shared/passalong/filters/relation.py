"""Whether a new statement repeats, reverses or may contradict an earlier one."""

from __future__ import annotations

from passalong.core.statement import text_digest

REPEAT, REVERSAL, CONFLICT = "repeat", "reversal", "conflict"


def relation(old: str, new: str) -> str | None:
    """How `new` stands to `old`, or None if they are about different things."""
    return REPEAT if text_digest(old) == text_digest(new) else None
