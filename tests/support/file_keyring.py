"""A keyring in a throw-away HOME, so that no test meets the keyring of the machine that it runs on."""

import json
from pathlib import Path

from keyring.backend import KeyringBackend


class FileKeyring(KeyringBackend):
    priority = 1

    def get_password(self, service, username):
        return entries(Path.home()).get(f"{service} {username}")

    def set_password(self, service, username, password):
        self._save(entries(Path.home()) | {f"{service} {username}": password})

    def delete_password(self, service, username):
        self._save({name: value for name, value in entries(Path.home()).items() if name != f"{service} {username}"})

    def _save(self, kept):
        (Path.home() / "keyring.json").write_text(json.dumps(kept))


def entries(home):
    path = home / "keyring.json"
    return json.loads(path.read_text()) if path.exists() else {}


def install(user):
    """Through keyring's own configuration, because the service ignores PYTHONPATH."""
    folder = user.home / ".config" / "python_keyring"
    folder.mkdir(parents=True)
    backend = f"[backend]\ndefault-keyring=file_keyring.FileKeyring\nkeyring-path={user.folder}\n"
    (folder / "keyringrc.cfg").write_text(backend)
    (user.folder / "file_keyring.py").write_text(Path(__file__).read_text())
    user.environment["XDG_CONFIG_HOME"] = str(folder.parent)
    del user.environment["PYTHON_KEYRING_BACKEND"]
