"""The Python API: `Local` for this machine's memory, and `Server` for a team server's. Both are a `Client`."""

from passalong.api.client import Client, Kind, MemoryWarning
from passalong.api.local import Local
from passalong.api.server import Server
from passalong.core.errors import BadInput, Declined, NoTeam, NotFound, PassalongError, ServerFailure
from passalong.core.memory import Memory

__all__ = [
    "BadInput",
    "Client",
    "Declined",
    "Kind",
    "Local",
    "Memory",
    "MemoryWarning",
    "NoTeam",
    "NotFound",
    "PassalongError",
    "Server",
    "ServerFailure",
]
