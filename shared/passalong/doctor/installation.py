"""Whether what `connect` installed is still there, and still current."""

import os
import re
import shlex
from collections.abc import Iterator

from passalong.clients.kit.changes import holds
from passalong.clients.kit.checks import Setup
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.launcher import Launcher

_INTERPRETER = re.compile(r"^(?:exec )?(.+) -E -P -[cmS] ", re.MULTILINE)
_RECONNECT = "Run `passalong connect`."


def launcher(ours: Launcher) -> Iterator[Finding]:
    """The one file that every client calls."""
    if not ours.write():
        yield Finding("", "launcher", "ok", f"{ours.path} starts this passalong.")
    elif not ours.path.exists():
        yield Finding("", "launcher", "problem", f"{ours.path}, which every client calls, is missing.", _RECONNECT)
    elif not (python := _interpreter(ours)):
        yield Finding("", "launcher", "problem", f"{ours.path} no longer starts passalong.", _RECONNECT)
    elif not os.path.exists(python):
        yield Finding(
            "", "launcher", "problem", f"{ours.path} starts the interpreter {python}, which is gone.", _RECONNECT
        )
    elif python != ours.machine.python:
        message = f"{ours.path} starts the passalong of {python}, and this one runs on {ours.machine.python}."
        yield Finding("", "launcher", "warning", message, "Run `passalong connect` with the one that you want to keep.")
    else:
        yield Finding("", "launcher", "problem", f"{ours.path} is outdated or not executable.", _RECONNECT)


def plugin(setup: Setup) -> Iterator[Finding]:
    """What `connect` would do for a client now, and the likeliest reason."""
    if moved := setup.moved():
        yield setup.problem("plugin", f"The plugin has moved or been deleted: {moved}")
    elif plan := setup.installer.connect():
        steps = "; ".join(dict.fromkeys(change.description for change in plan))
        yield setup.problem("plugin", f"{_drift(setup)}. Connecting would do this: {steps}.")
    else:
        yield setup.ok("plugin", "What `connect` installed is in place and current.")


def published(setup: Setup) -> Iterator[Finding]:
    """The plugin that the user installed from our repository, with the client's own commands."""
    installer = setup.installer
    if not (copy := installer.published_copy()):
        return
    it = f"The plugin from passalong's repository, in {copy},"
    if not installer.is_called_by_published():
        fix = f"Uninstall it in {installer.title}, then run `passalong connect {setup.name}`."
        yield setup.problem("plugin", f"{it} needs sh and the default home, so it misses this passalong.", fix)
    elif holds(copy, installer.published_files()):
        yield setup.ok("plugin", f"{it} is current.")
    else:
        fix = f"Update the marketplace and the plugin in {installer.title}, or upgrade passalong if that is the older."
        yield setup.warning("plugin", f"{it} is from another version than this passalong.", fix)


def _drift(setup: Setup) -> str:
    commands = [*setup.servers(), *filter(None, map(setup.hook, setup.events.values()))]
    if not commands:
        return "The plugin is missing"
    if not (setup.installer.is_called_by_published() or any(map(setup.calls_launcher, commands))):
        return f"The plugin has moved: it does not call {setup.installer.launcher.path}"
    return "The plugin is outdated, changed or disabled"


def _interpreter(ours: Launcher) -> str:
    found = _INTERPRETER.search(ConfigFile.read(ours.path).text)
    try:
        return shlex.split(found[1].replace("%%", "%") if ours.machine.windows else found[1])[0] if found else ""
    except (ValueError, IndexError):
        return ""
