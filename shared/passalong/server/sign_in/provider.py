"""Asking the identity provider who someone is. Authlib speaks the protocol and checks the ID token."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.common.security import is_secure_transport
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.base_client.errors import InvalidIDTokenError, MismatchingIssuerError
from authlib.integrations.httpx_client import OAuth2Client
from authlib.oidc.discovery import get_well_known_url
from joserfc.errors import ExpiredTokenError, JoseError
from pydantic import TypeAdapter, ValidationError

from passalong.core.errors import BadInput
from passalong.core.wire import Email
from passalong.server.refusal import Refusal

_EMAIL = TypeAdapter[str](Email)
_FAULTS = {
    "iss": "comes from another issuer",
    "aud": "was made for another audience",
    "azp": "was made for another audience",
    "nonce": "has the nonce of another sign-in",
}
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Person:
    """Someone whom a provider vouches for. `email` is empty unless the provider has verified it."""

    issuer: str
    subject: str
    email: str


class _Client(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    client_cls = OAuth2Client


@dataclass(frozen=True)
class Provider:
    """An OpenID Connect provider, and this server's registration there."""

    issuer: str
    client_id: str
    client_secret: str = field(repr=False)

    def __post_init__(self) -> None:
        if not is_secure_transport(self.issuer):
            raise BadInput("--issuer must be an https:// URL, such as https://accounts.example.com.")

    def start(self, redirect_uri: str) -> dict[str, str]:
        """The `url` to send a browser to, with the `state`, `nonce` and `code_verifier` that `finish` needs."""
        with self._client() as client:
            return client.create_authorization_url(redirect_uri)

    def finish(self, redirect_uri: str, started: Mapping[str, str], answer: Mapping[str, str]) -> Person:
        """The person for whom the provider sent a browser back with this answer. The caller has checked its state."""
        if answer.get("iss", self.issuer) != self.issuer:
            raise _refused("The answer comes from another issuer than this server's identity provider.")
        if "code" not in answer:
            raise _refused(f"The identity provider did not sign you in ({answer.get('error', 'no code')[:60]}).")
        with self._client() as client:
            token = client.fetch_access_token(redirect_uri, code=answer["code"], code_verifier=started["code_verifier"])
            claims = client.parse_id_token(token, started["nonce"])
            if claims is None:
                raise _refused("The identity provider sent no ID token.")
            subject = str(claims["sub"])
            if "email_verified" not in claims and "userinfo_endpoint" in client.server_metadata:
                claims = client.userinfo(token={**token, "userinfo": claims})
        return Person(self.issuer, subject, _verified_address(claims))

    @contextmanager
    def _client(self) -> Iterator[_Client]:
        """A new one each time: it fetches the provider's keys afresh, so a rotation counts at once."""
        tls = self.issuer.startswith("https:")
        options = {"scope": "openid email", "code_challenge_method": "S256", "timeout": 10, "trust_env": tls}
        try:
            yield _Client(
                FrameworkIntegration("provider"),
                client_id=self.client_id,
                client_secret=self.client_secret or None,
                server_metadata_url=get_well_known_url(self.issuer, external=True),
                client_kwargs=options,
                issuer=self.issuer,
            )
        except InvalidIDTokenError as error:
            raise _refused(f"The identity provider's ID token {_fault(error)}. Tell the server's operator.") from None
        except MismatchingIssuerError as error:
            log.warning("%s", error)
            raise _refused("The identity provider calls itself another issuer. Tell the server's operator.") from None
        except (AuthlibBaseError, JoseError, httpx2.HTTPError, ValueError, RuntimeError) as error:
            log.warning("The identity provider failed: %r", error)
            detail = "The identity provider cannot be used. The server's operator will find why in its log."
            raise Refusal("unavailable", detail) from None


def _fault(error: InvalidIDTokenError) -> str:
    if isinstance(error.__cause__, ExpiredTokenError):
        return "has expired"
    return _FAULTS.get(getattr(error.__cause__, "claim", ""), f"is not valid ({error.error})")


def _verified_address(claims: Mapping[str, Any]) -> str:
    try:
        # Amazon Cognito and Apple spell the truth value as a string.
        return _EMAIL.validate_python(claims.get("email")) if claims.get("email_verified") in (True, "true") else ""
    except ValidationError:
        return ""


def _refused(detail: str) -> Refusal:
    return Refusal("not_admitted", detail)
