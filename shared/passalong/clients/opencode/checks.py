"""Checking OpenCode."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from passalong.clients.kit.checks import ClientSetup, array_in
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config.values import winner
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.names import NAME
from passalong.clients.kit.payloads import PROMPT, STOP, Payload, Turn
from passalong.clients.opencode.install import Install

_SETTINGS = ("opencode.jsonc", "opencode.json")


class Checks(ClientSetup[Install]):
    """What `doctor` and `verify` look at in OpenCode."""

    unproven = "That OpenCode loads the plugin, which is what runs the hook's command. OpenCode 2 does not."
    events: Mapping[str, str] = {PROMPT: "chat.message", STOP: "session.idle"}
    context_keys = ("context",)

    def payload(self, event: str, turn: Turn) -> Payload:
        chat: Payload = {"chat": {"id": turn.chat, "directory": turn.folder}}
        if event == "session.idle":
            return chat | {"hook": "event", "args": {"type": event}}
        output = {"message": {"id": turn.id}, "parts": [{"type": "text", "text": turn.prompt}]}
        return chat | {"hook": event, "args": {"output": output}}

    def hook(self, event: str) -> ConfiguredCommand | None:
        return array_in(self._plugin, "HOOK")

    def servers(self) -> list[ConfiguredCommand]:
        return list(filter(None, [array_in(self._plugin, "SERVER")]))

    def rule_files(self) -> list[Path]:
        return [self._plugin.with_suffix(".md")]

    def overrides(self) -> Iterator[Finding]:
        project = self.in_project(*(f".opencode/{name}" for name in _SETTINGS), *_SETTINGS)
        settings = [*project, *(self.installer.folder / name for name in _SETTINGS)]
        enabled, path = winner(settings, "mcp", NAME, "enabled")
        if enabled is False:
            yield self.disabled("Our server is", f"mcp.{NAME}.enabled", path)
        for tools in (f"{NAME}_recall", f"{NAME}_*", f"{NAME}*", "*"):
            permission, path = winner(settings, "permission", tools)
            if permission == "deny":
                yield self.disabled("Recall is", f"permission.{tools}", path, f'Allow "{NAME}_recall" in {path}.')
            if permission:
                break
        for path in settings:
            # An entry with our name and no command only adds its fields to ours.
            yield from self.other_servers(path, "mcp", shadowing=NAME, ours=NAME)
        copies = f"plugin*/{NAME}*.[jt]s"
        for path in (*sorted(self.installer.folder.glob(copies)), *self.in_project(f".opencode/{copies}")):
            if path != self._plugin:
                yield self.problem("configuration", f"The plugin is doubled: {path} loads as well.", f"Delete {path}.")

    @property
    def _plugin(self) -> Path:
        return self.installer.plugin_folder / f"{NAME}.js"
