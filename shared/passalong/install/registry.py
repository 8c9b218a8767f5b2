"""Every client that `connect` knows."""

from passalong.install.antigravity import AntigravityInstaller
from passalong.install.base import Installer
from passalong.install.claude import ClaudeInstaller
from passalong.install.claude_desktop import ClaudeDesktopInstaller
from passalong.install.codex import CodexInstaller
from passalong.install.copilot import CopilotInstaller
from passalong.install.cursor import CursorInstaller
from passalong.install.dsh import DshInstaller
from passalong.install.gemini import GeminiInstaller
from passalong.install.opencode import OpenCodeInstaller
from passalong.install.windsurf import WindsurfInstaller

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
