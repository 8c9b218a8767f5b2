"""The HTTP side of the viewer: who may ask, how much, and the headers that keep a page to itself."""

import secrets
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

from passalong.core.errors import BadInput
from passalong.core.home import Home
from passalong.viewer.site import Response, Site

_LOOPBACK = "127.0.0.1"
# Room for the longest memory in any script, percent-encoded, and for an edit that is refused for its length.
_LARGEST_FORM = 256 * 1024
_LONGEST_ADDRESS = 16 * 1024
_MOST_FIELDS = 20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With `no-referrer`, browsers send "Origin: null" from our own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Viewer(socketserver.ThreadingTCPServer):
    """Serves the site on loopback. `http.server.HTTPServer` would ask DNS for this machine's name.

    The token travels in every address and not in a cookie, which browsers send to every port of a host.
    """

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # On Windows it would let another program share the port.

    def __init__(self, home: Home, folder: str, port: int) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise BadInput(f"Port {port} cannot be used: {error.strerror}. Choose another, or omit --port.") from error
        port = self.server_address[1]
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")}
        self.site = Site(home, folder, secrets.token_urlsafe(32))
        self.url = f"http://{_LOOPBACK}:{port}{self.site.link('/')}"
        # A browser's command line stays readable to other users, so it gets a ticket that works once.
        ticket = secrets.token_urlsafe(32)
        self.tickets = {ticket: self.site.link("/")}
        self.single_use_url = f"http://{_LOOPBACK}:{port}/?ticket={ticket}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no error."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.response = Response(status, reason, "text/plain")


class _Handler(BaseHTTPRequestHandler):
    server: Viewer
    timeout = 20

    def do_GET(self) -> None:
        try:
            response = self._answer()
        except _Refused as refused:
            response = refused.response
        body = response.body.encode(errors="replace")
        self.send_response(response.status)
        self.send_header("Content-Type", f"{response.type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        if response.location:
            self.send_header("Location", response.location)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def end_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        super().end_headers()

    def version_string(self) -> str:
        return "passalong"

    def log_message(self, format: str, *args: object) -> None:
        """Nothing is logged: addresses hold the token and the words that were searched for."""

    def _answer(self) -> Response:
        self._check_sender()
        if len(self.path) > _LONGEST_ADDRESS:
            raise _Refused(HTTPStatus.REQUEST_URI_TOO_LONG, "This address is too long. Search for fewer words.")
        path, _, query = self.path.partition("?")
        fields = _fields(query)
        if first_page := self.server.tickets.pop(fields.get("ticket", ""), ""):
            return Response(HTTPStatus.SEE_OTHER, location=first_page)
        if not secrets.compare_digest(fields.get("token", "").encode(), self.server.site.token.encode()):
            raise _Refused(HTTPStatus.FORBIDDEN, "Open the address that `passalong view` printed. It is new each time.")
        if self.command == "POST":
            fields |= _fields(self._form())
        return self.server.site.respond(self.command, path, fields)

    def _check_sender(self) -> None:
        """Refuse a name that an outside site has pointed at loopback, and a form on another site's page."""
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or hosts[0].lower() not in self.server.hosts:
            raise _Refused(HTTPStatus.FORBIDDEN, "The viewer answers only at the address that it printed.")
        origins = self.headers.get_all("Origin", [])
        if (origins or self.command == "POST") and origins != [f"http://{hosts[0].lower()}"]:
            raise _Refused(HTTPStatus.FORBIDDEN, "The viewer takes requests only from its own pages.")

    def _form(self) -> str:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise _Refused(HTTPStatus.LENGTH_REQUIRED, "A form needs a Content-Length. Nothing was changed.")
        if len(length) > 9 or int(length) > _LARGEST_FORM:
            reason = f"A form holds at most {_LARGEST_FORM // 1024} KB. Nothing was changed: go back and shorten it."
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        content = self.rfile.read(int(length))
        if len(content) < int(length):
            raise _Refused(HTTPStatus.BAD_REQUEST, "The form was cut short. Nothing was changed: send it again.")
        return content.decode(errors="replace")


def _fields(encoded: str) -> dict[str, str]:
    try:
        return dict(parse_qsl(encoded, max_num_fields=_MOST_FIELDS))
    except ValueError:
        raise _Refused(HTTPStatus.BAD_REQUEST, f"A request has at most {_MOST_FIELDS} fields.") from None
