"""The HTTP side of the viewer: who may ask, how much, and the headers that keep a page to itself."""

import secrets
import socket
import sys
from contextlib import AbstractContextManager
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from uvicorn.protocols.http.h11_impl import H11Protocol

from passalong.core.errors import BadInput
from passalong.core.home import Home
from passalong.viewer.site import Site

_LOOPBACK = "127.0.0.1"
# Room for the longest memory in any script, percent-encoded, and for an edit that is refused for its length.
_LARGEST_FORM = 256 * 1024
_LONGEST_ADDRESS = 16 * 1024
_MOST_FIELDS = 100
_REQUEST_SECONDS = 20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Connection": "close",
    "Server": "passalong",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With `no-referrer`, browsers send "Origin: null" from our own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Viewer(AbstractContextManager["Viewer"]):
    """Serves the site on loopback.

    The token travels in every address and not in a cookie, which browsers send to every port of a host.
    """

    def __init__(self, home: Home, folder: str, port: int) -> None:
        try:
            self.socket = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            raise BadInput(f"Port {port} cannot be used: {error.strerror}. Choose another, or omit --port.") from error
        port = self.socket.getsockname()[1]
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")}
        self.site = Site(home, folder, secrets.token_urlsafe(32))
        self.url = f"http://{_LOOPBACK}:{port}{self.site.link('/')}"
        # A browser's command line stays readable to other users, so it gets a ticket that works once.
        ticket = secrets.token_urlsafe(32)
        self._tickets = {ticket: self.site.link("/")}
        self.single_use_url = f"http://{_LOOPBACK}:{port}/?ticket={ticket}"
        app = Starlette(routes=[Route("/{path:path}", self._answer, methods=["GET", "POST"])])
        # Only errors are logged: addresses hold the token and the words that were searched for.
        config = uvicorn.Config(app, http=_Connection, ws="none", headers=[*_HEADERS.items()], log_level="error")
        self.server = uvicorn.Server(config)

    def __exit__(self, *_: object) -> None:
        self.socket.close()

    def serve_forever(self) -> None:
        """Answer requests until Ctrl-C."""
        self.server.run([self.socket])

    async def _answer(self, request: Request) -> Response:
        self._check_sender(request)
        path, query = request.scope["raw_path"].decode(), request.scope["query_string"].decode()
        if len(path) + len(query) > _LONGEST_ADDRESS:
            raise HTTPException(HTTPStatus.REQUEST_URI_TOO_LONG, "This address is too long. Search for fewer words.")
        fields = _fields(query)
        if first_page := self._tickets.pop(fields.get("ticket", ""), ""):
            return RedirectResponse(first_page, HTTPStatus.SEE_OTHER)
        if not secrets.compare_digest(fields.get("token", "").encode(), self.site.token.encode()):
            reason = "Open the address that `passalong view` printed. It is new each time."
            raise HTTPException(HTTPStatus.FORBIDDEN, reason)
        if request.method == "POST":
            fields |= _fields(await _form(request))
        return await run_in_threadpool(self.site.respond, request.method, path, fields)

    def _check_sender(self, request: Request) -> None:
        """Refuse a name that an outside site has pointed at loopback, and a form on another site's page."""
        host, origins = request.headers.get("Host", "").lower(), request.headers.getlist("Origin")
        if host not in self._hosts:
            raise HTTPException(HTTPStatus.FORBIDDEN, "The viewer answers only at the address that it printed.")
        if (origins or request.method == "POST") and origins != [f"http://{host}"]:
            raise HTTPException(HTTPStatus.FORBIDDEN, "The viewer takes requests only from its own pages.")


class _Connection(H11Protocol):
    """Left alone, uvicorn waits for a request for ever, and refuses a broken one without our headers."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.loop.call_later(_REQUEST_SECONDS, self.eof_received)

    def eof_received(self) -> None:
        if self.cycle is None:
            self.transport.close()  # A browser opens connections that it may never use.
        elif self.cycle.more_body and not self.transport.is_closing():
            self.send_400_response("The request was cut short. Nothing was changed: send it again.")

    def send_400_response(self, msg: str) -> None:
        status = HTTPStatus.LENGTH_REQUIRED if "Content-Length" in str(sys.exception()) else HTTPStatus.BAD_REQUEST
        headers = "".join(f"{name}: {value}\r\n" for name, value in _HEADERS.items())
        self.transport.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{headers}\r\n{msg}".encode())
        self.transport.close()


async def _form(request: Request) -> str:
    if "Content-Length" not in request.headers or "Transfer-Encoding" in request.headers:
        raise HTTPException(HTTPStatus.LENGTH_REQUIRED, "A form needs a Content-Length. Nothing was changed.")
    if int(request.headers["Content-Length"]) > _LARGEST_FORM:
        reason = f"A form holds at most {_LARGEST_FORM // 1024} KB. Nothing was changed: go back and shorten it."
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    try:
        return (await request.body()).decode(errors="replace")
    except ClientDisconnect:
        raise HTTPException(HTTPStatus.BAD_REQUEST) from None


def _fields(encoded: str) -> dict[str, str]:
    try:
        return dict(parse_qsl(encoded, max_num_fields=_MOST_FIELDS))
    except ValueError:
        raise HTTPException(HTTPStatus.BAD_REQUEST, f"A request has at most {_MOST_FIELDS} fields.") from None
