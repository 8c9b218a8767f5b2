"""Claude Code."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from passalong.clients.kit.changes import Change, delete, edit, write_folder
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.install import keeping_layout
from passalong.clients.kit.marketplace import NAME, PLUGIN, MarketplaceInstaller, lookup

CREDENTIALS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")


class ClaudeInstaller(MarketplaceInstaller):
    name = "claude"
    title = "Claude Code"
    program = "claude"
    variables = ("CLAUDE_CONFIG_DIR",)

    @property
    def folder(self) -> Path:
        return self.machine.folder("CLAUDE_CONFIG_DIR", ".claude")

    @property
    def settings(self) -> Path:
        return self.folder / "settings.json"

    @property
    def marketplaces(self) -> Path:
        return self.folder / "plugins" / "known_marketplaces.json"

    @property
    def installed(self) -> Path:
        return self.folder / "plugins" / "installed_plugins.json"

    def command_environment(self) -> Mapping[str, str]:
        # With a key and no network, each plugin command waits 18 s for the API.
        kept = {name: value for name, value in self.machine.environment.items() if name not in CREDENTIALS}
        return {**kept, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}

    def connect(self) -> list[Change]:
        changes = write_folder(self.plugin_folder, self.plugin_files())
        declared = _read(self.settings, "extraKnownMarketplaces", NAME, "source", "path")
        known = _read(self.marketplaces, NAME, "installLocation")
        if not (self.is_our_folder(declared) and self.is_our_folder(known)):
            changes.append(self._plugin("marketplace", "add", str(self.plugin_folder)))
        installed, enabled = self._is_installed(), _read(self.settings, "enabledPlugins", PLUGIN) is True
        if not (installed and enabled and self.copy_is_current()):
            # Copies are keyed by version, and ours is fixed, so `update` would do nothing.
            if installed:
                changes.append(self._plugin("uninstall", PLUGIN, "--scope", "user"))
            changes.append(self._plugin("install", PLUGIN, "--scope", "user"))
        return changes + self._forget_failed_start()

    def disconnect(self) -> list[Change]:
        changes = []
        # This uninstalls the plugin too, and unlike `uninstall` does not list it among the declined ones.
        if self.executable() and _read(self.marketplaces, NAME):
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
        data = self.folder / "plugins" / "data" / f"{NAME}-{NAME}"
        return changes + delete(self.cache) + delete(data) + delete(self.plugin_folder)

    def _forget_failed_start(self) -> list[Change]:
        # Claude Code notes a server that failed to start, and for a while does not try it again.
        failures = self.folder / "mcp-needs-auth-cache.json"
        return edit(failures, partial(jsonc.remove_key, keys=[f"plugin:{NAME}:memory"]))

    def _is_installed(self) -> bool:
        rows = _read(self.installed, "plugins", PLUGIN)
        return isinstance(rows, list) and any(lookup(row, "scope") == "user" for row in rows)

    def _plugin(self, *arguments: str) -> Change:
        ConfigFile.read(self.settings).parse(jsonc.load_strict)
        return keeping_layout(self.settings, self.command("plugin", *arguments), jsonc.follow)


def _read(path: Path, *keys: str) -> Any:
    return lookup(ConfigFile.read(path).parse(jsonc.load), *keys)
