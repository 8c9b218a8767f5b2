"""What Claude Code and Codex share: our plugin in a local marketplace, installed by their own commands."""

from pathlib import Path
from typing import Any

from passalong.clients.kit.changes import holds
from passalong.clients.kit.install import Installer

NAME = "passalong"
PLUGIN = f"{NAME}@{NAME}"
# Not the package's version: Codex asks for trust again whenever the plugin's folder changes.
VERSION = "1.0.0"


class MarketplaceInstaller(Installer):
    def found(self) -> bool:
        # A settings folder without the command is a leftover that we could not connect.
        return self.executable() is not None

    @property
    def cache(self) -> Path:
        """Where the client keeps its copies of our marketplace's plugins."""
        return self.folder / "plugins" / "cache" / NAME

    def copy_is_current(self) -> bool:
        """Whether the client's copy of the plugin is what we would install now."""
        plugin = {name: body for name, body in self.plugin_files().items() if name.startswith(f"{NAME}/")}
        copy = {name.removeprefix(f"{NAME}/"): body for name, body in plugin.items()}
        return holds(self.cache / NAME / VERSION, copy)

    def is_our_folder(self, path: object) -> bool:
        """Whether a path from the client's settings is our marketplace, however the client spells it."""
        return isinstance(path, str) and Path(path.removeprefix("\\\\?\\")).resolve() == self.plugin_folder.resolve()


def lookup(value: Any, *keys: str) -> Any:
    """A nested value of a client's settings, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
