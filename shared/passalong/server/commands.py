"""What the operator does with direct access to the database."""

import json
import re
import socket

import uvicorn
from pydantic import TypeAdapter, ValidationError

from passalong.core.errors import BadInput, PassalongError
from passalong.core.wire import REQUESTS_PER_MINUTE, Email, SignIn
from passalong.server import members
from passalong.server.app import create_app
from passalong.server.database import prepared
from passalong.server.sign_in import admission
from passalong.server.sign_in.provider import Provider

NAME_LIMIT = 100
_DOMAIN = re.compile(r"([a-z0-9-]{1,63}\.){1,9}[a-z0-9-]{1,63}")


def init(url: str, organisation: str, email: str) -> SignIn:
    """Prepare the database, and create an organisation with its first admin."""
    name, address = organisation.strip(), _address(email)
    if not 0 < len(name) <= NAME_LIMIT or not name.isprintable():
        raise BadInput(f"--org must be a name of 1 to {NAME_LIMIT} printable characters.")
    with prepared(url) as tx:
        return members.found(tx, name, address)


def token(url: str, email: str, organisation: str | None, revoke_others: bool) -> SignIn:
    """Issue a new token to a member who has lost theirs."""
    address = _address(email)
    with prepared(url) as tx:
        return members.recover(tx, address, organisation, revoke_others)


def domains(url: str, organisation: str | None, add: str, remove: str) -> list[tuple[str, str]]:
    """Open or close an organisation to a domain's verified addresses. Returns each domain with its organisation."""
    add, remove = (name.strip().lower().removeprefix("@") for name in (add, remove))
    if not all(_DOMAIN.fullmatch(name) for name in (add, remove) if name):
        raise BadInput("A domain must look like example.com, with no wildcard.")
    with prepared(url) as tx:
        if add:
            admission.add_domain(tx, members.organisation_named(tx, organisation), add)
        if remove:
            admission.remove_domain(tx, members.organisation_named(tx, organisation), remove)
        return admission.domains(tx)


def identity_provider(issuer: str, client_id: str, client_secret: str) -> Provider | None:
    """The provider that the operator's options describe, if they describe one."""
    if bool(issuer) != bool(client_id) or (client_secret and not issuer):
        raise BadInput("Browser sign-in needs both --issuer and --client-id.")
    return Provider(issuer, client_id, client_secret) if issuer else None


def openapi() -> str:
    """The document that `/openapi.json` serves. It needs no database."""
    return json.dumps(create_app("", REQUESTS_PER_MINUTE).openapi(), indent=2)


def listen(url: str, host: str, port: int) -> socket.socket:
    """Bring the database up to date and claim the port."""
    with prepared(url) as tx:
        if not tx.run("account", "SELECT id FROM account.organisations LIMIT 1"):
            raise PassalongError("This database has no organisation yet. Run `passalong server init` first.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise PassalongError(f"Cannot listen: {error.strerror}. Choose another --host or --port.") from None
    # asyncio sets this only on sockets that it made; without it, each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(url: str, listener: socket.socket, requests_per_minute: int, address: str, provider: Provider | None) -> None:
    """Answer requests until the process is told to stop."""
    # An access log would record what people search for. Idle connections stay open between prompts.
    app = create_app(url, requests_per_minute, address, provider)
    config = uvicorn.Config(app, access_log=False, timeout_keep_alive=75)
    uvicorn.Server(config).run([listener])


def _address(email: str) -> str:
    try:
        return TypeAdapter[str](Email).validate_python(email.strip())
    except ValidationError:
        raise BadInput("--email must be an address such as admin@example.com.") from None
