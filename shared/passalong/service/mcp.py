"""The tools over MCP. Each request gets a short session of its own on the official SDK."""

import json
import logging
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import anyio
import anyio.to_thread
from mcp import stdio_server, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS

from passalong import __version__
from passalong.clients.kit.hooks import NO_CLIENT, Client
from passalong.clients.registry import NAMES, by_handshake, client_named
from passalong.core import bundle, mcp_messages, requester, trace
from passalong.core.events import Origin
from passalong.core.home import Home, write_atomically
from passalong.core.tools import TOOLS
from passalong.memory.chats import tool_calls
from passalong.memory.chats.caller import Caller, Store, identify
from passalong.relay import Message, place
from passalong.relay.mcp import answer_file
from passalong.service.tools.calls import LOCK_SECONDS, call
from passalong.text.clean import clean

_ANSWER_SECONDS = 50

Context = ServerRequestContext[Any, Any]


def answer(home: Home, request: Message) -> bytes:
    """The reply to the last of a request's `lines`. Those before it are the client's handshake."""
    logging.disable()  # Some clients show anything on standard error as a failure.
    if not request["lines"]:
        return b""
    lines = _Lines(request["lines"])
    anyio.run(_serve, _server(home, request["client"]), lines)
    if (path := answer_file(request)) and "result" in (reply := json.loads(lines.reply)):
        with suppress(OSError):
            write_atomically(
                os.path.join(home.folder("run", "handshakes"), os.path.basename(path)),
                json.dumps(reply["result"]).encode(),
            )
    return lines.reply.encode()


def prepare_handshakes(home: Home) -> None:
    """Keep the answers to a handshake in each version of the protocol, so that even the first chat has its tools."""
    shutil.rmtree(home.file("run", "handshakes"), ignore_errors=True)
    client = {"name": "passalong", "version": __version__}
    sessions = []
    for version in HANDSHAKE_PROTOCOL_VERSIONS:
        opening = _line("initialize", protocolVersion=version, capabilities={}, clientInfo=client)
        sessions += [[opening], [opening, _line("notifications/initialized"), _line("tools/list")]]
    for version in MODERN_PROTOCOL_VERSIONS:
        facts = {"protocolVersion": version, "clientInfo": client, "clientCapabilities": {}}
        meta = {f"io.modelcontextprotocol/{name}": value for name, value in facts.items()}
        sessions += [[_line(method, _meta=meta)] for method in ("server/discover", "tools/list")]
    for lines in sessions:
        answer(home, place.request("mcp", client="", lines=lines) | {"home": home.path})


class _Lines:
    """Stands for both files of a session: it reads out each line once the request before it is answered."""

    def __init__(self, lines: list[bytes]) -> None:
        self._lines, self.reply = lines, ""

    async def __aiter__(self) -> AsyncIterator[str]:
        for line in self._lines:
            self._answered, self.reply = anyio.Event(), ""
            yield line.decode(errors="replace")
            if "id" in json.loads(line):
                with anyio.move_on_after(_ANSWER_SECONDS):
                    await self._answered.wait()

    async def write(self, text: str) -> None:
        if "method" not in json.loads(text):
            self.reply = text
            self._answered.set()

    async def flush(self) -> None:
        """There is nothing to flush."""


def _line(method: str, **parameters: object) -> bytes:
    request = {} if method.startswith("notifications/") else {"id": method}
    return json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **request}).encode()


async def _serve(server: Server[Any], lines: _Lines) -> None:
    file = cast("anyio.AsyncFile[str]", lines)
    async with stdio_server(file, file) as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def _server(home: Home, client_name: str) -> Server[Any]:
    """Without `client_name`, the handshake says who the client is."""
    named = client_named(client_name) if client_name in NAMES else None

    async def list_tools(context: Context, _: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[mcp_messages.described(tool) for tool in TOOLS])

    async def call_tool(context: Context, request: types.CallToolRequestParams) -> types.CallToolResult:
        text, failed = await anyio.to_thread.run_sync(_call, home, named, context, request)
        return mcp_messages.result(text, failed)

    return Server(
        "passalong", version=__version__, instructions=bundle.rule(), on_list_tools=list_tools, on_call_tool=call_tool
    )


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
    client = by_handshake(name) or named or NO_CLIENT
    folder = requester.folder() if client.mcp_starts_in_project or not client.name else ""
    unnamed = Origin(client.name or clean(name)[:40] or "mcp", folder=folder, version=clean(version)[:40])
    meta = dict(context.meta or {})
    if origin := client.caller(meta):
        caller = identify(store, replace(origin, folder=origin.folder or folder, version=origin.version or version))
        return tool_calls.strictest_if_unknown(store, caller)
    return tool_calls.caller_of(store, unnamed, client.call_id(meta), tool, arguments)
