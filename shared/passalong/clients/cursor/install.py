"""Cursor. Hooks go in the user's file, the one place that the editor, the command line and remote windows all read."""

import json
from pathlib import Path
from typing import Any

from passalong.clients.kit.changes import Change, delete, edit, within, write_folder
from passalong.clients.kit.config import hook_entries, jsonc
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.install import Installer
from passalong.clients.kit.remote import json_format

# Not the name of our Claude Code plugin, which Cursor imports and would prefer.
PLUGIN = "passalong-cursor"
_OTHER_EVENTS = (
    *("beforeShellExecution", "afterShellExecution", "beforeMCPExecution", "afterMCPExecution", "beforeReadFile"),
    *("afterFileEdit", "afterAgentThought", "subagentStart", "subagentStop", "workspaceOpen"),
    *("beforeTabFileRead", "afterTabFileEdit"),
)


class Install(Installer):
    """Connects Cursor."""

    program = "cursor-agent"
    command_layout = ((PLUGIN + "/skills/passalong-{}/SKILL.md", "skill.md"),)
    remote = json_format(".cursor/mcp.json", "${env:NAME}")
    # Cursor shows the user nothing from a start hook, so the model is told.
    notice_key = "additional_context"
    own_hooks_test = 'grep -qs " hook cursor" ~/.cursor/hooks.json'

    @property
    def hooks_file(self) -> Path:
        """The user's hooks, among which ours stand."""
        return self.folder / "hooks.json"

    @property
    def plugin_folder(self) -> Path:
        # A copy: Cursor refuses a link that leads out of this folder.
        return self.folder / "plugins" / "local" / PLUGIN

    def hook_line(self, *, starts_chat: bool = False) -> str:
        # Only status 2 blocks a prompt, and a launcher or interpreter that is gone gives another.
        if self.machine.windows:
            return self.launcher.piped_line(self.name)
        return super().hook_line(starts_chat=starts_chat)

    def hooks(self) -> dict[str, list[dict[str, Any]]]:
        """Our entries for the user's hooks file, by event."""
        return dict(json.loads(self.plugin_files()["user-hooks.json"]))

    def published_layout(self, files: dict[str, bytes]) -> dict[str, bytes]:
        # It has the local plugin's name, so Cursor loads only one of the two.
        hooks = {"version": 1, "hooks": json.loads(files["user-hooks.json"])}
        return within(PLUGIN, files) | {"hooks/hooks.json": (json.dumps(hooks, indent=2) + "\n").encode()}

    def published_copy(self) -> Path | None:
        hooks = self.folder.glob(f"plugins/cache/*/{PLUGIN}/**/hooks/hooks.json")
        return max((path.parents[1] for path in hooks), key=lambda folder: folder.stat().st_mtime, default=None)

    def left_to_remove(self) -> list[str]:
        step = f"In Cursor, uninstall the plugin {PLUGIN}. Until then it goes on calling passalong."
        return [step] if self.published_copy() else []

    def connect(self) -> list[Change]:
        files = within(PLUGIN, self.plugin_files())
        return write_folder(self.plugin_folder, files) + edit(self.hooks_file, self._with_ours)

    def disconnect(self) -> list[Change]:
        return edit(self.hooks_file, _without_ours) + delete(self.plugin_folder)

    def unknown_events(self) -> list[str]:
        """The events in the user's hooks file that would make Cursor ignore all of it."""
        known = {*self.hooks(), *_OTHER_EVENTS}
        return [event for event in ConfigFile.read(self.hooks_file).parse(hook_entries.events) if event not in known]

    def next_steps(self, changed: bool) -> list[str]:
        steps = ['In Cursor, run "Developer: Reload Window" to load passalong.'] if changed else []
        return steps + [
            f"{self.hooks_file} has hooks for `{event}`. If your Cursor does not know that event, "
            "it ignores the whole file without a word: remove or rename it."
            for event in self.unknown_events()
        ]

    def _with_ours(self, text: str) -> str:
        text = text if "version" in jsonc.load(text) else jsonc.set_key(text, ["version"], 1)
        return hook_entries.put(text, self.name, self.hooks())


def _without_ours(text: str) -> str:
    rest = hook_entries.put(text, "cursor", {})
    return jsonc.remove_key(rest, ["version"]) if rest != text and jsonc.load(rest) == {"version": 1} else rest
