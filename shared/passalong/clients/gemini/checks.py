"""Checking Gemini CLI."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from passalong.clients.gemini.install import Install
from passalong.clients.kit.checks import ClientSetup
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config.values import read, server_in, winner
from passalong.clients.kit.fields import at, items, text
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.names import NAME
from passalong.clients.kit.payloads import PROMPT, START, STOP, Payload, Turn
from passalong.core import clock

_RECONNECT = "Run `passalong connect gemini`."


class Checks(ClientSetup[Install]):
    """What `doctor` and `verify` look at in Gemini CLI."""

    events: Mapping[str, str] = {START: "SessionStart", PROMPT: "BeforeAgent", STOP: "AfterAgent"}

    def payload(self, event: str, turn: Turn) -> Payload:
        return super().payload(event, turn) | {"timestamp": clock.now()}

    @property
    def hooks_file(self) -> Path:
        return self.installer.plugin_folder / "hooks" / "hooks.json"

    def servers(self) -> list[ConfiguredCommand]:
        return server_in(self.installer.plugin_folder / "gemini-extension.json", "mcpServers", NAME)

    def rule_files(self) -> list[Path]:
        return [self.installer.plugin_folder / "GEMINI.md"]

    def hook_switches(self) -> Iterator[Finding]:
        switches = self.installer.folder / "extensions" / "extension-enablement.json"
        rules = [rule for rule in map(text, items(read(switches), NAME, "overrides")) if self._covers(rule)]
        if rules and rules[-1].startswith("!"):
            yield self.disabled("The extension is", rules[-1], switches, _RECONNECT)
        # With any such list, Gemini loads only the extensions that its own command installed.
        allowed, path = winner(self._settings, "security", "allowedExtensions")
        if allowed:
            yield self.disabled("The extension is", "security.allowedExtensions", path)
        enabled, path = winner(self._settings, "hooksConfig", "enabled")
        if enabled is False:
            yield self.disabled("All hooks are", "hooksConfig.enabled", path)
        for path in self._settings:
            if NAME in items(read(path), "hooksConfig", "disabled"):
                yield self.disabled("Our hooks are", "hooksConfig.disabled", path)

    def overrides(self) -> Iterator[Finding]:
        switches = self.installer.folder / "mcp-server-enablement.json"
        if at(read(switches), NAME, "enabled") is False:
            yield self.disabled("Our server is", '"enabled": false', switches, _RECONNECT)
        for path in self._settings:
            if NAME in items(read(path), "mcp", "excluded"):
                yield self.disabled("Our server is", "mcp.excluded", path)
            if (allowed := items(read(path), "mcp", "allowed")) and NAME not in allowed:
                yield self.disabled("Our server is", "mcp.allowed", path, f"Add `{NAME}` to that list.")
            yield from self.other_servers(path, "mcpServers", shadowing=NAME)
        yield from self.other_hooks(self._settings)
        for path in sorted(self.installer.folder.glob("policies/*.toml")):
            for rule in items(read(path), "rule"):
                tools = items(rule, "toolName") or [at(rule, "toolName") or "*"]
                if (at(rule, "mcpName"), at(rule, "decision")) == (NAME, "deny") and (
                    "*" in tools or "recall" in tools
                ):
                    yield self.disabled("Recall is", 'decision = "deny"', path)

    def trust(self, seconds: float) -> Iterator[Finding]:
        if at(read(self._settings[-1]), "security", "folderTrust", "enabled") is False:
            return
        rules = read(self.installer.folder / "trustedFolders.json").items()
        places = {Path(path).parent if level == "TRUST_PARENT" else Path(path): level for path, level in rules}
        nearest = next(filter(None, map(places.get, (self.folder, *self.folder.parents))), None)
        if nearest in (None, "DO_NOT_TRUST"):
            message = f"The folder {self.folder} is not trusted, so Gemini CLI starts no MCP server there."
            yield self.warning("trust", message, "If you trust it, start `gemini` there and use /permissions.")

    @property
    def _settings(self) -> list[Path]:
        """The strongest first."""
        return [*self.in_project(".gemini/settings.json"), self.installer.folder / "settings.json"]

    def _covers(self, rule: str) -> bool:
        """A rule is a folder, with `!` before it to disable and `*` after it for all that is below."""
        pattern = re.escape(rule.removeprefix("!").strip("/")).replace(r"/\*", "(/.*)?").replace(r"\*", ".*")
        return bool(re.fullmatch(pattern, self.folder.as_posix().strip("/")))
