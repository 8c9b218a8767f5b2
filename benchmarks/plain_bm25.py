"""The baseline of the search benchmarks: SQLite's FTS5 with the Porter stemmer, and the query's words joined by OR."""

import re
import sqlite3
from collections.abc import Iterable

from passalong.core.words import STOP_WORDS


class PlainBm25:
    def __init__(self, texts: Iterable[str], path: str = ":memory:") -> None:
        self._db = sqlite3.connect(path)
        with self._db:
            self._db.execute("CREATE VIRTUAL TABLE plain USING fts5 (text, tokenize = 'porter unicode61')")
            self._db.executemany("INSERT INTO plain (rowid, text) VALUES (?, ?)", enumerate(texts))

    def best(self, query: str, limit: int, stop_words: bool = False) -> list[int]:
        """The positions of the best texts. Stop words are dropped unless they are asked for."""
        words = [word for word in re.findall(r"\w+", query.lower()) if stop_words or word not in STOP_WORDS]
        match = " OR ".join(f'"{word}"' for word in dict.fromkeys(words))
        sql = "SELECT rowid FROM plain WHERE plain MATCH ? ORDER BY rank LIMIT ?"
        return [row[0] for row in self._db.execute(sql, (match, limit))] if match else []
