"""The ids of the latest hook events. A relay and the service may both bring one, and it is applied only once."""

from passalong.store.database import Store


def add(store: Store, event: str, at: str) -> bool:
    """Record an event. False if it was recorded already."""
    store.run("INSERT OR IGNORE INTO applied VALUES (?, ?)", at, event)
    return bool(store.value("SELECT changes()"))


def drop_older(store: Store, than: str) -> None:
    """Delete the ids of events that no route can still bring."""
    store.run("DELETE FROM applied WHERE at < ?", than)
