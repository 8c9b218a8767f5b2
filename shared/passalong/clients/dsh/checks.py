"""Checking DSH."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from passalong.clients.dsh.install import Install
from passalong.clients.dsh.patch import ID
from passalong.clients.kit.checks import ClientSetup, array_in
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config.file import Broken, ConfigFile
from passalong.clients.kit.config.values import argv_of, calls_us
from passalong.clients.kit.fields import at, items, text
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.payloads import PROMPT, START, STOP, Payload, Turn


class Checks(ClientSetup[Install]):
    """What `doctor` and `verify` look at in DSH."""

    has_native_tools = True
    unproven = "That DSH loads the plugin, which is what runs the hook's command."
    events: Mapping[str, str] = {START: "agent/created", PROMPT: "agent/pre-step", STOP: "turn/end"}
    context_keys = ("text",)

    def payload(self, event: str, turn: Turn) -> Payload:
        return {
            "event": event,
            "header": {"id": turn.chat, "cwd": turn.folder},
            "opener": turn.id,
            "message": {"content": turn.prompt},
            "reason": {"kind": "completed"},
        }

    def hook(self, event: str) -> ConfiguredCommand | None:
        return array_in(module, "[PROGRAM, ...ARGUMENTS]") if (module := self._module()) else None

    def moved(self) -> str:
        module = self._module()
        in_place = module is None or (module.is_file() and module.parent == self.installer.plugin_folder)
        return "" if in_place else f"DSH looks for it in {module}."

    def hook_switches(self) -> Iterator[Finding]:
        # A profile's patch is applied before the home's, so it cannot reach our row.
        path = self.installer.patch_file
        switches = [text(row, "disabled") for row in _rows(path) if text(row, "id") == ID and text(row, "disabled")]
        if switches and switches[-1].lower() != "false":
            yield self.disabled("The plugin is", f"id: {ID}, disabled: {switches[-1]}", path)

    def overrides(self) -> Iterator[Finding]:
        for path in (self.installer.patch_file, *sorted(self.installer.folder.glob("profiles/*/cordis.patch.yml"))):
            for row in _rows(path):
                plugin = text(row, "id") != ID and text(row, "name") == str(self._module())
                if plugin or calls_us(" ".join(argv_of(at(row, "config")))):
                    message = f"The plugin is doubled: the row `{text(row, 'id')}` in {path} starts passalong too."
                    yield self.problem("configuration", message, f"Remove that row from {path}.")

    def _module(self) -> Path | None:
        names = (text(row, "name") for row in _rows(self.installer.patch_file) if text(row, "id") == ID)
        return next((self.installer.folder / name for name in names if name), None)


def _rows(path: Path) -> list[object]:
    """A patch's rows and those that they insert, in order, with every value as text."""
    return [each for row in items(ConfigFile.read(path).parse(_load)) for each in (row, *items(row, "insert"))]


def _load(patch: str) -> object:
    try:
        return yaml.load(patch, yaml.BaseLoader)  # It builds no objects, so DSH's own tags pass.
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Broken.at(patch, mark.index if mark else 0, str(getattr(error, "problem", "not valid YAML"))) from error
