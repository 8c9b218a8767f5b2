"""The full-text index of a table, with a count of the records that hold each term."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from passalong.core import words
from passalong.store import projects, vectors
from passalong.store.database import Store, slots

MEMORIES, HISTORY = "memories", "history"
# No word gives these terms: every record holds the first, and its project's number after the second.
_ANY, _PROJECT = "§", "§p"
_RAREST = 24
_REFRESHED_AT_ONCE = 200


@dataclass(frozen=True)
class Candidates:
    """Records that hold a query's rarest terms, with what is needed to score them."""

    terms: dict[int, list[str]]
    frequencies: dict[str, int]
    total: int


def add(store: Store, table: str, records: Sequence[tuple[int, str, Sequence[str]]]) -> None:
    """Index (key, project, terms) for each record, and queue it for its vectors."""
    _add_terms(store, table, records)
    vectors.queue(store, table, (key for key, _, _ in records))


def _add_terms(store: Store, table: str, records: Sequence[tuple[int, str, Sequence[str]]]) -> None:
    counts: dict[str, int] = {}
    scopes: dict[str, str] = {}
    for key, project, terms in records:
        if project not in scopes:
            scopes[project] = f"{_PROJECT}{projects.key_of(store, project)}"
        indexed = [scopes[project], *terms]
        store.run(f"INSERT INTO {table}_index (rowid, terms) VALUES (?, ?)", key, " ".join(indexed))
        for term in {_ANY, *indexed}:
            counts[term] = counts.get(term, 0) + 1
    store.run_many(
        f"INSERT INTO {table}_terms VALUES (?, ?) ON CONFLICT DO UPDATE SET records = records + excluded.records",
        sorted(counts.items()),
    )


def remove(store: Store, table: str, key: int) -> None:
    """Take a record out. Its words stay in the file until `erasure.purge`."""
    _remove_terms(store, table, key)
    vectors.drop(store, table, key)
    store.set_meta(f"purge {table}", "due")


def _remove_terms(store: Store, table: str, key: int) -> None:
    indexed = store.value(f"SELECT terms FROM {table}_index WHERE rowid = ?", key)
    terms = [(term,) for term in {_ANY, *indexed.split()}]
    store.run(f"DELETE FROM {table}_index WHERE rowid = ?", key)
    store.run_many(f"UPDATE {table}_terms SET records = records - 1 WHERE term = ?", terms)
    store.run_many(f"DELETE FROM {table}_terms WHERE term = ? AND records <= 0", terms)


def refresh_some(store: Store) -> bool:
    """Index a few records again whose terms a migration has marked as outdated. False if there were none."""
    table = store.value("SELECT source FROM outdated_terms LIMIT 1")
    if not table:
        return False
    with store.transaction():
        keys = store.column("SELECT key FROM outdated_terms WHERE source = ? LIMIT ?", table, _REFRESHED_AT_ONCE)
        chosen = f"key IN ({slots(keys)})"
        rows = store.rows(f"SELECT key, project, {vectors.searched_columns(table)} FROM {table} WHERE {chosen}", *keys)
        for key, project, text, about in rows:
            _remove_terms(store, table, key)
            _add_terms(store, table, [(key, project, words.terms(f"{text}\n{about}"))])
        store.run(f"DELETE FROM outdated_terms WHERE source = ? AND {chosen}", table, *keys)
    return True


def clear(store: Store, table: str) -> None:
    """Take every record out."""
    store.run(f"DELETE FROM {table}_index")
    store.run(f"DELETE FROM {table}_terms")
    vectors.clear(store, table)
    store.set_meta(f"purge {table}", "due")


def size(store: Store, table: str) -> int:
    """How many records the table has, without counting them."""
    return _frequencies(store, table, [_ANY]).get(_ANY, 0)


def candidates(
    store: Store, table: str, terms: Collection[str], within: Collection[str], postings: int, limit: int
) -> Candidates:
    """The best records for the rarest terms, in some projects or in all.

    About `postings` matches are looked at, so the cost does not grow with the store.
    """
    scopes = [f"{_PROJECT}{key}" for project in within if (key := projects.key_of(store, project))]
    frequencies = _frequencies(store, table, [_ANY, *scopes, *terms])
    total = frequencies.pop(_ANY, 0)
    in_scope = sum(frequencies.pop(scope, 0) for scope in scopes) if within else total
    if not in_scope or not frequencies:
        return Candidates({}, frequencies, total)
    chosen: list[str] = []
    expected = 0.0
    for term in sorted(frequencies, key=frequencies.__getitem__)[:_RAREST]:
        expected += frequencies[term] * in_scope / total
        if chosen and expected > postings:
            break
        chosen.append(term)
    match = _any_of(chosen) if in_scope > total * 0.9 else f"{_any_of(chosen)} AND {_any_of(scopes)}"
    rows = store.rows(
        f"""SELECT rowid, terms FROM {table}_index WHERE rowid IN (SELECT rowid FROM (
                SELECT rowid, rank AS score FROM {table}_index WHERE {table}_index MATCH ?
                ORDER BY rowid DESC LIMIT ?) ORDER BY score LIMIT ?)""",
        match,
        postings * 2,
        limit,
    )
    return Candidates({key: indexed.split()[1:] for key, indexed in rows}, frequencies, total)


def holding_all(store: Store, table: str, terms: Collection[str]) -> list[int]:
    """The keys of the records that hold every one of these terms."""
    return store.column(f"SELECT rowid FROM {table}_index WHERE {table}_index MATCH ?", all_of(terms)) if terms else []


def all_of(terms: Iterable[str]) -> str:
    """What `MATCH` takes to find the records that hold every one of these terms."""
    return " AND ".join(_any_of([term]) for term in terms)


def _frequencies(store: Store, table: str, terms: Collection[str]) -> dict[str, int]:
    return {row[0]: row[1] for row in store.rows(f"SELECT * FROM {table}_terms WHERE term IN ({slots(terms)})", *terms)}


def _any_of(terms: Iterable[str]) -> str:
    return "(" + " OR ".join(f'"{term}"' for term in terms) + ")"
