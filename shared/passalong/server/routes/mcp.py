"""The tools over Streamable HTTP, with no session: every request carries its token and stands alone."""

import logging
import re
from typing import Any
from urllib.parse import unquote, urlsplit

import anyio.to_thread
import psycopg
from fastapi import APIRouter, Depends, Request, Response
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.shared.auth import ProtectedResourceMetadata
from starlette.types import Receive, Scope, Send

from passalong import __version__
from passalong.clients.registry import by_handshake
from passalong.core import bundle, mcp_messages, sign_in
from passalong.core.errors import PassalongError
from passalong.server import projects, tools
from passalong.server.routes.access import PublicUrl, SignedIn, count_stranger
from passalong.text.clean import clean

PATH = "/mcp"
METADATA_PATH = f"/.well-known/oauth-protected-resource{PATH}"
_PRIVACY_SENTENCE = re.compile(r"[^.\n]*`set_privacy`[^.\n]*\.")
_PRIVACY = (
    "If the user asks not to be remembered, stop calling `remember`; if not to use memory, stop calling any tool."
)
_NAME_LENGTH = 40

Context = ServerRequestContext[Any, Any]
log = logging.getLogger(__name__)
router = APIRouter(include_in_schema=False)


@router.api_route(PATH, methods=["POST", "GET", "DELETE"])
async def serve(request: Request, caller: SignedIn) -> Response:
    """Check the token as for any other route, and leave the rest to the SDK."""
    request.state.caller = caller
    return _FromSdk()


@router.get(METADATA_PATH, dependencies=[Depends(count_stranger)])
def metadata(url: PublicUrl) -> Response:
    """RFC 9728. The tokens are this server's own, so it names itself as their source."""
    facts = {"resource": url + PATH, "authorization_servers": [url], "resource_name": "passalong"}
    document = ProtectedResourceMetadata.model_validate(facts)
    return Response(document.model_dump_json(exclude_none=True), media_type="application/json")


def transport(address: str) -> StreamableHTTPSessionManager:
    """The SDK's side of `/mcp`. It refuses requests from another site's pages."""
    instructions = _PRIVACY_SENTENCE.sub(_PRIVACY, bundle.rule())
    server: Server[Any] = Server(
        "passalong", version=__version__, instructions=instructions, on_list_tools=_list, on_call_tool=_call
    )
    origins = ["://".join(urlsplit(address)[:2])] if address else []
    # A proxy may rewrite the host, and a page that rebinds a name has no token.
    security = TransportSecuritySettings(validate_host=False, allowed_origins=origins)
    return StreamableHTTPSessionManager(server, json_response=True, stateless=True, security_settings=security)


class _FromSdk(Response):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await scope["app"].state.mcp.handle_request(scope, receive, send)


async def _list(context: Context, _: types.PaginatedRequestParams | None) -> types.ListToolsResult:
    offered = tools.offered(_request(context).state.caller)
    return types.ListToolsResult(tools=[mcp_messages.described(tool) for tool in offered])


async def _call(context: Context, asked: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        return mcp_messages.result(await anyio.to_thread.run_sync(_run, context, asked), False)
    except PassalongError as error:
        return mcp_messages.result(str(error), True)
    except psycopg.OperationalError as error:
        log.warning("The database is unavailable: %s", error)
        return mcp_messages.result("Memory is unavailable, not empty: the server cannot use its database.", True)
    except Exception:
        log.exception("A tool failed.")
        return mcp_messages.result("Memory is not working. The server's operator will find why in its log.", True)


def _run(context: Context, asked: types.CallToolRequestParams) -> str:
    request = _request(context)
    caller, named = request.state.caller, unquote(request.headers.get(sign_in.PROJECT_HEADER, ""))
    with request.app.state.database.transaction() as tx:
        project = projects.look_up(tx, caller, named) if named else ""
        return tools.run(tools.Call(tx, caller, *_client(context), project), asked.name, asked.arguments or {})


def _client(context: Context) -> tuple[str, str]:
    """The client's name and version. Before 2026-07-28 the protocol gives them only in the handshake, which is gone."""
    headers, given = _request(context).headers, context.session.client_params
    name, _, version = headers.get("User-Agent", "").partition(" ")[0].partition("/")
    if given:
        name, version = given.client_info.name, given.client_info.version
    if client := by_handshake(name):
        name = client.name
    elif configured := headers.get(sign_in.CLIENT_HEADER):
        name, version = configured, version if given else ""
    return clean(name)[:_NAME_LENGTH] or "mcp", clean(version)[:_NAME_LENGTH]


def _request(context: Context) -> Request:
    assert context.request is not None
    return Request(context.request.scope)
