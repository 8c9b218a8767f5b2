"""Checking Codex."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import tomlkit

from passalong import __version__
from passalong.clients.codex import ABOUT
from passalong.clients.codex.install import Install, trust_rows
from passalong.clients.kit.commands import ConfiguredCommand, started
from passalong.clients.kit.config.values import read, winner
from passalong.clients.kit.fields import at, items, mapping, text
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.marketplace import VERSION, MarketplaceSetup
from passalong.clients.kit.names import NAME, PLUGIN
from passalong.clients.kit.payloads import Payload, Turn
from passalong.core.errors import CommandFailed

_SERVER = "memory"
_REVIEW = f"Start `codex` and, in the hook review that opens (or under /hooks), trust the hooks of {PLUGIN}."
_OFFLINE = {
    "check_for_update_on_startup": False,
    "analytics": {"enabled": False},
    "feedback": {"enabled": False},
    "features": {"apps": False, "remote_plugin": False, "daemon_auto_start": False},
}


class Checks(MarketplaceSetup[Install]):
    """What `doctor` and `verify` look at in Codex."""

    unproven = "That Codex trusts the hooks. `passalong doctor` asks it."

    def payload(self, event: str, turn: Turn) -> Payload:
        return super().payload(event, turn) | {"transcript_path": None, "turn_id": turn.id}

    def moved(self) -> str:
        source = text(read(self.installer.settings), "marketplaces", NAME, "source")
        in_place = self.installer.is_our_folder(source) and self.installer.plugin_folder.is_dir()
        return "" if in_place or self.installer.has_clone() or not source else f"Codex looks for it in {source}."

    def hook_switches(self) -> Iterator[Finding]:
        for what, keys in (
            ("All hooks are", ("features", "hooks")),
            ("All hooks are", ("features", "codex_hooks")),
            ("All plugins are", ("features", "plugins")),
        ):
            yield from self._switch(what, *keys)
        yield from self._switch("The plugin is", "plugins", PLUGIN, "enabled")
        if not at(read(self.installer.settings), "plugins", PLUGIN):
            yield self.problem("configuration", f"The plugin is not enabled in {self.installer.settings}.")
        for key, row in trust_rows(read(self.installer.settings)).items():
            if at(row, "enabled") is False:
                fix = "In Codex, open /hooks and switch it on."
                yield self.disabled(f"The hook {key} is", "enabled = false", self.installer.settings, fix)

    def overrides(self) -> Iterator[Finding]:
        yield from self._switch("Our server is", "plugins", PLUGIN, "mcp_servers", _SERVER, "enabled")
        for path in self._settings:
            # Codex puts no plugin's name before a server's.
            yield from self.other_servers(path, "mcp_servers", shadowing=_SERVER)
            for name, plugin in mapping(read(path), "plugins").items():
                if name.startswith(f"{NAME}@") and name != PLUGIN and at(plugin, "enabled") is not False:
                    message = f"The plugin is doubled: {path} enables {name} as well."
                    yield self.problem("configuration", message, f"Remove {name} with `codex plugin remove`.")
        project = self.in_project(".codex/hooks.json") if self._folder_is_trusted() else []
        yield from self.other_hooks((*self._settings, *project, self.installer.folder / "hooks.json"))

    def trust(self, seconds: float) -> Iterator[Finding]:
        if self._folder_is_trusted():
            yield self.ok("trust", f"Codex trusts the folder {self.root}.")
        else:
            ignored = "".join(f", so it ignores {path}" for path in self.in_project(*ABOUT.project_switches)[:1])
            message = f"The folder {self.root} is not trusted by Codex{ignored}. Our plugin does not depend on that."
            yield self.warning("trust", message, "If you trust it, start `codex` there and say so when it asks.")
        if not trust_rows(read(self.installer.settings)):
            yield self.problem("trust", "The hooks are not trusted, so Codex skips them without a word.", _REVIEW)
            return
        try:
            statuses = self._statuses(seconds)
        except CommandFailed as error:
            yield self.warning("trust", f"Codex could not be asked whether it trusts the hooks. {error}", _REVIEW)
            return
        if doubted := [f"{event} is {status}" for event, status in statuses.items() if status != "trusted"]:
            yield self.problem("trust", f"Codex skips hooks that are not trusted: {', '.join(doubted)}.", _REVIEW)
        else:
            yield self.ok("trust", "Codex says that it trusts the hooks.")

    @property
    def plugin(self) -> Path:
        return self.installer.cache / NAME / VERSION

    @property
    def _settings(self) -> list[Path]:
        """The strongest first."""
        return [
            *(self.in_project(*ABOUT.project_switches) if self._folder_is_trusted() else ()),
            self.installer.settings,
        ]

    def _switch(self, what: str, *keys: str) -> Iterator[Finding]:
        value, path = winner(self._settings, *keys)
        if value is False:
            fix = f"Set it to true in {path}."
            yield self.disabled(what, f"{'.'.join(keys)} = false", path, fix)

    def _folder_is_trusted(self) -> bool:
        projects = mapping(read(self.installer.settings), "projects")
        levels = {Path(path.removeprefix("\\\\?\\")): text(row, "trust_level") for path, row in projects.items()}
        main = Path(self.project.path_id or self.root)  # A worktree goes by the repository that it was made from.
        return next(filter(None, map(levels.get, (self.folder, self.root, main))), "") == "trusted"

    def _statuses(self, seconds: float) -> dict[str, str]:
        """Only Codex knows its hashes. It writes as it starts, so it gets a home that holds just our plugin."""
        if not (executable := self.installer.executable()):
            raise CommandFailed("The `codex` command was not found.")
        with tempfile.TemporaryDirectory(prefix="passalong-", ignore_cleanup_errors=True) as folder:
            home, settings = Path(folder), read(self.installer.settings)
            if self.installer.cache.is_dir():
                shutil.copytree(self.installer.cache, home / self.installer.cache.relative_to(self.installer.folder))
            ours = {
                "marketplaces": {NAME: mapping(settings, "marketplaces", NAME)},
                "plugins": {PLUGIN: {"enabled": True}},
                "hooks": {"state": trust_rows(read(self.installer.settings))},
            }
            (home / "config.toml").write_text(tomlkit.dumps(_OFFLINE | ours), encoding="utf-8")
            environment = {**self.installer.command_environment(), "CODEX_HOME": folder}
            with started(ConfiguredCommand((executable, "app-server"), home), home, environment, seconds) as codex:
                codex.call("initialize", clientInfo={"name": "passalong-doctor", "version": __version__})
                places = items(codex.call("hooks/list", cwds=[folder]), "data")
        hooks = [hook for place in places for hook in items(place, "hooks") if text(hook, "key").startswith(PLUGIN)]
        if not hooks:
            raise CommandFailed("It lists none of ours.")
        return {text(hook, "key").split(":")[2]: text(hook, "trustStatus") for hook in hooks}
