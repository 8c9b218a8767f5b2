"""Every client that `connect` knows."""

from passalong.clients.antigravity.install import AntigravityInstaller
from passalong.clients.claude.install import ClaudeInstaller
from passalong.clients.claude_desktop.install import ClaudeDesktopInstaller
from passalong.clients.codex.install import CodexInstaller
from passalong.clients.copilot.install import CopilotInstaller
from passalong.clients.cursor.install import CursorInstaller
from passalong.clients.dsh.install import DshInstaller
from passalong.clients.gemini.install import GeminiInstaller
from passalong.clients.kit.install import Installer
from passalong.clients.opencode.install import OpenCodeInstaller
from passalong.clients.windsurf.install import WindsurfInstaller

INSTALLERS: dict[str, type[Installer]] = {
    "claude": ClaudeInstaller,
    "codex": CodexInstaller,
    "cursor": CursorInstaller,
    "dsh": DshInstaller,
    "gemini": GeminiInstaller,
    "copilot": CopilotInstaller,
    "opencode": OpenCodeInstaller,
    "windsurf": WindsurfInstaller,
    "antigravity": AntigravityInstaller,
    "claude-desktop": ClaudeDesktopInstaller,
}
