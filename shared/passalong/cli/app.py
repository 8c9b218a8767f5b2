"""The command line: its list of commands, and the one place where errors become messages."""

import io
import sys
from collections.abc import Callable

import typer

from passalong import __version__
from passalong.cli import (
    account,
    chats,
    config,
    connect,
    correct,
    doctor,
    plumbing,
    read,
    remember,
    server,
    status,
    transfer,
    verify,
    view,
)
from passalong.cli.output import warn
from passalong.core.errors import PassalongError
from passalong.core.trace import describe

app = typer.Typer(
    name="passalong",
    help="One memory for every coding agent. Start with `passalong connect`.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

COMMANDS: dict[str, Callable[..., None]] = {
    "connect": connect.connect,
    "disconnect": connect.disconnect,
    "doctor": doctor.doctor,
    "verify": verify.verify,
    "remember": remember.remember,
    "recall": read.recall,
    "list": read.list_memories,
    "show": read.show,
    "edit": correct.edit,
    "pin": correct.pin,
    "restore": correct.restore,
    "forget": correct.forget,
    "promote": correct.promote,
    "chats": chats.chats,
    "config": config.config,
    "login": account.login,
    "logout": account.logout,
    "whoami": account.whoami,
    "invite": account.invite,
    "members": account.members,
    "tokens": account.tokens,
    "status": status.status,
    "view": view.view,
    "sync": status.sync,
    "import": transfer.import_memories,
    "export": transfer.export,
    "hook": plumbing.hook,
    "mcp": plumbing.mcp,
}
for name, command in COMMANDS.items():
    # Left to itself, the list of commands cuts each summary off at the end of its line.
    app.command(name, short_help=(command.__doc__ or "").partition("\n")[0].partition(". ")[0].rstrip(".") + ".")(
        command
    )
app.add_typer(server.app, name="server")


def _version(asked: bool) -> None:
    if asked:
        print(f"passalong {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_version, is_eager=True, help="Print the version."),
) -> None:
    pass


def run() -> None:
    """Run a command. Text goes out as UTF-8 whatever the locale says, so that no memory is unprintable."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="passalong")
    except (PassalongError, OSError) as error:
        warn(describe(error))
        sys.exit(1)
