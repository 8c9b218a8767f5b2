"""Google Antigravity. It shares ~/.gemini with Gemini CLI, whose files we leave alone."""

import json
import re
from functools import partial
from pathlib import Path

from passalong.clients.kit.changes import Change, delete, edit, write_file
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.names import NAME
from passalong.clients.kit.server_list import ServerListInstaller


class Install(ServerListInstaller):
    """Connects Antigravity."""

    program = "agy"

    @property
    def server_files(self) -> list[Path]:
        earlier = self.folder.with_name("antigravity")
        return [folder / "mcp_config.json" for folder in (self.folder, *([earlier] if earlier.is_dir() else []))]

    @property
    def rule_file(self) -> Path:
        """Where our rule goes."""
        return self.folder / "rules" / "passalong.md"

    @property
    def hooks_file(self) -> Path:
        """The user's hooks, in which each set has a name. Ours is `passalong`."""
        return self.folder / "hooks.json"

    def hook_line(self, *, starts_chat: bool = False) -> str:
        if not self.machine.windows:
            return super().hook_line(starts_chat=starts_chat)
        # It hands the line to cmd in a way that breaks double quotes.
        script = re.sub("[&|<>^]", r"^\g<0>", self.launcher.powershell_script(self.name))
        return f"powershell -NoProfile -NonInteractive -Command {script}"

    def found(self) -> bool:
        return super().found() or any(self.folder.parent.glob("antigravity*"))

    def connect(self) -> list[Change]:
        files = self.plugin_files()
        with_ours = partial(jsonc.set_key, keys=[NAME], value=json.loads(files["hooks.json"]))
        return super().connect() + edit(self.hooks_file, with_ours) + write_file(self.rule_file, files["rule.md"])

    def disconnect(self) -> list[Change]:
        return (
            super().disconnect()
            + edit(self.hooks_file, partial(jsonc.remove_key, keys=[NAME]))
            + delete(self.rule_file)
        )
