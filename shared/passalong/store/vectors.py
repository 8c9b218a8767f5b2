"""Each record's vectors, and the queue of records that have none yet."""

import os
from collections.abc import Iterable
from sqlite3 import Row

from passalong.store.database import Store


def queue(store: Store, table: str, keys: Iterable[int]) -> None:
    """Note that these records need vectors."""
    store.run_many(f"INSERT OR IGNORE INTO {table}_unembedded VALUES (?)", ((key,) for key in keys))


def drop(store: Store, table: str, key: int) -> None:
    """Delete a record's vectors."""
    store.run(f"DELETE FROM {table}_vectors WHERE key = ?", key)
    _new_edition(store, table)


def clear(store: Store, table: str) -> None:
    """Delete all of a table's vectors."""
    store.run(f"DELETE FROM {table}_vectors")
    _new_edition(store, table)


def edition(store: Store, table: str) -> str:
    """A value that changes whenever a vector is deleted, which tells a cache to read them all again."""
    return store.meta(f"edition {table}")


def model(store: Store, table: str) -> str:
    """The fingerprint of the model that made the table's vectors."""
    return store.meta(f"model {table}")


def start_over(store: Store, table: str, fingerprint: str) -> None:
    """Queue every record for another model. Vectors of two models are never in a table together."""
    with store.transaction():
        clear(store, table)
        store.run(f"INSERT OR IGNORE INTO {table}_unembedded SELECT key FROM {table}")
        store.set_meta(f"model {table}", fingerprint)


def backlog(store: Store, table: str, most: int) -> int:
    """How many records wait, counting no further than `most`."""
    return int(store.value(f"SELECT count(*) FROM (SELECT 1 FROM {table}_unembedded LIMIT ?)", most))


def waiting(store: Store, table: str, limit: int) -> list[Row]:
    """(key, project's number, text, description) of the newest records that wait."""
    newest = f"SELECT key FROM {table}_unembedded ORDER BY key DESC LIMIT ?"
    columns = f"key, {_project(table)}, {searched_columns(table)}"
    return store.rows(f"SELECT {columns} FROM {table} WHERE key IN ({newest}) ORDER BY 1 DESC", limit)


def searched_columns(table: str) -> str:
    """SQL for a record's text and its description. Only memories have a description."""
    return "text, about" if table == "memories" else "text, ''"


def save(store: Store, table: str, made: dict[int, bytes]) -> None:
    """Store vectors by key, except for records that were erased in the meantime."""
    with store.transaction():
        store.run_many(
            f"""INSERT OR REPLACE INTO {table}_vectors (key, project, vectors)
                SELECT key, {_project(table)}, ? FROM {table} WHERE key = ?""",
            [(vectors, key) for key, vectors in made.items() if vectors],
        )
        store.run_many(f"DELETE FROM {table}_unembedded WHERE key = ?", [(key,) for key in made])


def saved_after(store: Store, table: str, serial: int, limit: int) -> list[Row]:
    """(serial, key, project's number, vectors), in the order of saving."""
    return store.rows(f"SELECT * FROM {table}_vectors WHERE serial > ? ORDER BY serial LIMIT ?", serial, limit)


def _new_edition(store: Store, table: str) -> None:
    # Not a counter: a store that replaces a lost one would count through the same numbers.
    store.set_meta(f"edition {table}", os.urandom(8).hex())


def _project(table: str) -> str:
    return f"coalesce((SELECT key FROM projects WHERE id = {table}.project), 0)"
