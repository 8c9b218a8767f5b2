"""OpenCode. The plugin adds our server, rule and permissions as it loads, so no file of the user's is edited."""

from pathlib import Path

from passalong.clients.kit.changes import Change, delete, write_file
from passalong.clients.kit.install import Installer
from passalong.clients.kit.remote import json_format


class Install(Installer):
    """Connects OpenCode."""

    program = "opencode"
    remote = json_format("opencode.json", "{env:NAME}", section="mcp", type="remote")
    variables = ("XDG_CONFIG_HOME", "XDG_DATA_HOME")

    @property
    def folder(self) -> Path:
        # The same on macOS and Windows.
        return self.machine.folder("XDG_CONFIG_HOME", ".config") / "opencode"

    @property
    def plugin_folder(self) -> Path:
        return self.folder / "plugins"

    def connect(self) -> list[Change]:
        return [c for name, body in self.plugin_files().items() for c in write_file(self.plugin_folder / name, body)]

    def disconnect(self) -> list[Change]:
        return [change for name in self.plugin_files() for change in delete(self.plugin_folder / name)]

    def next_steps(self, changed: bool) -> list[str]:
        return ["Restart OpenCode to load passalong. The plugin is for OpenCode 1, not 2."] if changed else []
