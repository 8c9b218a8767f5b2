"""The transcripts that `import --chats` has read. A change of file size or of settings makes one unread again."""

from passalong.store.database import Store


def done(store: Store) -> set[tuple[str, int]]:
    """The path and size of each transcript that was imported under today's settings."""
    return set(map(tuple, store.rows("SELECT path, size FROM imports WHERE settings = ?", _settings(store))))


def add(store: Store, path: str, size: int) -> None:
    """Record that a transcript of this size was imported to its end."""
    store.run("INSERT OR REPLACE INTO imports VALUES (?, ?, ?)", path, size, _settings(store))


def _settings(store: Store) -> str:
    return repr((store.settings.capture, store.settings.history, store.settings.disabled_projects))
