"""Google Antigravity. It shares ~/.gemini with Gemini CLI, whose files we leave alone."""

from pathlib import Path

from passalong.clients.kit.changes import Change, delete, write_file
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

    def found(self) -> bool:
        return super().found() or any(self.folder.parent.glob("antigravity*"))

    def connect(self) -> list[Change]:
        return super().connect() + write_file(self.rule_file, self.plugin_files()["rule.md"])

    def disconnect(self) -> list[Change]:
        return super().disconnect() + delete(self.rule_file)
