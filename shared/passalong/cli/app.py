"""The command line: its list of commands, and the one place where errors become messages."""

import ast
import io
import os
import sys
from collections.abc import Iterable
from functools import cache
from pkgutil import get_data, resolve_name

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


def application(names: Iterable[str] = COMMANDS, only_listed: Iterable[str] = ()) -> typer.Typer:
    """The command line with some of its commands, by default all. Those that are `only_listed` cannot be run."""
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
            app.command(name, short_help=_summary(command.__doc__))(command)
    for name in only_listed:
        app.command(name, short_help=_summary(_docstring(name)))(lambda: None)
    return app


def run() -> None:
    """Run a command. Text goes out as UTF-8 whatever the locale says, so that no memory is unprintable."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # Python has none if it was closed.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _application_for(sys.argv[1:])(prog_name="passalong")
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


def _application_for(arguments: list[str]) -> typer.Typer:
    """The least that these arguments need. Loading every command takes a second."""
    if "_PASSALONG_COMPLETE" in os.environ:  # A shell asks for completions, and gives no arguments.
        return application()
    named = [word for word in arguments if word in COMMANDS][:1]
    if named and named[0] == arguments[0]:
        return application(named)
    return application(named, only_listed=[name for name in COMMANDS if name not in named])


def _docstring(name: str) -> str:
    """A command's docstring, read without loading its module. A group of commands has its module's."""
    module, _, function = COMMANDS[name].partition(":")
    source = ast.parse(get_data("passalong.cli", f"{module}.py") or b"")
    functions = (node for node in source.body if isinstance(node, ast.FunctionDef) and node.name == function)
    return ast.get_docstring(next(functions, None) or source) or ""


def _summary(docstring: str) -> str:
    """Its first sentence. Left to itself, the list of commands cuts each summary off at the end of its line."""
    return docstring.partition("\n")[0].partition(". ")[0].rstrip(".") + "."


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
