"""The clients. Each is imported only when it is needed, since a hook serves one."""

from __future__ import annotations

import sys
from collections.abc import Mapping

from passalong.clients.kit.hooks import Client, Payload
from passalong.core.errors import BadInput

NAMES = (
    "claude",
    "codex",
    "cursor",
    "dsh",
    "gemini",
    "copilot",
    "opencode",
    "windsurf",
    "antigravity",
    "claude-desktop",
)


def client_named(name: str) -> Client:
    """A client's adapter: the `CLIENT` of the module with its name."""
    if name not in NAMES:
        raise BadInput(f"There is no client {name!r}. The clients are {', '.join(NAMES)}.")
    module = f"passalong.clients.{name.replace('-', '_')}.hooks"
    __import__(module)
    client: Client = sys.modules[module].CLIENT
    return client


def real_sender(named: Client, payload: Payload, environment: Mapping[str, str]) -> Client:
    """The client that really sent a payload: several others run Claude Code's hooks."""
    if not named.may_be_borrowed(payload, environment):
        return named
    return next((client for client in map(client_named, NAMES) if client.runs(payload, environment)), named)


def by_handshake(name: str) -> Client | None:
    """The client that gives this name in the MCP handshake."""
    return next((c for c in map(client_named, NAMES) if name.lower().startswith(c.mcp_names)), None)
