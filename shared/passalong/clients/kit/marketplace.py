"""Our plugin, installed by the client's own commands from a local marketplace or from a clone of our repository."""

from abc import ABC, abstractmethod
from pathlib import Path

from passalong.clients.kit.changes import Change, delete, holds, within, write_folder
from passalong.clients.kit.checks import ClientSetup, InstallerT
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config.values import server_in
from passalong.clients.kit.install import Installer
from passalong.clients.kit.names import NAME
from passalong.clients.kit.published import can_find

# Not the package's version: Codex asks for trust again whenever the plugin's folder changes.
VERSION = "1.0.0"


class MarketplaceInstaller(Installer):
    """Installs through a marketplace of our own."""

    def found(self) -> bool:
        # A settings folder without the command is a leftover that we could not connect.
        return self.executable() is not None

    @property
    def cache(self) -> Path:
        """Where the client keeps its copies of our marketplace's plugins."""
        return self.folder / "plugins" / "cache" / NAME

    @abstractmethod
    def has_clone(self) -> bool:
        """Whether the client's marketplace with our name is its clone of a repository."""

    def keeps_clone(self) -> bool:
        """Whether the plugin comes from that clone. Where it would not find us, a local marketplace replaces it."""
        return can_find(self.launcher) and self.has_clone()

    def write_marketplace(self) -> list[Change]:
        """What brings the local marketplace up to date, unless the clone takes its place."""
        return [] if self.keeps_clone() else write_folder(self.plugin_folder, self.plugin_files())

    def published_layout(self, files: dict[str, bytes]) -> dict[str, bytes]:
        return within(NAME, files)

    def copy_is_current(self) -> bool:
        """Whether the client's copy of the plugin is what we would install now."""
        if self.keeps_clone():  # Updating that is the client's job, and needs the network.
            return self.published_copy() is not None
        return holds(self.cache / NAME / VERSION, within(NAME, self.plugin_files()))

    def is_our_folder(self, path: object) -> bool:
        """Whether a path from the client's settings is our marketplace, however the client spells it."""
        return isinstance(path, str) and Path(path.removeprefix("\\\\?\\")).resolve() == self.plugin_folder.resolve()

    def delete_copies(self) -> list[Change]:
        """What deletes our marketplace, the client's copies of it, and the plugin's data folder."""
        data = self.folder / "plugins" / "data" / f"{NAME}-{NAME}"
        clone = delete(self.folder / self.clone) if self.clone else []
        return delete(self.cache) + delete(data) + delete(self.plugin_folder) + clone


class MarketplaceSetup(ClientSetup[InstallerT], ABC):
    """Checks a plugin that came from our marketplace."""

    @property
    @abstractmethod
    def plugin(self) -> Path:
        """The folder from which the client runs the plugin."""

    @property
    def hooks_file(self) -> Path:
        return self.plugin / "hooks" / "hooks.json"

    def servers(self) -> list[ConfiguredCommand]:
        return server_in(self.plugin / ".mcp.json", "mcpServers", "memory")
