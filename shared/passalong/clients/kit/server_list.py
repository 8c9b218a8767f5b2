"""What several clients share: our server, as one entry of the list in their own file."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

from passalong.clients.kit.changes import Change, edit
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.install import Installer

SERVER = ("mcpServers", "passalong")


class ServerListInstaller(Installer):
    @property
    @abstractmethod
    def server_files(self) -> list[Path]:
        """The files that may be the one this user's version of the client reads."""

    def server_keys(self, path: Path) -> tuple[str, str]:
        """Where our entry stands in one of those files."""
        return SERVER

    def connect(self) -> list[Change]:
        return self._edit_each(self._with_server)

    def disconnect(self) -> list[Change]:
        return self._edit_each(jsonc.remove_key)

    def _edit_each(self, editor: Callable[..., str]) -> list[Change]:
        return [c for path in self.server_files for c in edit(path, partial(editor, keys=self.server_keys(path)))]

    def _with_server(self, text: str, keys: tuple[str, str]) -> str:
        # Key by key, so that an `env` or a list of allowed tools that the user gave our entry stays.
        for key, value in jsonc.load(self.plugin_files()["server.json"].decode()).items():
            text = jsonc.set_key(text, [*keys, key], value)
        disabled = jsonc.load(text)[keys[0]][keys[1]].get("disabled")
        return jsonc.remove_key(text, [*keys, "disabled"]) if disabled else text
