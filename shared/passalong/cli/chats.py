"""`passalong chats`."""

from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say, table
from passalong.cli.session import session
from passalong.core import local_time
from passalong.core.project import short_name
from passalong.memory.chats import tracking as known
from passalong.memory.recording import privacy
from passalong.service import background

_LISTED = 50


def chats(
    make_private: Annotated[
        str, typer.Option(metavar="CHAT", help='Do what "Make this chat private" does, to the chat with this id.')
    ] = "",
    json: AsJson = False,
) -> None:
    """List every chat seen, in any project, with its privacy flags. With --json, every row.

    Example: passalong chats --json
    """
    with session() as (store, _):
        if make_private:
            say(privacy.make_private(store, known.named(store, make_private)))
            return background.wake_if_useful(store)
        found = known.every(store)
    if json:
        rows = [
            {name: getattr(chat, name) for name in ("id", "agent", "project", "created", "seen")}
            | {"privacy": chat.flags.split()}
            for chat in found
        ]
        return print_json({"items": rows})
    if not found:
        return say("No chat has been seen yet. `passalong doctor` checks that the hooks run.")
    table(
        ("Chat", "Agent", "Last seen", "Project", "Privacy"),
        [(c.id, c.agent, local_time.minute(c.seen), short_name(c.project), c.flags) for c in found[:_LISTED]],
    )
    return say(*([f"These are the newest {_LISTED} of {len(found):,}."] if len(found) > _LISTED else []))
