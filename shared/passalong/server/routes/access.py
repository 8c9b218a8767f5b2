"""What every route is given: the database, and the caller whose token was checked."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from passalong.server.database import Database
from passalong.server.refusal import Refusal
from passalong.server.tokens import Caller, authenticate

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


Db = Annotated[Database, Depends(_database)]


def count_stranger(request: Request) -> None:
    """Charge a request that has no account to its address."""
    request.app.state.rate_limit.count(request.client.host if request.client else "")


def _caller(request: Request, db: Db, bearer: Bearer) -> Caller:
    try:
        if bearer is None:
            raise Refusal("no_token", "Send `Authorization: Bearer TOKEN`, or run `passalong login`.")
        with db.transaction() as tx:
            caller = authenticate(tx, bearer.credentials)
    except Refusal as refusal:
        # A token that once worked always hears why it stopped: its client has copies to erase.
        if refusal.reason in ("no_token", "unknown_token"):
            count_stranger(request)
        raise
    request.app.state.rate_limit.count(caller.identity.account)
    return caller


SignedIn = Annotated[Caller, Depends(_caller)]


async def _writer(caller: SignedIn) -> Caller:
    caller.require_writing()
    return caller


MayWrite = Annotated[Caller, Depends(_writer)]


async def public_url(request: Request) -> str:
    """The server's address as its users know it."""
    return str(request.app.state.url or request.base_url).rstrip("/")


PublicUrl = Annotated[str, Depends(public_url)]
