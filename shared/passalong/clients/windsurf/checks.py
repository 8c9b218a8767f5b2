"""Checking Windsurf."""

from pathlib import Path

from passalong.clients.kit.server_list import ServerListSetup
from passalong.clients.windsurf.install import Install


class Checks(ServerListSetup[Install]):
    """What `doctor` and `verify` look at in Windsurf."""

    project_lists = (".devin/mcp_config.local.json", ".devin/mcp_config.json")

    def rule_files(self) -> list[Path]:
        return self.installer.rule_files
