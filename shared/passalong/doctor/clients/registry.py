"""Every client's setup."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from passalong.core.home import Home
from passalong.doctor.clients.base import Setup
from passalong.doctor.clients.claude import ClaudeSetup
from passalong.doctor.clients.codex import CodexSetup
from passalong.doctor.clients.copilot import CopilotSetup
from passalong.doctor.clients.cursor import CursorSetup
from passalong.doctor.clients.dsh import DshSetup
from passalong.doctor.clients.gemini import GeminiSetup
from passalong.doctor.clients.opencode import OpenCodeSetup
from passalong.doctor.clients.server_list import AntigravitySetup, ServerListSetup, WindsurfSetup
from passalong.install.connect import as_connected
from passalong.install.machine import Machine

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
