"""Checking GitHub Copilot."""

from collections.abc import Iterator
from pathlib import Path

from passalong.clients.copilot import ABOUT
from passalong.clients.copilot.install import Install
from passalong.clients.kit.config.values import read, winner
from passalong.clients.kit.fields import items
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.names import NAME
from passalong.clients.kit.payloads import USUAL_EVENTS, Payload, Turn
from passalong.clients.kit.server_list import ServerListSetup
from passalong.core import clock


class Checks(ServerListSetup[Install]):
    """What `doctor` and `verify` look at in GitHub Copilot."""

    always = 'applyTo: "**"'
    project_lists = (".mcp.json", ".github/mcp.json")
    events = USUAL_EVENTS
    context_keys = ("additionalContext",)

    def payload(self, event: str, turn: Turn) -> Payload:
        return super().payload(event, turn) | {"timestamp": clock.now()}

    @property
    def hooks_file(self) -> Path:
        return self.installer.folder / "hooks" / f"{NAME}.json"

    def rule_files(self) -> list[Path]:
        return [self.installer.folder / "instructions" / f"{NAME}.instructions.md"]

    def hook_switches(self) -> Iterator[Finding]:
        off, path = winner((self.hooks_file, *self._settings), "disableAllHooks")
        if off is True and path == self._settings[-1]:
            # In prompt mode, CLI 1.0.102 runs our hooks all the same.
            message = f"`disableAllHooks` in {path} may keep Copilot from running our hooks."
            yield self.warning("configuration", message, f"Remove that from {path}.")
        elif off is True:
            yield self.disabled("All hooks are", "disableAllHooks", path)

    def overrides(self) -> Iterator[Finding]:
        yield from super().overrides()
        for path in self._settings:
            if NAME in items(read(path), "disabledMcpServers"):
                yield self.disabled("Our server is", "disabledMcpServers", path)
        for path in self.in_project(".vscode/mcp.json"):
            yield from self.other_servers(path, "servers")
        users = sorted(self.hooks_file.parent.glob("*.json"))
        yield from self.other_hooks((*users, *self.in_project(".github/hooks/*.json"), *self._settings))

    @property
    def _settings(self) -> list[Path]:
        """The strongest first."""
        return [*self.in_project(*ABOUT.project_switches), self.installer.folder / "settings.json"]
