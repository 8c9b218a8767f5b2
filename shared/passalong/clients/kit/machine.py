"""The computer that we install on, as values, so that every system's paths can be tested on any."""

import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    """`platform` is spelled as in `sys.platform`. `python` is the interpreter that has passalong."""

    environment: Mapping[str, str]
    platform: str = sys.platform
    python: str = sys.executable

    @staticmethod
    def current() -> "Machine":
        """This computer, as this process sees it."""
        return Machine(dict(os.environ))

    @property
    def windows(self) -> bool:
        """Whether it runs Windows."""
        return self.platform == "win32"

    @property
    def user_home(self) -> Path:
        """The user's home folder."""
        return Path(self.environment.get("USERPROFILE" if self.windows else "HOME") or Path.home())

    def folder(self, variable: str, default: str | Path) -> Path:
        """The folder that a variable names, or else a default that is taken from the user's home."""
        value = self.environment.get(variable)
        return Path(os.path.abspath(value)) if value else self.user_home / default

    @property
    def app_settings(self) -> Path:
        """Where desktop applications keep their settings."""
        if self.windows:
            return self.folder("APPDATA", "AppData/Roaming")
        if self.platform == "darwin":
            return self.user_home / "Library/Application Support"
        return self.folder("XDG_CONFIG_HOME", ".config")

    def which(self, program: str) -> str | None:
        """A program on the PATH, or in ~/.local/bin, where installers put it before the PATH knows."""
        folders = [*self.environment.get("PATH", "").split(os.pathsep), str(self.user_home / ".local/bin")]
        return shutil.which(program, path=os.pathsep.join(filter(os.path.isabs, folders)))
