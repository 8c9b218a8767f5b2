"""`passalong config`."""

import os
from dataclasses import asdict
from typing import Annotated

import typer

from passalong.cli.output import AsJson, fields, print_json, say
from passalong.cli.session import session
from passalong.core.errors import BadInput
from passalong.core.home import Home
from passalong.embeddings import installed, model
from passalong.memory import projects
from passalong.memory.chats.caller import Store, is_enabled
from passalong.service.tools import settings

_SWITCH = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "no": False, "0": False}
_NAMES = ("capture", "capture_headless", "history", "share", "budget", "model", "enabled")


def config(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(_NAMES)}.", show_default=False)] = "",
    value: Annotated[str, typer.Argument(help="Its new value.", show_default=False)] = "",
    project: Annotated[str, typer.Option(help="The project that `enabled` is about, if not this one.")] = "",
    json: AsJson = False,
) -> None:
    """Show the settings, or change one.

    \b
    capture on|off            keep outcomes without being asked
    capture_headless on|off   also from one-shot runs, such as claude -p
    history on|off            keep and search past chats; off erases them
    share on|off              share verified project lessons with your team
    budget N                  characters in a chat's start block, 200 to 20000
    model NAME                a hub name, a folder, or none
    enabled on|off            passalong as a whole, for one project

    Example: passalong config history on
    """
    name = name.lower().replace("-", "_")
    if name and name not in _NAMES:
        raise BadInput(f"There is no setting {name!r}. Run `passalong config NAME VALUE` with {', '.join(_NAMES)}.")
    if project and name not in ("", "enabled"):
        raise BadInput("Only `enabled` is set for each project. Leave out --project to change the others.")
    with session(up_to_date=False) as (store, caller):
        where = projects.look_up(store, project, caller.project) if project else caller.project
        lines: list[str] = []
        if value and name == "enabled":
            lines = settings.switch_project(store, where, _switch(value))
        elif value:
            lines = settings.choose(store, {name: _parsed(store, name, value)})
        current = {**asdict(store.settings), "enabled": is_enabled(store, where)}
    shown = {name: current[name]} if name else current
    if json:
        return print_json(shown)
    fields({key: spelled(setting) + (f" for {where.id}" if key == "enabled" else "") for key, setting in shown.items()})
    return say(*lines)


def spelled(setting: object) -> str:
    """A setting as it is typed."""
    if isinstance(setting, tuple):
        return "\n".join(setting)
    return ("on" if setting else "off") if isinstance(setting, bool) else str(setting)


def _parsed(store: Store, name: str, value: str) -> object:
    if name == "budget":
        digits = value.replace(",", "").replace("_", "")
        return int(digits) if digits.isdecimal() and len(digits) < 10 else value
    return _model(store.home, value) if name == "model" else _switch(value)


def _model(home: Home, value: str) -> str:
    if value.lower() in (installed.NONE, "off"):
        return installed.NONE
    folder = os.path.abspath(os.path.expanduser(value))
    name = folder if os.path.isdir(folder) else value
    model.fetch(home, name)
    return name


def _switch(value: str) -> bool:
    if value.lower() not in _SWITCH:
        raise BadInput(f"This setting is on or off, not {value!r}. Nothing was changed.")
    return _SWITCH[value.lower()]
