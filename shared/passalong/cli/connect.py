"""`passalong connect` and `disconnect`."""

import os
import shutil
import sys
from contextlib import suppress
from typing import Annotated

import typer

from passalong.cli import first_use
from passalong.cli.config import spelled
from passalong.cli.output import confirm, say, warn
from passalong.clients import connect as installing
from passalong.clients.kit.remote import is_known_elsewhere
from passalong.clients.registry import NAMES, client_named, part
from passalong.core import optional, requester, sign_in
from passalong.core.connections import connections
from passalong.core.errors import BadInput, Declined, NoTeam, NotFound
from passalong.core.home import Home
from passalong.core.project import find_project
from passalong.core.settings import Settings
from passalong.embeddings import installed, model
from passalong.memory.chats.caller import Store, has_store
from passalong.service import control
from passalong.team import vault
from passalong.team.api import server_url

Clients = Annotated[list[str] | None, typer.Argument(metavar="[CLIENT]...", help=f"Any of {', '.join(NAMES)}.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")]

_BY_NAME = f"run `passalong connect NAME` with {', '.join(NAMES)}."
_DONE = {"Write": "Wrote", "Edit": "Edited", "Delete": "Deleted", "Run": "Ran"}
_QUESTIONS = {
    "capture": "Keep short, verified outcomes without being asked?",
    "history": "Keep redacted prompts and replies, so that past chats can be searched?",
    "share": "Share verified project lessons with your team, once you have one?",
}


def connect(
    clients: Clients = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Take the defaults without asking.")] = False,
    history: Annotated[bool, typer.Option("--history", help="Keep and search past chats.")] = False,
    share: Annotated[bool, typer.Option("--share", help="Share verified lessons with your team.")] = False,
    dry_run: DryRun = False,
    remote: Annotated[
        bool, typer.Option("--remote", help="Only print configurations that reach the team server's MCP address.")
    ] = False,
    url: Annotated[str, typer.Option(help="With --remote: the server, if not the one you are signed in to.")] = "",
    # From scripts/install, which has done its job even if there is no client yet.
    just_installed: Annotated[bool, typer.Option("--just-installed", hidden=True)] = False,
) -> None:
    """Install into the named clients, or all that are found. Run it again to repair or after an upgrade.

    Example: passalong connect claude codex --yes
    """
    home = Home.find()
    if (url and not remote) or (remote and (history or share)):
        raise BadInput("--url goes only with --remote, and --history and --share only without it.")
    if remote:
        _print_remote(home, _checked(clients), url)
        return
    names = _checked(clients) or installing.found(home)
    if not names and just_installed:
        say("passalong is installed, and found no client to connect.", "", "Next:")
        say("- Install a client, or put its command on your PATH. Then run `passalong connect`.", f"- Or {_BY_NAME}")
        return
    if not names:
        raise NotFound(f"No client was found. Install one, or {_BY_NAME}")
    interactive = not (yes or dry_run) and sys.stdin.isatty()
    settings = _choices(home, {"history": history, "share": share}, ask=interactive)
    if not dry_run:
        settings.save(home)
    reports = installing.connect(home, names, dry_run=dry_run)
    _print(reports, "connected", "already connected", dry_run)
    say(", ".join(f"{name} {spelled(getattr(settings, name))}" for name in _QUESTIONS) + ": see `passalong config`.")
    if not dry_run:
        Store(home).close()
        _fetch_model(home, settings)
        if any(client_named(name).waits_briefly_for_tools for name in connections(home)):
            from passalong.service import mcp  # The SDK takes a second to load.

            mcp.prepare_handshakes(home)
    changed = [report.client for report in reports if report.actions and not report.error]
    try:
        if interactive and changed:
            first_use.offer_past_chats(home)
            first_use.prove_handoff(home, changed)
    finally:  # Whoever interrupts a long import still has to restart the clients.
        _finish(reports)


def disconnect(
    clients: Clients = None,
    erase: Annotated[bool, typer.Option("--erase", help="Then delete every memory and setting too.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Erase without asking.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Remove passalong from the named clients, or from all. Memories stay, unless you erase them.

    Example: passalong disconnect codex
    """
    home = Home.find()
    if erase and clients:
        raise BadInput("--erase is for all clients at once. Leave out their names.")
    if erase and not (yes or dry_run or confirm(f"Delete every memory and setting in {home.path}?", False)):
        raise Declined("Nothing was changed. Add --yes to erase without being asked.")
    reports = installing.disconnect(home, _checked(clients), dry_run=dry_run)
    _print(reports, "disconnected", "not connected", dry_run)
    if not dry_run:
        control.stop(home)
    _finish(reports)
    if erase and not dry_run:
        _erase(home)
    elif not dry_run and not connections(home) and has_store(home):
        say(f"Your memories stay in {home.path}. `passalong disconnect --erase` deletes them.")


def _checked(clients: list[str] | None) -> list[str]:
    return [client_named(name.lower()).name for name in clients or ()]


def _print_remote(home: Home, names: list[str], url: str) -> None:
    """One client's configuration is all of standard output, so that it can be sent to a file."""
    if not url and (credentials := sign_in.current(home)):
        url = credentials.url
    if not url:
        raise NoTeam("Name the team server with --url, or run `passalong login URL` first.")
    url, project = server_url(url), find_project(requester.folder())
    explain = warn if len(names) == 1 else say
    for name in names or NAMES:
        title = part(name).ABOUT.title
        if remote := part(name, "install").Install.remote:
            explain(f"{title}, in {remote.file}:")
            say(remote.text(name, url, project))
        elif len(names) == 1:
            raise BadInput(f"{title} cannot take a token from the environment. Connect it without --remote.")
        else:
            say(f"{title} cannot take a token from the environment.")
        explain("")
    explain(f"Set {sign_in.TOKEN_VARIABLE} where the client runs, to a token from `passalong tokens --new LABEL`.")
    if not is_known_elsewhere(project):
        explain("This folder has no git remote, so no project is named. Notes will be saved for everywhere.")


def _choices(home: Home, switched_on: dict[str, bool], ask: bool) -> Settings:
    """The first connect asks. A later one changes only what an option names."""
    settings = Settings.load(home)
    first = not os.path.exists(home.file("config.json"))
    for name, question in _QUESTIONS.items():
        answer = switched_on.get(name) or (confirm(question, getattr(settings, name)) if ask and first else None)
        settings = settings if answer is None else settings.changed({name: answer})
    return settings


def _fetch_model(home: Home, settings: Settings) -> None:
    warn(*(feature.absence for feature in optional.missing()))
    if settings.model != installed.NONE and optional.MEANING.is_installed and not installed.folder(home, settings):
        say(f"Fetching the search model {settings.model}, once.")
        try:
            model.fetch(home, settings.model)
        except BadInput as error:
            warn(f"{error} Until then, search matches words only.")


def _print(reports: list[installing.Report], changed: str, unchanged: str, dry_run: bool) -> None:
    for report in reports:
        outcome = "failed" if report.error else "would be " * dry_run + changed if report.actions else unchanged
        say(f"{report.title}: {outcome}")
        # In the imperative, a step would read as one that is left to the user.
        for verb, _, rest in (action.partition(" ") for action in report.actions):
            say(f"  Would {verb.lower()} {rest}" if dry_run else f"  {_DONE[verb]} {rest}")


def _finish(reports: list[installing.Report]) -> None:
    if steps := [step for report in reports for step in report.next_steps]:
        say("", "Next:", *(f"- {step}" for step in steps))
    if errors := [f"{report.title}: {report.error}" for report in reports if report.error]:
        warn(*errors)
        raise typer.Exit(1)


def _erase(home: Home) -> None:
    vault.discard(home)
    for path in home.own_paths():
        (shutil.rmtree if os.path.isdir(path) else os.unlink)(path)
    for folder in (home.file("bin"), home.file("plugins"), home.path):
        with suppress(OSError):  # It holds something that is not ours, or was never made.
            os.rmdir(folder)
    say(f"Erased everything that passalong kept in {home.path}.")
