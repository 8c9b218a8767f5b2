"""Windsurf, now Devin Desktop. Its two agents, Cascade and Devin Local, each have files of their own."""

from functools import partial
from pathlib import Path

from passalong.clients.kit.changes import Change, edit
from passalong.clients.kit.config import block
from passalong.clients.kit.remote import json_format
from passalong.clients.kit.server_list import ServerListInstaller


class Install(ServerListInstaller):
    """Connects Windsurf."""

    program = "windsurf"
    remote = json_format("~/.codeium/windsurf/mcp_config.json", "${env:NAME}", url="serverUrl")
    variables = ("APPDATA", "XDG_CONFIG_HOME")

    @property
    def devin_folder(self) -> Path:
        """The folder of Devin Local's settings."""
        machine = self.machine
        return (machine.app_settings if machine.windows else machine.folder("XDG_CONFIG_HOME", ".config")) / "devin"

    @property
    def server_files(self) -> list[Path]:
        return [self.folder / "mcp_config.json", self.devin_folder / "mcp_config.json"]

    @property
    def rule_files(self) -> list[Path]:
        """The files that hold our rule, one for each agent."""
        return [self.folder / "memories" / "global_rules.md", self.devin_folder / "AGENTS.md"]

    def found(self) -> bool:
        return super().found() or self.devin_folder.is_dir()

    def connect(self) -> list[Change]:
        with_rule = partial(block.put, body=self.plugin_files()["rule.md"].decode())
        return super().connect() + [change for path in self.rule_files for change in edit(path, with_rule)]

    def disconnect(self) -> list[Change]:
        return super().disconnect() + [change for path in self.rule_files for change in edit(path, block.remove)]
