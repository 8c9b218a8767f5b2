"""What several clients share: our server, as one entry of the list in their own file."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from passalong.clients.kit.changes import Change, edit
from passalong.clients.kit.checks import ClientSetup
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.config.values import read, server_in
from passalong.clients.kit.fields import at
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.install import Installer
from passalong.clients.kit.names import NAME

SERVER = ("mcpServers", "passalong")


class ServerListInstaller(Installer):
    """Adds our entry to a client's lists of servers."""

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


ListingT = TypeVar("ListingT", bound=ServerListInstaller, covariant=True)


class ServerListSetup(ClientSetup[ListingT]):
    """Checks our entry in those lists. The defaults describe a client without hooks."""

    events: Mapping[str, str] = {}
    # A project's own lists, in which a server with our name takes the place of ours.
    project_lists: tuple[str, ...] = ()

    def servers(self) -> list[ConfiguredCommand]:
        installer = self.installer
        return [found for path in installer.server_files for found in server_in(path, *installer.server_keys(path))]

    def overrides(self) -> Iterator[Finding]:
        for path in self.installer.server_files:
            keys = self.installer.server_keys(path)
            if at(read(path), *keys, "disabled"):
                yield self.disabled("Our server is", '"disabled": true', path)
            yield from self.other_servers(path, keys[0], ours=NAME)
        for path in self.in_project(*self.project_lists):
            yield from self.other_servers(path, "mcpServers", shadowing=NAME)
