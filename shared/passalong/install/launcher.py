"""The one file that clients call, and the command lines that call it."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from passalong.core.home import Home
from passalong.install.changes import Change, write_file
from passalong.install.machine import Machine
from passalong.install.templates import render


@dataclass(frozen=True)
class Launcher:
    home: Home
    machine: Machine

    @property
    def path(self) -> Path:
        return Path(self.home.file("bin", "passalong.cmd" if self.machine.windows else "passalong"))

    def write(self) -> list[Change]:
        """Point the launcher at this home and this interpreter."""
        script = render(f"hooks/{self.path.name}.j2", home=self.home.path, python=self.machine.python)
        if self.machine.windows:
            return write_file(self.path, script.replace(b"\n", b"\r\n"))
        return write_file(self.path, script, executable=True)

    def argv(self, *arguments: str) -> list[str]:
        """The program and arguments for a client that starts us without a shell."""
        # Windows cannot start a .cmd directly, and `call` stops cmd from stripping the path's quotes.
        shell = ["cmd", "/d", "/c", "call"] if self.machine.windows else []
        return [*shell, str(self.path), *arguments]

    def hook_line(self, client: str, fallback: Mapping[str, object]) -> str:
        """A line for sh, or PowerShell on Windows, that exits 0 and prints `fallback` if we cannot run.

        Any other status can reject the user's prompt, or restart the model without end.
        """
        reply = json.dumps(fallback)
        if self.machine.windows:
            call = f"& {_powershell(str(self.path))} hook {client}"
            return f"try {{ {call}; if ($LASTEXITCODE) {{ throw }} }} catch {{ {_powershell(reply)} }}; exit 0"
        # Codex uses the user's shell, and fish skips `||` when the command itself is missing.
        return f"/bin/sh {shlex.quote(str(self.path))} hook {client} || echo {shlex.quote(reply)}"


def _powershell(text: str) -> str:
    # PowerShell also ends a string at a typographic quote.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"
