"""What a program can do with memory, wherever that is."""

from abc import ABC, abstractmethod

from passalong.core.errors import BadInput
from passalong.core.memory import Memory
from passalong.core.wire import MOST_MATCHES
from passalong.core.wire import Kind as Kind

AGENT = "api"


class MemoryWarning(UserWarning):
    """A result may be incomplete, as when the team server cannot be reached."""


class Client(ABC):
    """A method that cannot do its work raises a `PassalongError`, whose message names the next step."""

    @abstractmethod
    def remember(self, text: str, *, kind: Kind = "personal", project: str = "") -> Memory:
        """Save a statement without its secrets and private parts. `project` is a remote or `everywhere`."""

    @abstractmethod
    def recall(self, query: str = "", *, project: str = "", limit: int = 10) -> list[Memory]:
        """The best matches, of all projects unless one is named. With no query, the newest memories."""

    @abstractmethod
    def context(self) -> str:
        """The standing memories of this client's project and of everywhere, framed for a model. Empty if none."""

    @abstractmethod
    def promote(self, id: str) -> Memory:
        """Share a personal memory with the team. It cannot be made personal again."""

    @abstractmethod
    def forget(self, id: str) -> None:
        """Erase a memory for good."""


def checked_limit(limit: int) -> int:
    """A number of results that both clients can give."""
    if not 1 <= limit <= MOST_MATCHES:
        raise BadInput(f"The limit runs from 1 to {MOST_MATCHES}.")
    return limit
