"""Browser sign-in: the OAuth endpoints that `passalong login` calls, and the pages that a person sees between them."""

import re
import secrets
from collections.abc import Awaitable, Callable
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute

from passalong.core import pages
from passalong.server.database import Database, Transaction
from passalong.server.refusal import STATUS, Refusal
from passalong.server.routes.access import Db, PublicUrl, count_stranger
from passalong.server.sign_in import admission, attempts
from passalong.server.sign_in.attempts import Attempt
from passalong.server.sign_in.grants import GRANT_TYPES, Grants
from passalong.server.sign_in.provider import Provider

_COOKIE = "passalong-sign-in"
_CALLBACK = "/oauth/callback"
_LONGEST_FIELDS = 16_000
_NOT_A_LETTER = re.compile("[^A-Z]")


class _Page(APIRoute):
    """A route for a browser, which gets a refusal as a page."""

    def get_route_handler(self) -> Callable[[Request], Awaitable[Response]]:  # type: ignore[override]
        handle = super().get_route_handler()

        async def with_refusals(request: Request) -> Response:
            try:
                return await handle(request)
            except Refusal as refusal:
                return _page("message", STATUS[refusal.reason], title="Not signed in", message=str(refusal))

        return with_refusals


async def _provider(request: Request) -> Provider:
    provider: Provider | None = request.app.state.provider
    if provider is None:
        raise Refusal("not_found", "This server has no identity provider. Sign in with an invitation code or a token.")
    return provider


async def _fields(request: Request) -> dict[str, str]:
    given = await request.form(max_files=0) if request.method == "POST" else request.query_params
    fields = {name: str(value) for name, value in given.items()}
    if len(urlencode(fields)) > _LONGEST_FIELDS or any("\0" in name + value for name, value in fields.items()):
        raise Refusal("invalid", "The request is too long, or holds a character that none may hold.")
    return fields


Idp = Annotated[Provider, Depends(_provider)]
Fields = Annotated[dict[str, str], Depends(_fields)]
router = APIRouter(include_in_schema=False, dependencies=[Depends(count_stranger)])
_for_command = APIRouter(dependencies=[Depends(_provider)])
_for_browser = APIRouter(dependencies=[Depends(_provider)], route_class=_Page)


@_for_command.get("/.well-known/oauth-authorization-server")
def metadata(url: PublicUrl) -> dict[str, object]:
    """RFC 8414. It also tells `passalong login` that there is browser sign-in."""
    return {
        "issuer": url,
        "authorization_endpoint": f"{url}/oauth/authorize",
        "device_authorization_endpoint": f"{url}/oauth/device",
        "token_endpoint": f"{url}/oauth/token",
        "response_types_supported": ["code"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": True,
    }


@_for_command.post("/oauth/device")
def device_code(db: Db, url: PublicUrl, fields: Fields) -> Response:
    """Begin a sign-in that goes on in another device's browser."""
    with db.transaction() as tx:
        return Grants(tx, url).create_endpoint_response("device_authorization", fields)


@_for_command.post("/oauth/token")
def token(db: Db, url: PublicUrl, fields: Fields) -> Response:
    """Trade the code of a sign-in that has its consent for a token."""
    with db.transaction() as tx:
        return Grants(tx, url).create_token_response(fields)


@_for_browser.get("/oauth/authorize")
def authorize(db: Db, url: PublicUrl, provider: Idp, fields: Fields) -> Response:
    """Begin a sign-in that ends on the command's loopback port."""
    with db.transaction() as tx:
        Grants(tx, url).check(fields)
    return _to_provider(db, url, provider, Attempt(query=fields))


@_for_browser.get("/device")
def ask_for_code(url: PublicUrl) -> Response:
    """The form for the code that a terminal shows."""
    return _page("device", url=url, message="")


@_for_browser.post("/device")
def enter_code(request: Request, db: Db, url: PublicUrl, provider: Idp, fields: Fields) -> Response:
    """Go on with the sign-in that shows this code."""
    letters = _NOT_A_LETTER.sub("", fields.get("code", "").upper())
    with db.transaction() as tx:
        attempt = attempts.find(tx, "user_code", f"{letters[:4]}-{letters[4:]}")
    if attempt is None or attempt.is_decided or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return _page("device", 404, url=url, message="That code is mistyped, used or expired.")
    return _to_provider(db, url, provider, attempt)


@_for_browser.get(_CALLBACK)
def callback(request: Request, db: Db, url: PublicUrl, provider: Idp, fields: Fields) -> Response:
    """Take the provider's answer, and ask for consent."""
    with db.transaction() as tx:
        attempt = _of_browser(tx, request, fields)
    try:
        # No connection is held while the provider is asked.
        person = attempt.person or provider.finish(url + _CALLBACK, attempt.started, fields)
        with db.transaction() as tx:
            entries = admission.entries(tx, person)
            attempts.save(tx, _of_browser(tx, request, fields).model_copy(update={"person": person}))
    except Refusal as refusal:
        with db.transaction() as tx:
            return _decided(tx, url, _of_browser(tx, request, fields), refusal=str(refusal))
    return _page("consent", url=url, person=person, entries=entries, code=attempt.user_code, state=fields["state"])


@_for_browser.post("/oauth/consent")
def consent(request: Request, db: Db, url: PublicUrl, fields: Fields) -> Response:
    """Take the person's yes or no."""
    with db.transaction() as tx:
        attempt = _of_browser(tx, request, fields)
        try:
            entries = admission.entries(tx, attempt.person) if attempt.person else []
        except Refusal as refusal:  # The way in has closed since the page was shown.
            return _decided(tx, url, attempt, refusal=str(refusal))
        for entry in entries:
            if str(entry.organisation) == fields.get("organisation"):
                return _decided(tx, url, attempt, organisation=entry.organisation)
        return _decided(tx, url, attempt, refusal="The sign-in was cancelled. Nothing has left your machine.")


router.include_router(_for_command)
router.include_router(_for_browser)


def _to_provider(db: Database, url: str, provider: Provider, attempt: Attempt) -> Response:
    """Tie an attempt to this browser, and send the browser on."""
    try:
        started = provider.start(url + _CALLBACK)
    except Refusal as refusal:
        with db.transaction() as tx:
            return _decided(tx, url, attempt, refusal=str(refusal))
    response, cookie = RedirectResponse(started.pop("url"), 303), secrets.token_urlsafe(32)
    response.set_cookie(_COOKIE, cookie, attempts.SECONDS, httponly=True, secure=url.startswith("https:"))
    with db.transaction() as tx:
        attempts.delete_expired(tx)
        attempts.save(tx, attempt.model_copy(update={"started": started, "person": None}), browser=cookie)
    return response


def _of_browser(tx: Transaction, request: Request, fields: dict[str, str]) -> Attempt:
    """The undecided attempt that this browser began, if the request carries its state."""
    attempt = attempts.find(tx, "browser", request.cookies.get(_COOKIE, ""))
    if attempt is None or attempt.is_decided:
        raise Refusal(
            "not_admitted", "This sign-in has ended, or began in another browser. Run `passalong login` again."
        )
    if not secrets.compare_digest(attempt.started["state"].encode(), fields.get("state", "").encode()):
        raise Refusal("not_admitted", "This answer has the state of another sign-in. Run `passalong login` again.")
    return attempt


def _decided(tx: Transaction, url: str, attempt: Attempt, **decision: object) -> Response:
    """Store how an attempt ends, and tell the browser. A command on another device learns it by asking."""
    attempt = attempt.model_copy(update=decision)
    attempts.save(tx, attempt)
    if attempt.query:
        return Grants(tx, url).answer(attempt)
    if attempt.refusal:
        return _page("message", 403, title="Not signed in", message=attempt.refusal)
    return _page("message", title="Approved", message="Go back to your terminal, where the sign-in ends.")


def _page(name: str, status: int = 200, **values: object) -> Response:
    return HTMLResponse(pages.render(name, **values), status, pages.HEADERS)
