"""A configuration file that keeps its byte-order mark, line endings, mode, owner and symlink."""

import codecs
import os
import stat
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from passalong.core.errors import ConfigUnreadable
from passalong.core.home import write_atomically

T = TypeVar("T")


class Broken(Exception):
    """Text that an editor refuses. `ConfigFile` adds the file's name."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(f"line {line}: {reason}")

    @classmethod
    def at(cls, text: str, offset: int, reason: str) -> "Broken":
        """The fault at an offset in the text."""
        return cls(reason, text.count("\n", 0, offset) + 1)


@dataclass(frozen=True)
class ConfigFile:
    """A file as it was when read. A missing file has empty text."""

    path: Path
    text: str = ""
    bom: bool = False
    crlf: bool = False
    status: os.stat_result | None = None

    @staticmethod
    def read(path: Path) -> "ConfigFile":
        """Read a file, whose lines then end in LF unless it mixes both endings."""
        try:
            content, status = path.read_bytes(), path.stat()
            text = content.decode("utf-8-sig")
        except FileNotFoundError:
            return ConfigFile(path)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise ConfigUnreadable(f"{path}, line {line}: not UTF-8. Save it as UTF-8 and retry.") from error
        except OSError as error:
            raise ConfigUnreadable(f"{path} cannot be read: {error.strerror}. Fix that and retry.") from error
        crlf = text.count("\r\n") == text.count("\n") > 0
        text = text.replace("\r\n", "\n") if crlf else text
        return ConfigFile(path, text, content.startswith(codecs.BOM_UTF8), crlf, status)

    def parse(self, reader: Callable[[str], T]) -> T:
        """What a reader or editor makes of the text. A broken file is refused by name and line."""
        try:
            return reader(self.text)
        except Broken as error:
            raise ConfigUnreadable(f"{self.path}, {error}. It was left as it is: fix it and retry.") from error

    def require_writable(self) -> None:
        """Refuse a read-only file, which an atomic write would replace regardless."""
        if self.status and not self.status.st_mode & stat.S_IWUSR:
            raise ConfigUnreadable(f"{self.path} is read-only. Make it writable and retry.")

    def write(self, text: str, keep_empty: bool = False) -> None:
        """Replace the text. A file with nothing left in it is deleted, unless it is a link or is to be kept."""
        if not (text or keep_empty or self.path.is_symlink()):
            self.path.unlink(missing_ok=True)
            return
        content = (text.replace("\n", "\r\n") if self.crlf else text).encode()
        target = self.path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(str(target), codecs.BOM_UTF8 + content if self.bom else content)
        if before := self.status:
            target.chmod(stat.S_IMODE(before.st_mode))
            if sys.platform != "win32" and target.stat().st_uid != before.st_uid:
                os.chown(target, before.st_uid, before.st_gid)
