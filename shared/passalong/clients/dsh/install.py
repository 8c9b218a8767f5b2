"""DSH. One row in its home patch loads our plugin into every profile."""

from functools import partial
from pathlib import Path

import yaml

from passalong.clients.dsh import ABOUT, patch
from passalong.clients.kit.changes import Change, delete, edit, write_folder
from passalong.clients.kit.install import Installer
from passalong.clients.kit.remote import SERVER, RemoteFormat
from passalong.core.sign_in import TOKEN_VARIABLE


def _remote_row(url: str, headers: dict[str, str]) -> str:
    config = {"serverName": SERVER, "transport": "streamable-http", "url": url}
    config_with_token = {**config, "headers": {"Authorization": "BEARER", **headers}}
    row = {"id": SERVER, "name": "@deepseek-ai/dsh-mcp-client", "config": config_with_token}
    # DSH evaluates a value with this tag when it starts.
    bearer = f"!!js '`Bearer ${{process.env.{TOKEN_VARIABLE}}}`'"
    return yaml.safe_dump([{"insert": [row]}], sort_keys=False).replace(": BEARER", f": {bearer}")


class Install(Installer):
    """Connects DSH."""

    program = "dsh"
    remote = RemoteFormat("~/.dsh/cordis.patch.yml", _remote_row)
    variables = (ABOUT.folder_variable,)

    @property
    def patch_file(self) -> Path:
        """The patch that DSH applies to every profile."""
        return self.folder / "cordis.patch.yml"

    def connect(self) -> list[Change]:
        with_ours = partial(patch.put, module=str(self.plugin_folder / "index.mjs"))
        return write_folder(self.plugin_folder, self.plugin_files()) + edit(self.patch_file, with_ours)

    def disconnect(self) -> list[Change]:
        # An emptied file is deleted, but a link stays, and DSH does not start over an empty file.
        without_ours = partial(patch.remove, emptied="[]\n" if self.patch_file.is_symlink() else "")
        return edit(self.patch_file, without_ours) + delete(self.plugin_folder)
