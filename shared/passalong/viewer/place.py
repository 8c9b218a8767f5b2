"""Where the user was, so that an action can lead back there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

_PATHS = ("/", "/chat", "/memory")


@dataclass(frozen=True)
class Place:
    """A page and its fields, of which `row` is a position in its list. It travels as text in the field `back`."""

    path: str = "/"
    query: Mapping[str, object] = field(default_factory=dict)

    @staticmethod
    def read(back: str) -> "Place":
        """The place that a `back` field names, or else the list of memories."""
        path, _, query = back.partition("?")
        return Place(path, dict(parse_qsl(query))) if path in _PATHS else Place()

    def __str__(self) -> str:
        given = {name: value for name, value in self.query.items() if value}
        return f"{self.path}?{urlencode(given, errors='replace')}"

    def having(self, **fields: object) -> "Place":
        """This place with more fields."""
        return Place(self.path, {**self.query, **fields})

    def list_behind(self) -> "Place":
        """This list; or, for one memory's page, the list from which it was opened."""
        behind = Place.read(str(self.query.get("back", ""))) if self.path == "/memory" else self
        return Place() if behind.path == "/memory" else behind
