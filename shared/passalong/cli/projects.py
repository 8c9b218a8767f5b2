"""List your projects, and say which of them are one."""

from dataclasses import asdict
from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say, table
from passalong.cli.session import session
from passalong.memory import disabled_projects, linking, projects

app = typer.Typer(rich_markup_mode=None, short_help=__doc__)

_HELP = "owner/name, a remote or a folder."
_Name = Annotated[str, typer.Argument(help=_HELP)]


@app.callback(invoke_without_command=True)
def list_projects(context: typer.Context, json: AsJson = False) -> None:
    """List your projects, and say which of them are one.

    Example: passalong projects
    """
    if context.invoked_subcommand:
        return
    with session() as (store, caller):
        found, here = linking.listing(store), caller.project.id
    if json:
        print_json({"items": [{**asdict(one), "here": one.id == here} for one in found]})
        return
    table(("Memories", "Project"), [(f"{one.memories:,}", _described(one, here)) for one in found])


@app.command()
def link(
    project: _Name, other: Annotated[str, typer.Argument(help="The other project, if not this one.")] = "."
) -> None:
    """Make two projects one, so that each is handed the other's memories.

    Example: passalong projects link old-owner/shop acme/shop
    """
    with session() as (store, caller):
        one, two = (projects.look_up(store, name, caller.project) for name in (project, other))
        linking.link(store, one, two)
        say(f"{one.id} and {two.id} are now one project. `passalong projects unlink` undoes that.")
        if disabled_projects.is_off_by_id(store, one.id):
            say("passalong was off for one of them, so it is now off for both.")


@app.command()
def unlink(
    project: Annotated[str, typer.Argument(help=f"{_HELP} By default, this one.")] = ".",
    other: Annotated[str, typer.Argument(help="The project to part it from, if not from all.")] = "",
) -> None:
    """Keep projects apart. Each has the memories that were saved under its own id.

    Example: passalong projects unlink acme/template
    """
    with session() as (store, caller):
        one = projects.look_up(store, project, caller.project)
        parted = linking.unlink(store, one, projects.look_up(store, other, caller.project) if other else None)
    say(f"{one.id} is now kept apart from {', '.join(parted)}." if parted else f"{one.id} is linked to no project.")


def _described(project: linking.Listed, here: str) -> str:
    marks = [*(["here"] if project.id == here else []), *([] if project.enabled else ["off"])]
    lines = [f"{project.id} ({', '.join(marks)})" if marks else project.id]
    lines += [f"  last seen in {project.folder}"] if project.folder not in ("", project.id) else []
    return "\n".join((*lines, *(f"  with the memories of {other}" for other in project.linked)))
