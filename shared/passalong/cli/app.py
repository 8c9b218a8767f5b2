"""The command line: its list of commands, and the one place where errors become messages."""

import io
import sys
from collections.abc import Iterable
from functools import cache
from pkgutil import resolve_name

import typer

from passalong import __version__
from passalong.cli import output
from passalong.core import requester
from passalong.core.errors import PassalongError
from passalong.core.trace import describe
from passalong.relay import Message

# Each command's function within `passalong.cli`. Only the module of the command that is run gets loaded.
COMMANDS = {
    "connect": "connect:connect",
    "disconnect": "connect:disconnect",
    "doctor": "doctor:doctor",
    "verify": "verify:verify",
    "remember": "remember:remember",
    "recall": "read:recall",
    "list": "read:list_memories",
    "show": "read:show",
    "edit": "correct:edit",
    "pin": "correct:pin",
    "restore": "correct:restore",
    "forget": "forget:forget",
    "review": "review:review",
    "promote": "correct:promote",
    "resume": "resume:resume",
    "chats": "chats:chats",
    "projects": "projects:app",
    "config": "config:config",
    "login": "account:login",
    "logout": "account:logout",
    "whoami": "account:whoami",
    "invite": "account:invite",
    "members": "account:members",
    "tokens": "account:tokens",
    "status": "status:status",
    "view": "view:view",
    "sync": "status:sync",
    "import": "transfer:import_memories",
    "export": "transfer:export",
    "hook": "plumbing:hook",
    "mcp": "plumbing:mcp",
    "server": "server:app",
}


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with some of its commands, by default all."""
    app = typer.Typer(
        name="passalong",
        help="One memory for every coding agent. Start with `passalong connect`.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in names:
        command = resolve_name(f"passalong.cli.{COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            # Left to itself, the list of commands cuts each summary off at the end of its line.
            summary = command.__doc__.partition("\n")[0].partition(". ")[0].rstrip(".")
            app.command(name, short_help=f"{summary}.")(command)
    return app


def run() -> None:
    """Run a command. Text goes out as UTF-8 whatever the locale says, so that no memory is unprintable."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        application([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)(prog_name="passalong")
    except (PassalongError, OSError) as error:
        output.warn(describe(error))
        sys.exit(1)


def run_relayed(request: Message) -> Message:
    """Run a command in the service. The reply is empty if the relay should run it itself, to show help or a fault."""
    arguments, status = request["arguments"], 0
    if {"-h", "--help"} & {*arguments}:
        return {}
    with requester.serving(request), output.captured(request["width"]) as terminal:
        try:
            _command(arguments[0]).main(arguments, "passalong", standalone_mode=False)
        except (PassalongError, OSError) as error:
            output.warn(describe(error))
            status = 1
        except Exception:
            return {}
    return {"status": status, "output": terminal.output.getvalue(), "errors": terminal.errors.getvalue()}


@cache
def _command(name: str) -> typer.core.TyperGroup:
    return typer.main.get_group(application([name]))


def _version(asked: bool) -> None:
    if asked:
        print(f"passalong {__version__}")
        raise typer.Exit


def _options(
    version: bool = typer.Option(False, "--version", callback=_version, is_eager=True, help="Print the version."),
) -> None:
    pass
