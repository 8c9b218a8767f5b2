"""Words that answer the same question, such as npm and pnpm."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from passalong.text.relations import vocabulary
from passalong.text.relations.reading import terms


class Family(NamedTuple):
    """The terms of its `members`, their `spellings`, the terms that any of them `implies`, and its `table`."""

    members: frozenset[str]
    spellings: str
    implies: frozenset[str]
    table: str

    @property
    def exclusive(self) -> bool:
        return self.table is vocabulary.EXCLUSIVE


def families_of(said: Collection[str]) -> list[Family]:
    """The families that any of these terms belongs to."""
    return [family for family in _families() if not family.members.isdisjoint(said)]


def beaten_by(chosen: frozenset[str], others: set[str], *, only_exclusive: bool) -> frozenset[str]:
    """Those of `others` that are rivals of the one thing chosen."""
    names = [term for term in chosen - implied_by(chosen) if not term[0].isdigit()]
    families = [f for f in families_of(names) if f.exclusive or not only_exclusive] if len(names) == 1 else []
    return frozenset(term for family in families for term in family.members & others) - chosen


def implied_by(said: Collection[str]) -> frozenset[str]:
    """The terms that go without saying, as "package" does beside npm."""
    return frozenset().union(*(family.implies for family in families_of(said)))


def do_one_job(said: Collection[str]) -> bool:
    """Whether a switch to one of these things leaves no room for its rivals."""
    return any(family.table in (vocabulary.EXCLUSIVE, vocabulary.TOOLS) for family in families_of(said))


def is_stack(said: Collection[str]) -> bool:
    """Whether one of these is a database, a host or a language."""
    return any(family.table is vocabulary.STACKS for family in families_of(said))


def is_everyday(said: Collection[str]) -> bool:
    """Whether one of these is a word such as "main" or "Friday", which any task may name."""
    return any(family.table is vocabulary.ALTERNATIVES for family in families_of(said))


@cache
def _families() -> list[Family]:
    return [
        Family(terms(members), members, terms(implied), table)
        for table in (vocabulary.EXCLUSIVE, vocabulary.TOOLS, vocabulary.STACKS, vocabulary.ALTERNATIVES)
        for members, _, implied in (line.partition(":") for line in table.split("\n"))
    ]
