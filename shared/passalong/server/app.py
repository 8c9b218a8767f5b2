"""The FastAPI application, and the one place where errors become replies."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psycopg
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from passalong import __version__
from passalong.core.wire import REASON_HEADER, Health, Problem
from passalong.server.database import Database
from passalong.server.limits import BodyLimit, RateLimit
from passalong.server.refusal import STATUS, Refusal, invalid
from passalong.server.routes import account, mcp, memories, sign_in, sync
from passalong.server.routes.access import Db, count_stranger, public_url
from passalong.server.sign_in.provider import Provider

log = logging.getLogger(__name__)


def create_app(url: str, requests_per_minute: int, address: str = "", provider: Provider | None = None) -> FastAPI:
    """The server for a prepared database. Without `address`, each request says what the server's address is."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.database = Database(url)
        app.state.mcp = mcp.transport(address)
        async with app.state.mcp.run():
            yield
        app.state.database.close()

    app = FastAPI(
        title="passalong team server",
        version=__version__,
        lifespan=lifespan,
        # These pages would load scripts from another site into the origin where tokens are typed.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses={
            "4XX": {"model": Problem, "description": f"Refused; the {REASON_HEADER} header says why."},
            503: {"model": Problem, "description": "The database is unavailable. Try again."},
        },
    )
    app.state.rate_limit = RateLimit(requests_per_minute)
    app.state.url, app.state.provider = address, provider
    app.add_middleware(BodyLimit)
    for error in (Refusal, RequestValidationError, psycopg.OperationalError, Exception):
        app.add_exception_handler(error, _reply)
    app.add_api_route("/health", health, dependencies=[Depends(count_stranger)])
    for module in (account, sync, memories, mcp, sign_in):
        app.include_router(module.router)
    return app


def health(db: Db) -> Health:
    """Whether this copy of the server can answer."""
    with db.transaction() as tx:
        tx.run("team", "SELECT FROM team.spaces LIMIT 1")
    return Health(status="ok", version=__version__)


async def _reply(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        error = invalid(error.errors())
    elif isinstance(error, psycopg.OperationalError):
        log.warning("The database is unavailable: %s", error)
        error = Refusal("unavailable", "The server cannot use its database. Try again shortly.", retry_after=2)
    if not isinstance(error, Refusal):
        return JSONResponse({"detail": "The server failed. Its operator will find why in its log."}, 500)
    status = STATUS[error.reason]
    headers: dict[str, str] = {REASON_HEADER: error.reason}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
        if request.url.path == mcp.PATH:
            headers["WWW-Authenticate"] += f' resource_metadata="{await public_url(request)}{mcp.METADATA_PATH}"'
    if error.retry_after:
        headers["Retry-After"] = str(error.retry_after)
    return JSONResponse({"detail": str(error)}, status, headers)
