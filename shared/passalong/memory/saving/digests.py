"""Forgotten statements, for a keeper that has no store: the team server. It keeps what a machine keeps."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from passalong.core.errors import Declined
from passalong.core.memory import Memory
from passalong.memory.saving import keeping
from passalong.store.forgotten import PROJECT, Forgotten, Statement, place


def of(text: str, project: str) -> dict[str, Any]:
    """What is kept of a text that is forgotten in a project. It has no time, since it bars only a model's notes."""
    return asdict(Statement.of(text, "", [place(PROJECT, project)]))


def refuse_if_barred(digests: Iterable[Mapping[str, Any]], note: Memory) -> None:
    """Refuse a model's note that would bring back one of these."""
    if Forgotten(Statement(**digest) for digest in digests).bars(note, by_user=False):
        raise Declined(keeping.FORGOTTEN)
