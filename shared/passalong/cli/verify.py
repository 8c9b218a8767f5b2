"""`passalong verify`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say, table, warn
from passalong.core.errors import BadInput
from passalong.core.home import Home
from passalong.doctor import verify as verifying
from passalong.doctor.live import watch


def verify(
    clients: Annotated[
        list[str] | None, typer.Argument(metavar="[FROM TO]", help="Two clients. Without them, every pair is tried.")
    ] = None,
    live: Annotated[bool, typer.Option("--live", help="Give two prompts to type into the real clients.")] = False,
    json: AsJson = False,
) -> None:
    """Send a test decision and an unfinished task from one client's hooks to another's. No model is used.

    Example: passalong verify claude codex
    """
    # Like Ctrl-C, these must leave through the code that removes the test decision.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)

    def tell(text: str) -> None:
        (warn if json else say)(text)
        sys.stdout.flush()

    home = Home.find()
    if not live:
        verdict = verifying.verify(home, clients or (), Path.cwd())
    elif pair := verifying.checked(home, clients or ()):
        verdict = watch(home, pair[0], pair[1], tell)
    else:
        raise BadInput("--live needs two clients, as in `passalong verify claude codex --live`.")
    passed = not any(handoff.failure for handoff in verdict.handoffs)
    if json:
        rows = [{"from": h.writer, "to": h.reader, "ok": not h.failure, "failure": h.failure} for h in verdict.handoffs]
        print_json({"ok": passed, "items": rows, "unproven": verdict.unproven})
    else:
        _print(verdict)
    if not passed:
        raise typer.Exit(1)


def _print(verdict: verifying.Verdict) -> None:
    cells: dict[str, dict[str, str]] = {}
    for handoff in verdict.handoffs:
        cells.setdefault(handoff.writer, {})[handoff.reader] = "FAILED" if handoff.failure else "ok"
    table(["from \\ to", *next(iter(cells.values()))], ([writer, *row.values()] for writer, row in cells.items()))
    if failures := list(dict.fromkeys(handoff.failure for handoff in verdict.handoffs if handoff.failure)):
        say("", *failures, "`passalong doctor` names the fix.")
    say("", "This does not prove:", *(f"- {line}" for line in verdict.unproven))
