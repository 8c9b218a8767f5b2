"""`passalong remember`."""

from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say
from passalong.cli.session import session
from passalong.core.memory import PERSONAL
from passalong.memory.recall import items
from passalong.memory.saving import notices
from passalong.service.tools import writing


def remember(
    text: Annotated[list[str], typer.Argument(help="One statement, up to 2,000 characters.")],
    kind: Annotated[str, typer.Option(help="personal or shared.")] = PERSONAL,
    project: Annotated[str, typer.Option(help="owner/name, a remote, a folder, or everywhere.")] = "",
    json: AsJson = False,
) -> None:
    """Save a statement in your own words, for this project unless you name another.

    Example: passalong remember "I prefer pnpm to npm." --project everywhere
    """
    with session(up_to_date=False) as (store, caller):
        kept = writing.save_text(store, caller, " ".join(text), kind, project)
        if json:
            print_json(items.describe(store, kept.memory, caller.project).as_json())
        else:
            say(notices.saved_and_replaced(store, kept.memory))
