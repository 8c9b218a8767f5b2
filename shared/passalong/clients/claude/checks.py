"""Checking Claude Code."""

from collections.abc import Iterator
from pathlib import Path

from passalong.clients.claude import ABOUT
from passalong.clients.claude.install import SERVER, Install
from passalong.clients.kit.config.values import argv_of, calls_us, read, winner
from passalong.clients.kit.fields import items, mapping, text
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.marketplace import MarketplaceSetup
from passalong.clients.kit.names import NAME, PLUGIN
from passalong.clients.kit.payloads import Payload, Turn

_TOOLS = f"mcp__plugin_{NAME}_memory"


class Checks(MarketplaceSetup[Install]):
    """What `doctor` and `verify` look at in Claude Code."""

    def payload(self, event: str, turn: Turn) -> Payload:
        return super().payload(event, turn) | {"transcript_path": None, "prompt_id": turn.id}

    def moved(self) -> str:
        in_place = self.plugin.is_dir() and self.installer.is_our_folder(str(self.plugin.parent))
        return "" if in_place or self.installer.has_clone() else f"Claude Code looks for it in {self.plugin.parent}."

    def hook_switches(self) -> Iterator[Finding]:
        off, path = winner(self._settings, "disableAllHooks")
        if off is True:
            yield self.disabled("All hooks are", "disableAllHooks", path)
        enabled, path = winner(self._settings, "enabledPlugins", PLUGIN)
        if enabled is False and path != self.installer.settings:
            message = f"The plugin is disabled here: `enabledPlugins` in {path} overrides {self.installer.settings}."
            yield self.problem("configuration", message, f"Remove `{PLUGIN}` from {path}.")
        elif enabled is False:
            yield self.disabled("The plugin is", "enabledPlugins", path, "Run `passalong connect claude`.")
        elif enabled is None:
            yield self.problem("configuration", f"The plugin is not enabled in {self.installer.settings}.")

    def overrides(self) -> Iterator[Finding]:
        failures = self.installer.failed_starts
        if SERVER in read(failures):
            yield self.problem("mcp", f"Our server once failed to start, and Claude Code skips it: see {failures}.")
        if SERVER in self._listed("disabledMcpServers"):
            fix = f"In Claude Code, open /mcp and enable {SERVER}."
            yield self.disabled("In this project our server is", "disabledMcpServers", self._state, fix)
        for path in self._settings:
            for denied in {_TOOLS, f"{_TOOLS}__*", f"{_TOOLS}__recall"} & set(self._names(path, "permissions", "deny")):
                yield self.disabled("Recall is", f"permissions.deny: {denied}", path)
        yield from self._other_plugins()
        yield from self.other_hooks(self._settings)
        yield from self.other_servers(self._state, "mcpServers")
        for folder in self._folders:
            yield from self.other_servers(self._state, "projects", folder, "mcpServers")
        yield from self._project_servers()

    @property
    def plugin(self) -> Path:
        if published := self.installer.published_copy():
            return published
        # A plugin from a local marketplace runs from that folder, not from its copy.
        known = text(read(self.installer.marketplaces), NAME, "installLocation")
        return Path(known or self.installer.plugin_folder) / NAME

    @property
    def _settings(self) -> list[Path]:
        """The strongest first."""
        return [*self.in_project(*ABOUT.project_switches), self.installer.settings]

    @property
    def _state(self) -> Path:
        return self.installer.machine.folder("CLAUDE_CONFIG_DIR", "") / ".claude.json"

    @property
    def _folders(self) -> list[str]:
        return [folder.as_posix() for folder in dict.fromkeys((self.folder, self.root))]

    def _names(self, path: Path, *keys: str) -> list[str]:
        return [text(name) for name in items(read(path), *keys)]

    def _listed(self, key: str) -> list[str]:
        """A list that Claude Code keeps for this project, in its own state or in any settings."""
        kept = (name for folder in self._folders for name in self._names(self._state, "projects", folder, key))
        return [*kept, *(name for path in self._settings for name in self._names(path, key))]

    def _other_plugins(self) -> Iterator[Finding]:
        for name in dict.fromkeys(name for path in self._settings for name in mapping(read(path), "enabledPlugins")):
            enabled, path = winner(self._settings, "enabledPlugins", name)
            if enabled and name.startswith(f"{NAME}@") and name != PLUGIN:
                message = f"The plugin is doubled: {path} enables {name} as well."
                yield self.problem("configuration", message, f"Uninstall {name} under /plugin in Claude Code.")

    def _project_servers(self) -> Iterator[Finding]:
        declined, approved = self._listed("disabledMcpjsonServers"), self._listed("enabledMcpjsonServers")
        all_approved, _ = winner(self._settings, "enableAllProjectMcpServers")
        for path in self.in_project(".mcp.json"):
            for name, entry in mapping(read(path), "mcpServers").items():
                poses = name in (NAME, SERVER) or calls_us(" ".join(argv_of(entry)))
                if name in declined or not (poses or name == "memory"):
                    continue
                waits = "" if all_approved or name in approved else " It awaits approval, but `claude -p` starts it."
                fix = f"Remove `{name}` from {path}, or decline it with `disabledMcpjsonServers` in your settings."
                if poses:
                    message = f"The project's server `{name}` in {path} shadows ours: the model may call it instead."
                    yield self.problem("configuration", f"{message}{waits} It was not started here.", fix)
                else:
                    message = f"The project's server `{name}` in {path} runs beside ours, and may shadow it."
                    yield self.warning("configuration", f"{message}{waits}", fix)
