"""Windsurf, now Devin Desktop. Its two agents, Cascade and Devin Local, each have files of their own."""

import json
from functools import partial
from pathlib import Path

from passalong.clients.kit import hook_format
from passalong.clients.kit.changes import Change, edit
from passalong.clients.kit.config import block, hook_entries
from passalong.clients.kit.remote import json_format
from passalong.clients.kit.server_list import ServerListInstaller
from passalong.core.events import Reply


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
    def rule_files(self) -> dict[str, Path]:
        """The file that holds our rule, for each agent."""
        return {"cascade": self.folder / "memories" / "global_rules.md", "devin": self.devin_folder / "AGENTS.md"}

    @property
    def hooks_files(self) -> dict[str, Path]:
        """The file that holds our hooks among the user's, for each agent."""
        return {"cascade": self.folder / "hooks.json", "devin": self.devin_folder / "config.json"}

    def found(self) -> bool:
        return super().found() or self.devin_folder.is_dir()

    def hook_line(self, *, starts_chat: bool = False) -> str:
        if self.machine.windows:  # The line must suit cmd, PowerShell and Git Bash.
            return f'powershell -NoProfile -NonInteractive -Command "{self.launcher.powershell_script(self.name)}"'
        # Devin shows the user nothing from a hook, so the model is told.
        warning = hook_format.render({"hook_event_name": "SessionStart"}, Reply(self.warning))
        return self.launcher.hook_line(self.name, warning if starts_chat else {})

    def connect(self) -> list[Change]:
        changes, files = super().connect(), self.plugin_files()
        for agent, path in self.hooks_files.items():
            hooks = json.loads(files[f"{agent}-hooks.json"])
            changes += edit(path, partial(hook_entries.put, client=self.name, hooks=hooks))
            changes += edit(self.rule_files[agent], partial(block.put, body=files[f"{agent}-rule.md"].decode()))
        return changes

    def disconnect(self) -> list[Change]:
        changes = super().disconnect()
        for agent, path in self.hooks_files.items():
            changes += edit(path, partial(hook_entries.put, client=self.name, hooks={}))
            changes += edit(self.rule_files[agent], block.remove)
        return changes
