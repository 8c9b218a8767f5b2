"""Installing into Claude Code."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from passalong.clients.claude import ABOUT
from passalong.clients.kit import switches
from passalong.clients.kit.changes import Change, edit
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.config.values import read
from passalong.clients.kit.fields import at, items, text
from passalong.clients.kit.install import keeping_layout
from passalong.clients.kit.marketplace import MarketplaceInstaller
from passalong.clients.kit.names import NAME, PLUGIN
from passalong.clients.kit.remote import json_format

CREDENTIALS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
SERVER = f"plugin:{NAME}:memory"


class Install(MarketplaceInstaller):
    """Connects Claude Code."""

    program = "claude"
    remote = json_format(".mcp.json", "${NAME}", type="http")
    variables = (ABOUT.folder_variable,)
    command_layout = (("passalong/skills/{}/SKILL.md", "skill.md"),)
    clone = f"plugins/marketplaces/{NAME}"

    @property
    def settings(self) -> Path:
        """The user's settings."""
        return self.folder / "settings.json"

    @property
    def marketplaces(self) -> Path:
        """Claude Code's list of marketplaces."""
        return self.folder / "plugins" / "known_marketplaces.json"

    @property
    def installed(self) -> Path:
        """Claude Code's list of installed plugins."""
        return self.folder / "plugins" / "installed_plugins.json"

    @property
    def failed_starts(self) -> Path:
        """Where Claude Code notes a server that failed to start. For a while it does not try that one again."""
        return self.folder / "mcp-needs-auth-cache.json"

    def command_environment(self) -> Mapping[str, str]:
        # With a key and no network, each plugin command waits 18 s for the API.
        kept = {name: value for name, value in self.machine.environment.items() if name not in CREDENTIALS}
        return {**kept, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}

    def has_clone(self) -> bool:
        source = at(switches.read(self.marketplaces), NAME, "source", "source")
        return source in ("git", "github") and (self.folder / self.clone).is_dir()

    def published_copy(self) -> Path | None:
        rows = items(switches.read(self.installed), "plugins", PLUGIN) if self.has_clone() else []
        paths = (text(row, "installPath") for row in rows if at(row, "scope") == "user")
        return next((Path(path) for path in paths if path and Path(path).is_dir()), None)

    def connect(self) -> list[Change]:
        changes = self.write_marketplace()
        declared = at(read(self.settings), "extraKnownMarketplaces", NAME, "source", "path")
        known = at(read(self.marketplaces), NAME, "installLocation")
        if not (self.keeps_clone() or (self.is_our_folder(declared) and self.is_our_folder(known))):
            changes.append(self._plugin("marketplace", "add", str(self.plugin_folder)))
        installed = any(at(row, "scope") == "user" for row in items(read(self.installed), "plugins", PLUGIN))
        enabled = at(read(self.settings), "enabledPlugins", PLUGIN) is True
        if not (installed and enabled and self.copy_is_current()):
            # Copies are keyed by version, and ours is fixed, so `update` would do nothing.
            if installed:
                changes.append(self._plugin("uninstall", PLUGIN, "--scope", "user"))
            changes.append(self._plugin("install", PLUGIN, "--scope", "user"))
        return changes + self._forget_failed_start()

    def disconnect(self) -> list[Change]:
        changes = []
        # This uninstalls the plugin too, and unlike `uninstall` does not list it among the declined ones.
        if self.executable() and at(read(self.marketplaces), NAME):
            changes.append(self._plugin("marketplace", "remove", NAME))
        # What the commands leave behind, or all of it if Claude Code itself is gone.
        for path, keys in (
            (self.settings, ["enabledPlugins", PLUGIN]),
            (self.settings, ["extraKnownMarketplaces", NAME]),
            (self.installed, ["plugins", PLUGIN]),
            (self.marketplaces, [NAME]),
        ):
            changes += edit(path, partial(jsonc.remove_key, keys=keys))
        changes += self._forget_failed_start()
        return changes + self.delete_copies()

    def _forget_failed_start(self) -> list[Change]:
        return edit(self.failed_starts, partial(jsonc.remove_key, keys=[SERVER]))

    def _plugin(self, *arguments: str) -> Change:
        ConfigFile.read(self.settings).parse(jsonc.load_strict)
        return keeping_layout(self.settings, self.command("plugin", *arguments), jsonc.follow)
