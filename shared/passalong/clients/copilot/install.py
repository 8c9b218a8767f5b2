"""GitHub Copilot. The CLI and VS Code share the hook and the rule; each has its own list of servers."""

import json
from functools import partial
from pathlib import Path

from passalong.clients.kit import switches
from passalong.clients.kit.changes import Change, delete, edit, write_file
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.fields import at
from passalong.clients.kit.names import NAME, PLUGIN
from passalong.clients.kit.remote import json_format
from passalong.clients.kit.server_list import ServerListInstaller

OWN_FILES = (f"hooks/{NAME}.json", f"instructions/{NAME}.instructions.md")
EDITORS = ("Code", "Code - Insiders")


class Install(ServerListInstaller):
    """Connects GitHub Copilot."""

    program = "copilot"
    remote = json_format(".mcp.json", "${NAME}", type="http")
    variables = ("COPILOT_HOME", "XDG_CONFIG_HOME", "APPDATA")
    command_layout = (("skills/passalong-{}/SKILL.md", "skill.md"),)
    own_hooks_test = f'[ -f "${{COPILOT_HOME:-$HOME/.copilot}}/{OWN_FILES[0]}" ]'

    @property
    def editor_profiles(self) -> list[Path]:
        """The settings folder of each VS Code that is installed, and of its profiles that list their own servers."""
        defaults = [path for editor in EDITORS if (path := self.machine.app_settings / editor / "User").is_dir()]
        return defaults + sorted(file.parent for path in defaults for file in path.glob("profiles/*/mcp.json"))

    @property
    def server_files(self) -> list[Path]:
        return [self.folder / "mcp-config.json", *(profile / "mcp.json" for profile in self.editor_profiles)]

    def server_keys(self, path: Path) -> tuple[str, str]:
        return ("servers", NAME) if path.name == "mcp.json" else super().server_keys(path)

    def hook_line(self, *, starts_chat: bool = False) -> str:
        # The CLI shows a progress line, and VS Code a system message.
        warning = {"type": "progress", "message": self.warning, self.notice_key: self.warning}
        return self.launcher.hook_line(self.name, warning if starts_chat else {})

    def found(self) -> bool:
        # AWS has a `copilot` command too, so the command alone proves nothing.
        chats = (profile / "globalStorage" / "github.copilot-chat" for profile in self.editor_profiles)
        return self.folder.is_dir() or any(folder.is_dir() for folder in chats)

    def published_layout(self, files: dict[str, bytes]) -> dict[str, bytes]:
        # Copilot starts one server of a name, so this one and the user's entry never both run.
        servers = {"mcpServers": {NAME: json.loads(files["server.json"])}}
        kept = {name: files[name] for name in ("plugin.json", OWN_FILES[0], *self.command_files())}
        return kept | {".mcp.json": (json.dumps(servers, indent=2) + "\n").encode()}

    def published_copy(self) -> Path | None:
        copy = self.folder / "installed-plugins" / NAME / NAME
        return copy if copy.is_dir() else None

    def connect(self) -> list[Change]:
        files = self.plugin_files()
        own = [c for name in (*OWN_FILES, *self.command_files()) for c in write_file(self.folder / name, files[name])]
        return own + super().connect() + self._clear_switch()

    def disconnect(self) -> list[Change]:
        skills = (name.rpartition("/")[0] for name in self.command_files())
        own = [change for name in (*OWN_FILES, *skills) for change in delete(self.folder / name)]
        return super().disconnect() + self._clear_switch() + own + self._uninstall_published()

    def next_steps(self, changed: bool) -> list[str]:
        editor = ["Reload each VS Code window, and trust the passalong server when VS Code asks."]
        return ["Restart Copilot CLI to load passalong.", *(editor if self.editor_profiles else [])] if changed else []

    def _uninstall_published(self) -> list[Change]:
        """Without our own hooks, the published plugin's would take over."""
        if not (copy := self.published_copy()):
            return []
        changes = []
        if self.executable() and at(switches.read(self.folder / "settings.json"), "extraKnownMarketplaces", NAME):
            changes = [
                self.command("plugin", "uninstall", PLUGIN),
                self.command("plugin", "marketplace", "remove", NAME),
            ]
        return changes + delete(copy.parent)

    def _clear_switch(self) -> list[Change]:
        """Remove what `/mcp disable` wrote about us."""
        without = partial(jsonc.set_entries, keys=["disabledMcpServers"], entries=[], ours=lambda name: name == NAME)
        return edit(self.folder / "settings.json", without)
