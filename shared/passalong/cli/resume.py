"""`passalong resume`."""

import subprocess
from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say
from passalong.cli.session import session
from passalong.clients.kit.machine import Machine
from passalong.clients.registry import part
from passalong.core.errors import BadInput, NotFound
from passalong.memory.resuming import asking
from passalong.memory.resuming.recent import Source


def resume(
    chat: Annotated[str, typer.Argument(metavar="[CHAT]", help="A chat's id, or its first characters.")] = "",
    to: Annotated[str, typer.Option(metavar="CLIENT", help="Start this client with the brief.")] = "",
    json: AsJson = False,
) -> None:
    """Print the brief of this project's last chat, so that another agent can continue its work.

    Examples: passalong resume; passalong resume --to codex
    """
    if to and json:
        raise BadInput("--to starts a client and --json prints the brief. Use one of them.")
    command = _command(to.lower()) if to else []
    with session(up_to_date=False) as (store, caller):
        found = asking.by_name(store, caller, chat)
        asking.note_handed(store, caller, found.source)
    if json:
        chosen = {"chat": _facts(found.source), "brief": found.text} if found.source else {"chat": None, "brief": None}
        return print_json(chosen | {"candidates": [_facts(source) for source in found.candidates]})
    if not command:
        return say(found.text)
    if not found.source:
        say(found.text)
        raise typer.Exit(1)
    request = f"Continue the work of the previous chat, {found.source.id}."
    # A batch file would read the brief as commands. The client's hook then brings it.
    prompt = request if command[0].lower().endswith((".cmd", ".bat")) else f"{request}\n\n{found.text}"
    raise typer.Exit(subprocess.call([*command, prompt]))


def _command(client: str) -> list[str]:
    about = part(client).ABOUT
    if not about.started_with:
        raise BadInput(f'{about.title} cannot be started with a prompt. Open it and say "Continue where I left off".')
    program, *options = about.started_with
    if not (path := Machine.current().which(program)):
        raise NotFound(f"{about.title} was not started: `{program}` is not on the PATH.")
    return [path, *options]


def _facts(source: Source) -> dict[str, str]:
    return {
        "id": source.id,
        "agent": source.agent,
        "folder": source.folder,
        "branch": source.branch,
        "seen": source.last,
    }
