"""The projects that a member has switched off. The latest word from any of their machines holds."""

from passalong.server.space import Space


def switch(personal: Space, project: str, off: bool) -> None:
    """Switch a project off, or on again."""
    add = "INSERT INTO personal.switched_off VALUES (%(space)s, %(project)s) ON CONFLICT DO NOTHING"
    remove = "DELETE FROM personal.switched_off WHERE space = %(space)s AND project = %(project)s"
    personal.run(add if off else remove, project=project)


def projects_off(personal: Space) -> list[str]:
    """The ids of the projects that are off."""
    return [row["project"] for row in personal.run("SELECT project FROM personal.switched_off WHERE space = %(space)s")]
