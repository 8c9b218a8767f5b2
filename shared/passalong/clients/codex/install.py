"""Codex. Trusting our hooks is the user's decision, so we only say what to approve."""

from pathlib import Path
from typing import Any

from passalong.clients.kit.changes import Change, delete, edit, write_folder
from passalong.clients.kit.config import toml
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.install import keeping_layout
from passalong.clients.kit.marketplace import NAME, PLUGIN, MarketplaceInstaller, lookup

EVENTS = ("SessionStart", "UserPromptSubmit", "SubagentStart", "PostToolUse", "Stop")


class CodexInstaller(MarketplaceInstaller):
    name = "codex"
    title = "Codex"
    program = "codex"
    variables = ("CODEX_HOME",)

    @property
    def folder(self) -> Path:
        return self.machine.folder("CODEX_HOME", ".codex")

    @property
    def settings(self) -> Path:
        return self.folder / "config.toml"

    def connect(self) -> list[Change]:
        changes = write_folder(self.plugin_folder, self.plugin_files())
        config = self._config()
        source = lookup(config, "marketplaces", NAME, "source")
        if not self.is_our_folder(source):
            if source:
                changes.append(self._plugin("marketplace", "remove", NAME))
            changes.append(self._plugin("marketplace", "add", str(self.plugin_folder)))
        if not (lookup(config, "plugins", PLUGIN, "enabled") and self.copy_is_current()):
            changes.append(self._plugin("add", PLUGIN))
        return changes

    def disconnect(self) -> list[Change]:
        # `codex plugin remove` keeps the trust rows and the data folder, so the files need editing anyway.
        data = self.folder / "plugins" / "data" / f"{NAME}-{NAME}"
        return edit(self.settings, _without_ours) + delete(self.cache) + delete(data) + delete(self.plugin_folder)

    def next_steps(self, changed: bool) -> list[str]:
        steps = super().next_steps(changed)
        if len(_trust_rows(self._config())) < len(EVENTS) or not self.copy_is_current():
            steps.append(
                f"Start `codex` and, in the hook review that opens (or under /hooks), trust the hooks of "
                f"{PLUGIN}: {', '.join(EVENTS)}. Each runs `{self.launcher.path} hook codex`. "
                "Until then Codex skips them without a word: nothing is recalled or saved by itself."
            )
        return steps

    def _config(self) -> dict[str, Any]:
        return ConfigFile.read(self.settings).parse(toml.load)

    def _plugin(self, *arguments: str) -> Change:
        return keeping_layout(self.settings, self.command("plugin", *arguments))


def _trust_rows(config: dict[str, Any]) -> list[str]:
    state = lookup(config, "hooks", "state")
    return [key for key in state if key.startswith(f"{PLUGIN}:")] if isinstance(state, dict) else []


def _without_ours(text: str) -> str:
    rows = _trust_rows(toml.load(text))
    for keys in (*(["hooks", "state", row] for row in rows), ["plugins", PLUGIN], ["marketplaces", NAME]):
        text = toml.remove_key(text, keys)
    if rows and lookup(toml.load(text), "hooks", "state") == {}:
        text = toml.remove_key(text, ["hooks", "state"])
    return text
