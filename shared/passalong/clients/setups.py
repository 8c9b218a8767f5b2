"""Every client's setup."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from passalong.clients.claude.checks import ClaudeSetup
from passalong.clients.codex.checks import CodexSetup
from passalong.clients.connect import as_connected
from passalong.clients.copilot.checks import CopilotSetup
from passalong.clients.cursor.checks import CursorSetup
from passalong.clients.dsh.checks import DshSetup
from passalong.clients.gemini.checks import GeminiSetup
from passalong.clients.kit.checks import Setup
from passalong.clients.kit.machine import Machine
from passalong.clients.kit.server_checks import AntigravitySetup, ServerListSetup, WindsurfSetup
from passalong.clients.opencode.checks import OpenCodeSetup
from passalong.core.home import Home

_SETUPS: dict[str, Callable[[Any, Path], Setup]] = {
    "claude": ClaudeSetup,
    "codex": CodexSetup,
    "cursor": CursorSetup,
    "dsh": DshSetup,
    "gemini": GeminiSetup,
    "copilot": CopilotSetup,
    "opencode": OpenCodeSetup,
    "windsurf": WindsurfSetup,
    "antigravity": AntigravitySetup,
    "claude-desktop": ServerListSetup,
}


def setup_of(home: Home, name: str, machine: Machine, folder: Path) -> Setup:
    """A connected client, as a chat in this folder would find it."""
    return _SETUPS[name](as_connected(home, name, machine), folder)
