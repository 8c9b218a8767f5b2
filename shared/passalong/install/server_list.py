"""What Windsurf, Antigravity and Claude Desktop share: our server, as one entry of their `mcpServers`."""

from abc import abstractmethod
from functools import partial
from pathlib import Path

from passalong.install.base import Installer
from passalong.install.changes import Change, edit
from passalong.install.config import jsonc

SERVER = ("mcpServers", "passalong")


class ServerListInstaller(Installer):
    @property
    @abstractmethod
    def server_files(self) -> list[Path]:
        """The files that may be the one this user's version of the client reads."""

    def connect(self) -> list[Change]:
        return [change for path in self.server_files for change in edit(path, self._with_server)]

    def disconnect(self) -> list[Change]:
        return [change for path in self.server_files for change in edit(path, partial(jsonc.remove_key, keys=SERVER))]

    def _with_server(self, text: str) -> str:
        # Key by key, so that an `env` or a list of allowed tools that the user gave our entry stays.
        for key, value in jsonc.load(self.plugin_files()["server.json"].decode()).items():
            text = jsonc.set_key(text, [*SERVER, key], value)
        disabled = jsonc.load(text)[SERVER[0]][SERVER[1]].get("disabled")
        return jsonc.remove_key(text, [*SERVER, "disabled"]) if disabled else text
