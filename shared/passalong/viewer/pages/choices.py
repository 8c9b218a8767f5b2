"""The three choices."""

from passalong.core.errors import BadInput
from passalong.service.tools import settings
from passalong.viewer.place import Place
from passalong.viewer.visit import Done, Show, Visit

_CHOICES = ("capture", "history", "share")


def listing(visit: Visit) -> Show:
    """Each choice with its switch."""
    return Show("choices.html", {"settings": visit.store.settings, "has_team": bool(visit.store.account)})


def choose(visit: Visit) -> Show | Done:
    """Change one choice. Switching history off erases it, so that asks first."""
    name, on = visit["name"], visit.switch("value")
    if name not in _CHOICES:
        raise BadInput(f"The choices are {', '.join(_CHOICES)}. Nothing was changed.")
    if name == "history" and not on and not visit["confirmed"]:
        return Show("erase_history.html", {})
    lines = settings.choose(visit.store, {name: on})
    return Done(" ".join((f"{name.title()} is {visit['value']}.", *lines)), Place("/choices"))
