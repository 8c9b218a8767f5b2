"""Codex. Trusting our hooks is the user's decision, so we only say what to approve."""

from pathlib import Path

import tomlkit

from passalong.clients.codex import ABOUT
from passalong.clients.kit import switches
from passalong.clients.kit.changes import Change, edit
from passalong.clients.kit.config import toml
from passalong.clients.kit.config.values import read
from passalong.clients.kit.fields import at, mapping
from passalong.clients.kit.install import keeping_layout
from passalong.clients.kit.marketplace import VERSION, MarketplaceInstaller
from passalong.clients.kit.names import NAME, PLUGIN
from passalong.clients.kit.remote import SERVER, RemoteFormat
from passalong.core.sign_in import TOKEN_VARIABLE

EVENTS = ("SessionStart", "UserPromptSubmit", "SubagentStart", "PostToolUse", "Stop")


def _remote_server(url: str, headers: dict[str, str]) -> str:
    server = {"url": url, "bearer_token_env_var": TOKEN_VARIABLE, "http_headers": headers}
    return tomlkit.dumps({"mcp_servers": {SERVER: server}})


class Install(MarketplaceInstaller):
    """Connects Codex."""

    program = "codex"
    remote = RemoteFormat(".codex/config.toml", _remote_server)
    variables = (ABOUT.folder_variable,)
    command_layout = (
        ("passalong/skills/{}/SKILL.md", "skill.md"),
        ("passalong/skills/{}/agents/openai.yaml", "openai.yaml"),
    )
    clone = f".tmp/marketplaces/{NAME}"

    @property
    def settings(self) -> Path:
        """The user's settings."""
        return self.folder / "config.toml"

    def has_clone(self) -> bool:
        source = at(switches.read(self.settings), "marketplaces", NAME, "source_type")
        return source == "git" and (self.folder / self.clone).is_dir()

    def published_copy(self) -> Path | None:
        copy = self.cache / NAME / VERSION
        return copy if self.has_clone() and copy.is_dir() else None

    def connect(self) -> list[Change]:
        changes = self.write_marketplace()
        config = read(self.settings)
        source = at(config, "marketplaces", NAME, "source")
        if not (self.keeps_clone() or self.is_our_folder(source)):
            if source:
                changes.append(self._plugin("marketplace", "remove", NAME))
            changes.append(self._plugin("marketplace", "add", str(self.plugin_folder)))
        if not (at(config, "plugins", PLUGIN, "enabled") and self.copy_is_current()):
            changes.append(self._plugin("add", PLUGIN))
        return changes

    def disconnect(self) -> list[Change]:
        # `codex plugin remove` keeps the trust rows and the data folder, so the files need editing anyway.
        return edit(self.settings, _without_ours) + self.delete_copies()

    def next_steps(self, changed: bool) -> list[str]:
        steps = super().next_steps(changed)
        rows = "\n".join(trust_rows(read(self.settings))).replace("_", "")
        new = [event for event in EVENTS if f":{event.lower()}:" not in rows]
        if new or not self.copy_is_current():
            added = f" (new: {', '.join(new)})" if new else ""
            why = f"The plugin has changed{added}, so Codex needs all of its hooks approved again. " if rows else ""
            steps.append(
                f"{why}Start `codex` and, in the hook review that opens (or under /hooks), trust the hooks of "
                f"{PLUGIN}: {', '.join(EVENTS)}. Each runs `{self.launcher.path} hook codex`. "
                "Until then Codex skips them without a word: nothing is recalled or saved by itself."
            )
        return steps

    def _plugin(self, *arguments: str) -> Change:
        return keeping_layout(self.settings, self.command("plugin", *arguments))


def trust_rows(config: object) -> dict[str, object]:
    """What Codex's settings say about each of our hooks."""
    return {key: row for key, row in mapping(config, "hooks", "state").items() if key.startswith(f"{PLUGIN}:")}


def _without_ours(text: str) -> str:
    rows = trust_rows(toml.load(text))
    for keys in (*(["hooks", "state", row] for row in rows), ["plugins", PLUGIN], ["marketplaces", NAME]):
        text = toml.remove_key(text, keys)
    if rows and at(toml.load(text), "hooks", "state") == {}:
        text = toml.remove_key(text, ["hooks", "state"])
    return text
