"""Getting a token through the browser: a code with PKCE on loopback, or a code that is entered on another device."""

import os
import platform
import secrets
import socketserver
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from queue import Empty, Queue
from urllib.parse import parse_qsl, urlsplit

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import OAuth2Client
from authlib.oauth2.rfc8628 import DEVICE_CODE_GRANT_TYPE
from pydantic import BaseModel

from passalong.core import pages, wire
from passalong.core.errors import BadInput, Declined, ServerFailure
from passalong.team.api import Api, plain_detail

Tell = Callable[[str], None]

_WAIT_SECONDS = 600
_SLOW_DOWN_SECONDS = 5
_TOO_LATE = "The sign-in was not finished in time. Run `passalong login` again."


class _Metadata(BaseModel):
    issuer: str


class _DeviceCode(BaseModel):
    device_code: str
    user_code: str
    interval: float = 5


def is_offered(url: str) -> bool:
    """Whether a server has browser sign-in."""
    try:
        with Api(url) as api:
            issuer = api.ask("GET", "/.well-known/oauth-authorization-server", _Metadata).issuer
    except ServerFailure as failure:
        if failure.status in (0, 429) or failure.status >= 500:  # Its answer is not known.
            raise
        return False
    if issuer != url:
        raise BadInput(
            f"This server has browser sign-in at {plain_detail(issuer)}. Log in to that address, or add --code. "
            "If the address is wrong, its operator must set --url."
        )
    return True


def is_at_hand() -> bool:
    """Whether a browser opened here would be before the user's eyes, and could reach this machine's loopback."""
    if any(map(os.environ.get, ("SSH_CONNECTION", "SSH_TTY"))):
        return False
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def sign_in(url: str, on_device: bool, former_token: str, tell: Tell) -> str:
    """A new token, once the user has signed in and consented. `tell` shows them what to do."""
    tls = url.startswith("https:")
    extras = {"label": platform.node(), "former_token": former_token}
    try:
        with OAuth2Client(wire.OAUTH_CLIENT, code_challenge_method="S256", timeout=30, trust_env=tls) as client:
            return (_on_device if on_device else _on_loopback)(client, url, extras, tell)
    except AuthlibBaseError as error:
        raise Declined(f"Not signed in. {plain_detail(error.description or str(error.error))}") from None
    except (httpx2.HTTPError, KeyError, ValueError):
        raise ServerFailure(f"{url} broke off the sign-in. Run `passalong login` again, or ask its operator.") from None


def _on_device(client: OAuth2Client, url: str, extras: dict[str, str], tell: Tell) -> str:
    reply = client.request("POST", f"{url}/oauth/device", data={"client_id": wire.OAUTH_CLIENT}, withhold_token=True)
    code = _DeviceCode.model_validate_json(reply.raise_for_status().content)
    tell(f"On any device, open {url}/device and enter {plain_detail(code.user_code)}")
    deadline = time.monotonic() + _WAIT_SECONDS - code.interval
    while time.monotonic() < deadline:
        time.sleep(code.interval)
        try:
            return _token(client, url, grant_type=DEVICE_CODE_GRANT_TYPE, device_code=code.device_code, **extras)
        except AuthlibBaseError as error:
            if error.error not in ("authorization_pending", "slow_down"):
                raise
            code.interval += _SLOW_DOWN_SECONDS * (error.error == "slow_down")
    raise Declined(_TOO_LATE)


def _on_loopback(client: OAuth2Client, url: str, extras: dict[str, str], tell: Tell) -> str:
    verifier = secrets.token_urlsafe(48)
    with _Loopback() as loopback:
        client.redirect_uri = f"http://127.0.0.1:{loopback.server_address[1]}/callback"
        address, loopback.state = client.create_authorization_url(f"{url}/oauth/authorize", code_verifier=verifier)
        threading.Thread(target=loopback.serve_forever, args=(0.05,), daemon=True).start()
        tell(f"Sign in with your browser. If none opens, go to {address}")
        tell("With no browser on this machine, use --no-browser. With an invitation code or a token, use --code.")
        # A browser that runs in the terminal does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        try:
            answer = loopback.answers.get(timeout=_WAIT_SECONDS)
        except Empty:
            raise Declined(_TOO_LATE) from None
        finally:
            loopback.shutdown()
    if answer.get("iss") != url:
        raise Declined(f"Not signed in. The browser was sent to another server than {url}.")
    if "code" not in answer:
        raise AuthlibBaseError(answer.get("error"), answer.get("error_description"))
    return _token(client, url, grant_type="authorization_code", code=answer["code"], code_verifier=verifier, **extras)


def _token(client: OAuth2Client, url: str, **fields: str) -> str:
    return str(client.fetch_token(f"{url}/oauth/token", **fields)["access_token"])  # type: ignore[arg-type]


class _Loopback(socketserver.ThreadingTCPServer):
    """Waits for the browser to come back with this sign-in's state."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Callback)
        self.state = ""
        self.answers: Queue[dict[str, str]] = Queue()


class _Callback(BaseHTTPRequestHandler):
    server: _Loopback

    def do_GET(self) -> None:
        answer = dict(parse_qsl(urlsplit(self.path).query))
        if not secrets.compare_digest(answer.get("state", "").encode(), self.server.state.encode()):
            return self._show(403, "Not signed in", "This answer has the state of another sign-in.")
        if "code" in answer:
            self._show(200, "Approved", "Go back to your terminal, where the sign-in ends.")
        else:
            self._show(403, "Not signed in", answer.get("error_description", "The server refused."))
        return self.server.answers.put(answer)

    def log_message(self, format: str, *args: object) -> None:
        """Nothing is logged: the address holds the code."""

    def _show(self, status: int, title: str, message: str) -> None:
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {**pages.HEADERS, "Content-Type": "text/html; charset=utf-8"}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(pages.render("message", title=title, message=message).encode())
