"""`passalong resume`."""

import signal
import subprocess
from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say, warn
from passalong.cli.session import session
from passalong.clients.connect import is_connected_here
from passalong.clients.kit.about import About
from passalong.clients.kit.machine import Machine
from passalong.clients.registry import part
from passalong.core.errors import BadInput, NotFound
from passalong.core.home import Home
from passalong.memory.resuming import asking
from passalong.memory.resuming.recent import Source
from passalong.text import continuing


def resume(
    chat: Annotated[str, typer.Argument(metavar="[CHAT]", help="A chat's id, or its first characters.")] = "",
    to: Annotated[str, typer.Option(metavar="CLIENT", help="Start this client, and have it continue that chat.")] = "",
    json: AsJson = False,
) -> None:
    """Print the brief of this project's last chat, so that another agent can continue its work.

    Examples: passalong resume; passalong resume --to codex
    """
    if to and json:
        raise BadInput("--to starts a client and --json prints the brief. Use one of them.")
    command = _command(part(to.lower()).ABOUT) if to else []
    with session(up_to_date=False) as (store, caller):
        found = asking.by_name(store, caller, chat)
        if not command:
            asking.note_handed(store, caller, found.source)
    if json:
        chosen = {"chat": _facts(found.source), "brief": found.text} if found.source else {"chat": None, "brief": None}
        return print_json(chosen | {"candidates": [_facts(source) for source in found.candidates]})
    if not command:
        return say(found.text)
    if not found.source:
        say(found.text)
        raise typer.Exit(1)
    warn(f"Continuing a {found.title}.")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the client, which gets it too.
    # Other users can read a command line, so it only names the chat. The client's hook brings the brief.
    raise typer.Exit(subprocess.call([*command, continuing.prompt_for(found.source.id)]))


def _command(about: About) -> list[str]:
    if not about.started_with:
        raise BadInput(f'{about.title} cannot be started with a prompt. Open it and say "Continue where I left off".')
    program, *options = about.started_with
    machine = Machine.current()
    if not (path := machine.which(program)):
        raise NotFound(f"{about.title} was not started: `{program}` is not on the PATH.")
    if not is_connected_here(Home.find(), about.name, machine):
        raise BadInput(
            f"{about.title} is not connected, so it would get no brief. Run `passalong connect {about.name}`."
        )
    return [path, *options]


def _facts(source: Source) -> dict[str, str]:
    return {
        "id": source.id,
        "agent": source.agent,
        "folder": source.folder,
        "branch": source.branch,
        "seen": source.last,
    }
