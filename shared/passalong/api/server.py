"""A team server's memory, over its REST API. Nothing is stored on this machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self
from urllib.parse import urlencode

from pydantic import ValidationError

from passalong.api.client import AGENT, Client, Kind, checked_limit
from passalong.core import requester, wire
from passalong.core.errors import BadInput, Declined, NotFound, ServerFailure
from passalong.core.memory import DELIVERED, EVERYWHERE, Memory
from passalong.memory.chats.caller import Caller, Store, has_store
from passalong.memory.saving import keeping
from passalong.service.tools import session
from passalong.team.api import Api
from passalong.team.connection import Connection
from passalong.text.clean import clean


class Server(Client):
    """With no `url` and `token`, it uses PASSALONG_API_URL and PASSALONG_API_TOKEN, or else the saved sign-in.

    `project` is a remote or a project's id. `agent` is named as each memory's source. Use it in a `with` block.
    """

    def __init__(self, url: str = "", token: str = "", *, project: str = EVERYWHERE, agent: str = AGENT) -> None:
        if bool(url) != bool(token):
            raise BadInput("Give both the server's URL and a token, or neither.")
        self._api = Api(url, token) if url else Connection.current(requester.home()).api
        self._project, self._agent = project, agent

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._api.__exit__()

    def remember(self, text: str, *, kind: Kind = "personal", project: str = "") -> Memory:
        if _agents_chat():
            raise Declined("In an agent's shell a text is the model's note, which only `Local` can check. Use that.")
        with _same_errors():
            # The server filters too, but a secret should not travel at all.
            body = wire.NewMemory(
                text=keeping.checked_text(text), kind=kind, project=project or self._project, agent=self._agent
            )
            return _record(self._api.ask("POST", "/v1/memories", wire.WireMemory, body))

    def recall(self, query: str = "", *, project: str = "", limit: int = 10) -> list[Memory]:
        _require_recall()
        asked = urlencode({"query": clean(query), "project": project, "limit": checked_limit(limit)})
        with _same_errors():
            return list(map(_record, self._api.ask("GET", f"/v1/memories/search?{asked}", wire.Matches).items))

    def context(self) -> str:
        _require_recall()
        with _same_errors():
            asked = urlencode({"project": self._project})
            return self._api.ask("GET", f"/v1/memories/context?{asked}", wire.Context).text

    def promote(self, id: str) -> Memory:
        with _same_errors():
            return _record(self._api.ask("POST", f"{_path(id)}/promote", wire.WireMemory))

    def forget(self, id: str) -> None:
        with _same_errors():
            self._api.send("DELETE", _path(id))


def _agents_chat() -> Caller | None:
    """The chat in whose shell this program runs, if this machine knows of one."""
    if not has_store(requester.home()):
        return None
    with Store(requester.home()) as store:
        return session.chat_of_shell(store, requester.folder())


def _require_recall() -> None:
    if caller := _agents_chat():
        caller.require_recall()


def _path(id: str) -> str:
    return f"/v1/memories/{wire.Promote(id=id).id}"


def _record(memory: wire.WireMemory) -> Memory:
    return Memory(**memory.model_dump(), state=DELIVERED)


@contextmanager
def _same_errors() -> Iterator[None]:
    """Raise what `Local` would raise for bad input and for an unknown id."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"The {fault['loc'][0]} cannot be used: {fault['msg']}. Nothing was changed.") from None
    except ServerFailure as failure:
        if same := {"not_found": NotFound, "invalid": BadInput}.get(failure.reason):
            raise same(str(failure)) from None
        raise
