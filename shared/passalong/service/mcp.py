"""The tools, served over standard input and output by the official SDK."""

import logging
import os
from typing import Any

import anyio
import anyio.to_thread
from mcp import stdio_server, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from passalong import __version__
from passalong.clients.base import Client
from passalong.clients.registry import by_handshake, client_named
from passalong.core import bundle, trace
from passalong.core.events import Origin
from passalong.core.home import Home
from passalong.memory.chats import tool_calls
from passalong.memory.chats.caller import Caller, Store, identify
from passalong.service.tools.calls import LOCK_SECONDS, call
from passalong.service.tools.catalog import TOOLS, Tool
from passalong.text.clean import clean

Context = ServerRequestContext[Any, Any]


def serve(home: Home, client_name: str) -> None:
    """Serve until the client closes our input. Without `client_name`, the handshake says who it is."""
    named = client_named(client_name) if client_name else None
    logging.disable()  # Some clients show anything on standard error as a failure.

    async def list_tools(context: Context, _: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(tool) for tool in TOOLS])

    async def call_tool(context: Context, request: types.CallToolRequestParams) -> types.CallToolResult:
        text, failed = await anyio.to_thread.run_sync(_call, home, named, context, request)
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=failed)

    server: Server[Any] = Server(
        "passalong", version=__version__, instructions=bundle.rule(), on_list_tools=list_tools, on_call_tool=call_tool
    )

    async def run() -> None:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    anyio.run(run)


def _described(tool: Tool) -> types.Tool:
    # Codex asks for approval unless a tool only reads, or is neither destructive nor open to the world.
    hints = types.ToolAnnotations(
        read_only_hint=tool.reads, destructive_hint=tool.needs_approval, open_world_hint=False
    )
    return types.Tool(name=tool.name, description=tool.description, input_schema=tool.schema, annotations=hints)


def _call(home: Home, named: Client | None, context: Context, request: types.CallToolRequestParams) -> tuple[str, bool]:
    arguments = request.arguments or {}
    try:
        # Opened for each call, so that a changed setting or sign-in counts at once.
        with Store(home, wait=LOCK_SECONDS) as store:
            return call(store, _caller(store, named, context, request.name, arguments), request.name, arguments)
    except Exception as error:
        trace.note_failure(home, "mcp", cause := trace.describe(error))
        return f"Memory is not working. {cause}", True


def _caller(store: Store, named: Client | None, context: Context, tool: str, arguments: dict[str, object]) -> Caller:
    parameters = context.session.client_params
    name, version = (parameters.client_info.name, parameters.client_info.version) if parameters else ("", "")
    # The handshake comes first: several clients load the server that we installed for Claude Code.
    client = by_handshake(name) or named or Client()
    folder = os.getcwd() if client.mcp_starts_in_project or not client.name else ""
    unnamed = Origin(client.name or clean(name)[:40] or "mcp", folder=folder, version=clean(version)[:40])
    meta = dict(context.meta or {})
    if origin := client.caller(meta):
        caller = identify(store, origin.replace(folder=origin.folder or folder, version=origin.version or version))
        return tool_calls.strictest_if_unknown(store, caller)
    return tool_calls.caller_of(store, unnamed, client.call_id(meta), tool, arguments)
