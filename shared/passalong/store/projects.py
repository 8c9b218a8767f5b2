"""The projects that the store knows, their last known folders, and the names they go by."""

import json
from collections.abc import Collection, Iterable, Mapping

from passalong.store.database import Store, slots


def key_of(store: Store, project: str) -> int | None:
    """A project's number, or None if it is unknown."""
    key: int | None = store.value("SELECT key FROM projects WHERE id = ?", project)
    return key


def root_of(store: Store, project: str) -> str | None:
    """The folder in which a project was last seen, or None if it is unknown."""
    root: str | None = store.value("SELECT root FROM projects WHERE id = ?", project)
    return root


def every(store: Store) -> list[str]:
    """Every project's id."""
    return store.column("SELECT id FROM projects ORDER BY id")


def add(store: Store, project: str, names: Iterable[str]) -> None:
    """Record a new project."""
    store.insert("projects", id=project)
    add_names(store, names, project)


def set_root(store: Store, project: str, root: str) -> None:
    """Record where a project's files are."""
    store.update("projects", "id = ?", project, root=root)


def disabled_folders(store: Store, project: str) -> list[str]:
    """The folders in which a project was seen while it was switched off."""
    folders: list[str] = json.loads(store.meta(f"disabled folders {project}") or "[]")
    return folders


def add_disabled_folder(store: Store, project: str, folder: str) -> None:
    """Record a folder in which a project was seen while it was switched off."""
    with store.transaction():
        store.set_meta(f"disabled folders {project}", json.dumps([*disabled_folders(store, project), folder]))


def clear_disabled_folders(store: Store, project: str) -> None:
    """Drop the folders of a project that is switched on again."""
    store.drop_meta(f"disabled folders {project}")


def off_on_server(store: Store) -> set[str]:
    """The projects that this machine has told its account's server to treat as switched off."""
    return set(json.loads(store.meta(f"off for {store.account}") or "[]"))


def note_on_server(store: Store, off: Mapping[str, bool]) -> None:
    """Record for some projects whether the account's server takes them to be switched off."""
    with store.transaction():
        now_off = [project for project in {*off_on_server(store), *off} if off.get(project, True)]
        store.set_meta(f"off for {store.account}", json.dumps(now_off))


def is_on_server(store: Store, project: str) -> bool:
    """Whether the account's server has a memory of a project, or is about to get one."""
    sql = "SELECT 1 FROM memories WHERE project = ? AND account != '' AND account IN (?, ?) AND NOT hidden LIMIT 1"
    return bool(store.value(sql, project, store.account, store.team))


def remove(store: Store, project: str, successor: str) -> None:
    """Drop a project whose records have moved, and point its chats, checkouts and links at the successor."""
    store.run("DELETE FROM projects WHERE id = ?", project)
    store.run("DELETE FROM names WHERE project = ? AND memory IS NULL", project)
    for table in ("chats", "turns", "names", "checkouts"):
        store.update(table, "project = ?", project, project=successor)
    for side in ("project", "other"):
        store.run(f"UPDATE OR IGNORE project_links SET {side} = ? WHERE {side} = ?", successor, project)
    store.run("DELETE FROM project_links WHERE ? IN (project, other) OR project = other", project)


def add_names(store: Store, names: Iterable[str], project: str, memory: str | None = None) -> None:
    """Record what a project is called, by its repository or by one memory."""
    store.run_many("INSERT INTO names VALUES (?, ?, ?)", [(name, project, memory) for name in names])


def has_names(store: Store, besides: Collection[str]) -> bool:
    """Whether any other project could be named at all."""
    return bool(store.value(f"SELECT 1 FROM projects WHERE id NOT IN ({slots(besides)}) LIMIT 1", *besides))


def named(store: Store, names: Collection[str]) -> list[tuple[str, str, str | None]]:
    """(name, project, memory) for each of these names. The memory is None for a repository's name."""
    sql = f"SELECT * FROM names WHERE name IN ({slots(names)}) ORDER BY memory IS NOT NULL, rowid DESC LIMIT 500"
    return [(name, project, memory) for name, project, memory in store.rows(sql, *names)]
