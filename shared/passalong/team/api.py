"""Requests to the team server. Every way in which one fails becomes a `ServerFailure` that names the next step."""

import ipaddress
import re
from typing import Self, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from passalong import __version__
from passalong.core import wire
from passalong.core.errors import BadInput, ServerFailure
from passalong.core.frame import label
from passalong.text.clean import clean

Reply = TypeVar("Reply", bound=BaseModel)

_TIMEOUT = httpx.Timeout(30, connect=5)
# Just under the time for which the server keeps an idle connection.
_KEEP_ALIVE = httpx.Limits(keepalive_expiry=70)
_LONGEST_DETAIL = 400


def server_url(given: str) -> str:
    """Normalise a server's address. Plain HTTP is accepted only for this machine, since it carries the token."""
    given = given.strip()
    try:
        url = httpx.URL(given if "://" in given else f"https://{given}")
        sound = url.host and url.scheme in ("http", "https") and (url.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        sound = False
    if not sound or url.userinfo or url.query or url.fragment or wire.TOKEN_PREFIX in given:
        raise BadInput("The server's URL must look like https://memory.example.com, with no password or query.")
    if url.scheme == "http" and not _is_loopback(url.host):
        raise BadInput(f"Plain HTTP would expose your token on the way to {url.host}. Use the server's https:// URL.")
    return str(url.copy_with(scheme=url.scheme)).rstrip("/")


def plain_detail(detail: str) -> str:
    """A server's sentence, fit for a terminal or a model's context."""
    return label(clean(detail[:_LONGEST_DETAIL]))


class Api:
    """One server, as one token's holder. It keeps its connection, and threads may share it."""

    def __init__(self, url: str, token: str = "") -> None:
        self.url = server_url(url)
        if not re.fullmatch(r"[!-~]{0,500}", token):
            raise BadInput("That is not a token: it holds spaces or other characters that no token has. Copy it again.")
        headers = {"User-Agent": f"passalong/{__version__}"} | ({"Authorization": f"Bearer {token}"} if token else {})
        # Plain HTTP must not go through a proxy, and needs no certificates loaded.
        tls = self.url.startswith("https:")
        try:
            self._http = httpx.Client(headers=headers, timeout=_TIMEOUT, limits=_KEEP_ALIVE, trust_env=tls, verify=tls)
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise BadInput(
                "The proxy or the certificates that the environment names cannot be used. "
                "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from None

    def give_up_after(self, seconds: float) -> None:
        """Wait less long than usual for the server, from now on."""
        self._http.timeout = httpx.Timeout(seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def ask(self, method: str, path: str, reply: type[Reply], body: BaseModel | None = None) -> Reply:
        """Send a request and return its checked reply."""
        try:
            return reply.model_validate_json(self.send(method, path, body))
        except ValidationError:
            raise ServerFailure(f"{self.url} does not answer like a passalong server. Check the URL.") from None

    def send(self, method: str, path: str, body: BaseModel | None = None) -> bytes:
        """Send a request that must succeed."""
        content, headers = body.model_dump_json() if body else None, {"Content-Type": "application/json"}
        try:
            response = self._http.request(method, self.url + path, content=content, headers=headers)
        except httpx.TimeoutException:
            raise ServerFailure(f"{self.url} did not answer in time. Try again later.") from None
        except httpx.HTTPError as error:
            cause = plain_detail(str(error)).rstrip(".") or type(error).__name__
            raise ServerFailure(f"{self.url} cannot be reached ({cause}). Check the network and the server.") from None
        if not response.is_success:
            raise self._refusal(response)
        return response.content

    def _refusal(self, response: httpx.Response) -> ServerFailure:
        reason, wait = response.headers.get(wire.REASON_HEADER, ""), response.headers.get("Retry-After", "")
        try:
            message = plain_detail(wire.Problem.model_validate_json(response.content).detail) if reason else ""
        except ValidationError:
            message = ""
        other = f"{self.url} answered with status {response.status_code}. Check the URL, or ask its operator."
        return ServerFailure(message or other, reason, int(wait) if wait.isdecimal() else 0, response.status_code)


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
