"""Gemini CLI. Its own install command would trust the current folder for good, so we write the extension ourselves."""

from functools import partial
from pathlib import Path

from passalong.clients.kit.changes import Change, delete, edit, write_file, write_folder
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.install import Installer
from passalong.clients.kit.names import NAME
from passalong.clients.kit.remote import json_format

POLICY = f"policies/{NAME}.toml"


class Install(Installer):
    """Connects Gemini CLI."""

    program = "gemini"
    remote = json_format(".gemini/settings.json", "${NAME}", type="http")
    variables = ("GEMINI_CLI_HOME",)
    command_layout = (("extension/commands/passalong/{}.toml", "gemini.toml"),)

    @property
    def folder(self) -> Path:
        return self.machine.folder("GEMINI_CLI_HOME", "") / ".gemini"

    @property
    def plugin_folder(self) -> Path:
        return self.folder / "extensions" / NAME

    def found(self) -> bool:
        # Antigravity keeps its own files in the same folder.
        return (self.folder / "settings.json").is_file() or self.executable() is not None

    def connect(self) -> list[Change]:
        files = self.plugin_files()
        extension = {name.removeprefix("extension/"): body for name, body in files.items() if name != POLICY}
        # An extension may not allow its own tools.
        policy = write_file(self.folder / POLICY, files[POLICY])
        return write_folder(self.plugin_folder, extension) + policy + self._clear_switches()

    def disconnect(self) -> list[Change]:
        return self._clear_switches() + delete(self.folder / POLICY) + delete(self.plugin_folder)

    def next_steps(self, changed: bool) -> list[str]:
        trust = "Gemini CLI starts MCP servers only in folders that you trust; hooks and the rule work in any."
        return [*super().next_steps(changed), trust] if changed else []

    def _clear_switches(self) -> list[Change]:
        """Remove what `gemini extensions disable` and `gemini mcp disable` wrote about us."""
        switches = ("extensions/extension-enablement.json", "mcp-server-enablement.json")
        return [c for file in switches for c in edit(self.folder / file, partial(jsonc.remove_key, keys=[NAME]))]
