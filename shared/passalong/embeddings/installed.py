"""Which model is on this machine, as noted in `model.json`. A hook reads it; nothing here loads a model."""

import json
import os

from passalong.core import optional
from passalong.core.home import Home, write_atomically
from passalong.core.settings import Settings

NONE = "none"


def folder(home: Home, settings: Settings) -> str:
    """Where the chosen model's files are, or nothing if they have not been fetched or nothing here can run them."""
    try:
        with open(home.file("model.json"), "rb") as file:
            path = json.load(file)[settings.model]
    except (OSError, ValueError, LookupError, TypeError):
        return ""
    return str(path) if os.path.isdir(path) and optional.MEANING.is_installed else ""


def note(home: Home, model: str, path: str) -> None:
    """Record where a model's files are, since clients strip the variables that locate the hub's cache."""
    home.folder()
    write_atomically(home.file("model.json"), json.dumps({model: path}).encode())


def why_unused(home: Home, settings: Settings) -> str:
    """Why there is no neural search, or nothing if there is."""
    if settings.model == NONE:
        return "off"
    if not optional.MEANING.is_installed:
        return f"{optional.MEANING.package} is not installed"
    return "" if folder(home, settings) else "no model"
