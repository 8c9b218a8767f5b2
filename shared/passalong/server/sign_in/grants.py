"""The server as an OAuth server for `passalong login`: Authlib's grants, tied to our attempts and tokens."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from authlib.common.urls import add_params_to_uri
from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import (
    AccessDeniedError,
    AuthorizationCodeGrant,
    AuthorizationCodeMixin,
    AuthorizationServer,
    ClientMixin,
    InvalidGrantError,
    OAuth2Request,
)
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oauth2.rfc8628 import (
    DEVICE_CODE_GRANT_TYPE,
    DeviceAuthorizationEndpoint,
    DeviceCodeGrant,
    DeviceCredentialDict,
)
from fastapi import Response
from fastapi.datastructures import Headers
from fastapi.responses import JSONResponse

from passalong.core import wire
from passalong.server.database import Transaction
from passalong.server.refusal import Refusal
from passalong.server.sign_in import admission, attempts
from passalong.server.sign_in.attempts import Attempt
from passalong.text.clean import visible

GRANT_TYPES = ("authorization_code", DEVICE_CODE_GRANT_TYPE)
_LOOPBACK = re.compile(r"http://127\.0\.0\.1:[0-9]{1,5}/callback")
_NOT_IN_DESCRIPTIONS = re.compile(r'[^ -~]|["\\]')  # RFC 6749 allows no others.
_LABEL_LENGTH = 100


class _Command(ClientMixin):
    """The only client. It has no secret, and is answered on loopback alone."""

    def get_client_id(self) -> str:
        return wire.OAUTH_CLIENT

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        return ""

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return bool(_LOOPBACK.fullmatch(redirect_uri))

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in GRANT_TYPES


class _Request(OAuth2Request[_Command, Attempt]):
    def __init__(self, method: str, url: str, fields: Mapping[str, str]) -> None:
        super().__init__(method, url, headers=Headers())
        self.payload = BasicOAuth2Payload(dict(fields))

    @property
    def form(self) -> dict[str, str]:
        return dict(self.payload.data)


class Grants(AuthorizationServer[_Command, Attempt, Response]):
    """Answers within one transaction, for the server at `url`. An attempt stands for Authlib's user."""

    defer_anonymous_errors = False

    def __init__(self, tx: Transaction, url: str) -> None:
        super().__init__()
        self.tx, self.url = tx, url
        self.register_grant(_LoopbackGrant, [_S256()])
        self.register_grant(_DeviceGrant)
        self.register_endpoint(_DeviceEndpoint(self))
        self.register_token_generator("default", self._issue)

    def check(self, query: Mapping[str, str]) -> None:
        """Refuse a faulty authorisation request."""
        try:
            self.get_consent_grant(query)
        except OAuth2Error as error:
            raise Refusal(
                "invalid", f"This is not an address that `passalong login` made. {error.description}"
            ) from None

    def answer(self, attempt: Attempt) -> Response:
        """Send the browser of a decided attempt back to the command, with a code or the refusal."""
        grant = self.get_consent_grant(attempt.query, attempt)
        user, error = (None, _denied(attempt.refusal)) if attempt.refusal else (attempt, None)
        response = self.create_authorization_response(attempt.query, user, grant, error)
        # RFC 9207: a command that another server has sent here must not hand that server our code.
        response.headers["Location"] = add_params_to_uri(response.headers["Location"], [("iss", self.url)])
        return response

    def create_oauth2_request(self, request: Mapping[str, str]) -> _Request:
        try:
            return _Request("POST", self.url, request)
        except OAuth2Error:
            raise Refusal("invalid", "Browser sign-in needs HTTPS. The server's operator must set --url.") from None

    def query_client(self, client_id: str) -> _Command | None:
        return _Command() if client_id == wire.OAUTH_CLIENT else None

    def handle_response(
        self, status: int | None, body: dict[str, Any] | str | None, headers: list[tuple[str, str]]
    ) -> Response:
        return (JSONResponse if isinstance(body, dict) else Response)(body, status or 200, dict(headers))

    def save_token(self, token: dict[str, Any], request: OAuth2Request[_Command, Attempt]) -> None:
        """Issuing it has stored it."""

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""

    def _issue(self, *, user: Attempt, request: _Request, **_: object) -> dict[str, Any]:
        assert user.person and user.organisation
        label, former = visible(request.form.get("label", ""))[:_LABEL_LENGTH], request.form.get("former_token", "")
        try:
            token = admission.admit(self.tx, user.person, user.organisation, label, former).token
        except Refusal as refusal:
            raise InvalidGrantError(_denied(str(refusal)).description) from None
        return {"access_token": token, "token_type": "Bearer", "expires_in": wire.TOKEN_DAYS * 24 * 3600}


class _S256(CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012


@dataclass(frozen=True)
class _Code(AuthorizationCodeMixin):
    attempt: Attempt
    code_challenge: str
    code_challenge_method: str = "S256"

    def get_redirect_uri(self) -> str:
        return self.attempt.query["redirect_uri"]

    def get_scope(self) -> str:
        return ""


class _LoopbackGrant(AuthorizationCodeGrant[_Command, Attempt, _Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012
    server: Grants

    def save_authorization_code(self, code: str, request: OAuth2Request[_Command, Attempt]) -> None:
        assert request.user
        attempts.save(self.server.tx, request.user, code=code)

    def query_authorization_code(self, code: str, client: _Command) -> _Code | None:
        attempt = attempts.find(self.server.tx, "code", code)
        return _Code(attempt, attempt.query["code_challenge"]) if attempt and attempt.query else None

    def delete_authorization_code(self, authorization_code: _Code) -> None:
        attempts.end(self.server.tx, authorization_code.attempt)

    def authenticate_user(self, authorization_code: _Code) -> Attempt:
        return authorization_code.attempt


class _DeviceEndpoint(DeviceAuthorizationEndpoint[_Command, Attempt]):
    EXPIRES_IN, INTERVAL = attempts.SECONDS, 2

    def __init__(self, server: Grants) -> None:
        super().__init__(server)
        self._tx, self._url = server.tx, server.url

    def get_verification_uri(self) -> str:
        return f"{self._url}/device"

    def save_device_credential(self, client_id: str, scope: str | None, data: dict[str, Any]) -> None:
        del data["verification_uri_complete"]  # A link that needs no typing is too easily sent to someone else.
        attempts.delete_expired(self._tx)
        attempts.save(self._tx, Attempt(user_code=data["user_code"]), code=data["device_code"])


class _DeviceGrant(DeviceCodeGrant[_Command, Attempt, DeviceCredentialDict]):
    server: Grants

    def query_device_credential(self, device_code: str) -> DeviceCredentialDict | None:
        attempt = attempts.find(self.server.tx, "code", device_code)
        if attempt is None or not attempt.user_code:
            return None
        return DeviceCredentialDict(client_id=wire.OAUTH_CLIENT, user_code=attempt.user_code, attempt=attempt)

    def query_user_grant(self, user_code: str) -> tuple[Attempt, bool] | None:
        attempt = attempts.find(self.server.tx, "user_code", user_code)
        if attempt and attempt.refusal:
            raise _denied(attempt.refusal)
        return (attempt, True) if attempt and attempt.organisation else None

    def delete_device_credential(self, credential: DeviceCredentialDict) -> None:
        attempts.end(self.server.tx, credential["attempt"])

    def should_slow_down(self, credential: DeviceCredentialDict) -> bool:
        return False  # The server's rate limit holds here too.


def _denied(why: str) -> AccessDeniedError:
    return AccessDeniedError(_NOT_IN_DESCRIPTIONS.sub("?", why))
