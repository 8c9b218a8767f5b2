"""The folder that holds all of our state, and private files within it."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from passalong.relay import place

_OWN = (
    "run",
    "spool",
    "restrictions",
    "trace",
    "damaged",
    "config.json",
    "connections.json",
    "model.json",
    "memory.created",
    "forgotten.json",
)


@dataclass(frozen=True)
class Home:
    path: str
    # For the service, which must not make a home anew that was deleted while it started or worked.
    must_exist: bool = field(default=False, compare=False)

    @staticmethod
    def find() -> Home:
        """`PASSALONG_HOME`, or `~/.passalong`."""
        return Home(place.home())

    def on_trial(self, folder: str) -> Home:
        """This home's stand-in within a trial of `doctor` or `verify`."""
        return Home(place.trial_home(self.path, folder))

    def file(self, *parts: str) -> str:
        """A path inside the home. Nothing is created."""
        return os.path.join(self.path, *parts)

    def own_paths(self) -> list[str]:
        """Our data and settings in the home, which `PASSALONG_HOME` may share with the user's own files."""
        names = os.listdir(self.path) if os.path.isdir(self.path) else ()
        return [self.file(name) for name in names if name in _OWN or name.startswith(("memory.db", "sign-in.json"))]

    def folder(self, *parts: str) -> str:
        """Create the home, and a folder inside it, for this user alone."""
        if self.must_exist:
            os.stat(self.file("run"))
        os.makedirs(self.path, mode=0o700, exist_ok=True)
        if os.stat(self.path).st_mode & 0o077:
            os.chmod(self.path, 0o700)
        os.makedirs(self.file(*parts), mode=0o700, exist_ok=True)
        return self.file(*parts)


def write_atomically(path: str, content: bytes, mode: int = 0o600, durable: bool = False) -> None:
    """Replace a file so that a reader sees the old content or the new, never a part.

    If `durable`, the new content also outlasts a power cut.
    """
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
        if durable and os.name == "posix":
            folder = os.open(os.path.dirname(path), os.O_RDONLY)
            os.fsync(folder)
            os.close(folder)
    except BaseException:
        if os.path.exists(draft):
            os.unlink(draft)
        raise
