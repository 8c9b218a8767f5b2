"""Every client that `connect` knows."""

from passalong.install.base import Installer
from passalong.install.claude import ClaudeInstaller
from passalong.install.codex import CodexInstaller

INSTALLERS: dict[str, type[Installer]] = {
    "claude": ClaudeInstaller,
    "codex": CodexInstaller,
}
