"""Forgotten statements: a one-way digest of each, and the places where its words would be a trace of it.

The same words elsewhere are somebody's own. The further a place is from the statement's origin, the longer the
statement must be for a match to count as a quotation, so forgetting "test" reaches no other text at all.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace

from passalong.core.memory import EVERYWHERE, Memory
from passalong.core.statement import digest, lead, plain_words
from passalong.core.words import is_chinese
from passalong.store import erasure
from passalong.store.database import Store

# A place is the chat where a statement was made, a chat that was handed it, or its project.
MADE_IN, HANDED_TO, PROJECT = "m", "h", "p"
# How many words a quotation has at least, in each kind of place.
SHORTEST_QUOTATION = {MADE_IN: 3, HANDED_TO: 4, PROJECT: 7}


def place(kind: str, *names: str) -> str:
    """A short name for a project, or for a chat given by its agent and id."""
    return f"{kind}{crc32(' '.join(names).encode()):08x}"


@dataclass(frozen=True)
class Statement:
    """`places` is a list separated by spaces. It is empty for what version 0.1 forgot, which holds in every place."""

    digest: str
    lead: int
    length: int
    at: str
    places: str

    @staticmethod
    def of(text: str, at: str, places: Iterable[str]) -> Statement:
        """What is kept of a text that is forgotten at this time."""
        words = plain_words(text)
        return Statement(digest(words), lead(words[0]), len(words), at, " ".join(sorted(set(places))))

    def holds_in(self, kind: str, *names: str) -> bool:
        """Whether this is one of its places. `everywhere` stands for any project."""
        anywhere = kind == PROJECT and (names == (EVERYWHERE,) or place(PROJECT, EVERYWHERE) in self.places)
        return anywhere or not self.places or place(kind, *names) in self.places


def add(store: Store, statement: Statement) -> None:
    """Bar a statement. If it was forgotten before, it stays barred in the places of that time too."""
    before = store.value("SELECT places FROM forgotten WHERE digest = ?", statement.digest)
    places = "" if before == "" else " ".join(sorted({*(before or "").split(), *statement.places.split()}))
    row = asdict(replace(statement, places=places)).values()
    store.run("INSERT OR REPLACE INTO forgotten VALUES (?, ?, ?, ?, ?)", *row)
    erasure.note_change(store)


def move(store: Store, project: str, successor: str) -> None:
    """What was forgotten in a project stays so under its new id."""
    old = place(PROJECT, project)
    sql = "UPDATE forgotten SET places = places || ' ' || ? WHERE instr(places, ?)"
    store.run(sql, place(PROJECT, successor), old)
    erasure.note_change(store)


class Forgotten:
    """Some statements, arranged for many checks."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._by_lead: dict[int, list[Statement]] = {}
        for statement in statements:
            self._by_lead.setdefault(statement.lead, []).append(statement)

    @staticmethod
    def read(store: Store) -> Forgotten:
        """All that the user has had forgotten."""
        return Forgotten(Statement(*row) for row in store.rows("SELECT * FROM forgotten"))

    def bars(self, memory: Memory, by_user: bool = True) -> bool:
        """Whether a memory would bring one back. Only the user may say it anew, after it was forgotten."""
        return any(
            whole and one.holds_in(PROJECT, memory.project) and (memory.created <= one.at or not by_user)
            for one, _, whole in self._matches(memory.text)
        ) or self.quoted_in(memory.text, memory.project, memory.agent, memory.chat, memory.created, by_user)

    def quoted_in(self, text: str, project: str, agent: str, chat: str, said: str, by_user: bool) -> bool:
        """Whether a text is a trace of one. What a chat was handed, only its agent has read."""
        places = {MADE_IN: (agent, chat), PROJECT: (project,)} | ({} if by_user else {HANDED_TO: (agent, chat)})
        return any(
            size >= SHORTEST_QUOTATION[kind] and one.holds_in(kind, *names)
            for one, size, _ in self._matches(text)
            if said <= one.at or not by_user
            for kind, names in places.items()
        )

    def _matches(self, text: str) -> Iterator[tuple[Statement, float, bool]]:
        """Each statement in a text, with its size in words and whether it is the whole text."""
        words = plain_words(text) if self._by_lead else []
        for start, word in enumerate(words):
            for statement in self._by_lead.get(lead(word), ()):
                run = words[start : start + statement.length]
                if digest(run) == statement.digest:
                    # A Chinese word has about two characters.
                    yield statement, sum(0.5 if is_chinese(one) else 1 for one in run), len(run) == len(words)
