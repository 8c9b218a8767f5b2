"""Claude Desktop. It has no rule file: the tools' descriptions say when to call them."""

from pathlib import Path

from passalong.clients.kit.server_list import ServerListInstaller


class Install(ServerListInstaller):
    """Connects Claude Desktop."""

    variables = ("APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME")

    @property
    def folder(self) -> Path:
        return self._folders()[0]

    @property
    def server_files(self) -> list[Path]:
        # Someone who moved to the packaged app may still have our entry in the earlier file.
        files = [folder / "claude_desktop_config.json" for folder in self._folders()]
        return [files[0], *filter(Path.exists, files[1:])]

    def next_steps(self, changed: bool) -> list[str]:
        return [f"Quit {self.title}, not only its window, and start it again to load passalong."] if changed else []

    def _folders(self) -> list[Path]:
        # Windows gives the packaged app a private copy of AppData.
        packages = self.machine.folder("LOCALAPPDATA", "AppData/Local") / "Packages"
        packaged = sorted(packages.glob("Claude_*")) if self.machine.windows else []
        return [*(package / "LocalCache/Roaming/Claude" for package in packaged), self.machine.app_settings / "Claude"]
