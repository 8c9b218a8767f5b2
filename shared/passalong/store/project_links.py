"""Which projects take in the memories of which others, and which the user keeps apart. A link runs one way."""

from passalong.store.database import Store

_REACHED = """WITH RECURSIVE reached (id) AS (
    VALUES (?) UNION SELECT other FROM project_links JOIN reached ON project = id WHERE NOT apart
) SELECT id FROM reached"""


def reach(store: Store, project: str) -> tuple[str, ...]:
    """A project's id, and then those of all the projects whose memories it takes in."""
    return tuple(store.column(_REACHED, project))


def add(store: Store, project: str, other: str) -> None:
    """Let a project take in another's memories, unless the user keeps the two apart."""
    if project != other:
        store.run("INSERT OR IGNORE INTO project_links (project, other, apart) VALUES (?, ?, 0)", project, other)


def settle(store: Store, one: str, other: str, *, apart: bool) -> None:
    """Record the user's word on two projects, in both directions."""
    sql = "INSERT OR REPLACE INTO project_links (project, other, apart) VALUES (?, ?, ?)"
    store.run_many(sql, [(one, other, apart), (other, one, apart)])


def are_apart(store: Store, one: str, other: str) -> bool:
    """Whether the user has unlinked two projects."""
    return bool(store.value("SELECT apart FROM project_links WHERE project = ? AND other = ?", one, other))


def neighbours(store: Store, project: str) -> list[str]:
    """The projects that are linked directly with one, in either direction."""
    sql = """SELECT other FROM project_links WHERE project = ? AND NOT apart
             UNION SELECT project FROM project_links WHERE other = ? AND NOT apart"""
    return store.column(sql, project, project)
