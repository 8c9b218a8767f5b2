"""Checking Antigravity."""

from pathlib import Path

from passalong.clients.antigravity.install import Install
from passalong.clients.kit.server_list import ServerListSetup


class Checks(ServerListSetup[Install]):
    """What `doctor` and `verify` look at in Antigravity."""

    always = "trigger: always_on"
    project_lists = (".agents/mcp_config.json",)

    def rule_files(self) -> list[Path]:
        return [self.installer.rule_file]
