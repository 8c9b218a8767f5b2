"""The features that need a compiled library which is not published for every system and Python."""

from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec


@dataclass
class Feature:
    """Something that passalong can go without. `instead` is what happens then."""

    name: str
    package: str
    module: str
    instead: str

    @cached_property
    def is_installed(self) -> bool:
        """Whether its library is here. Nothing is loaded to find out."""
        return find_spec(self.module) is not None

    @property
    def absence(self) -> str:
        """What to tell a user who goes without it."""
        return f"{self.name} is left out, because {self.package} is not installed for this Python: {self.instead}."


MEANING = Feature("Search by meaning", "onnxruntime", "onnxruntime", "search matches words only")
SECOND_SCAN = Feature(
    "The second scan for secrets", "kingfisher-secret-scanner", "kingfisher_sdk", "only our own rules redact secrets"
)


def missing() -> list[Feature]:
    """The features that this installation goes without."""
    return [feature for feature in (MEANING, SECOND_SCAN) if not feature.is_installed]
