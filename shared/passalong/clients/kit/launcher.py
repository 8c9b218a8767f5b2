"""The one file that clients call, and the command lines that call it."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import passalong
from passalong.clients.kit.changes import Change, write_file
from passalong.clients.kit.machine import Machine
from passalong.clients.kit.templates import render
from passalong.core.home import Home


@dataclass(frozen=True)
class Launcher:
    """The script in our home that starts passalong with the right interpreter."""

    home: Home
    machine: Machine

    @property
    def path(self) -> Path:
        """Where the script is."""
        return Path(self.home.file("bin", "passalong.cmd" if self.machine.windows else "passalong"))

    def write(self) -> list[Change]:
        """Point the launcher at this home and this interpreter."""
        script = render(
            f"hooks/{self.path.name}.j2",
            home=self.home.path,
            python=self.machine.python,
            packages=str(Path(passalong.__file__).parents[1]),
        )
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
        # Cursor appends the payload as a here-document, which reaches only a line that is one command.
        return shlex.join(["/bin/sh", "-c", f'/bin/sh "$0" hook {client} || echo "$1"', str(self.path), reply])

    def powershell_script(self, client: str) -> str:
        """A script that runs our hook and exits 0. It has no `"`, `$` or `&` for an outer shell to read."""
        return f". {_powershell(str(self.path))} hook {client}; exit 0"

    def piped_line(self, client: str) -> str:
        """A line for a client that pipes into it in PowerShell, where only a pipeline may follow the `|`.

        Cursor reads the payload from a file with `Get-Content`, which PowerShell 5.1 decodes in the system's code page.
        That can lose letters and quotes, so the line reads the file again as UTF-8. The text knows its own file.
        """
        read_again = "if ($_.PSPath) { Get-Content -LiteralPath $_.PSPath -Raw -Encoding UTF8 } else { $_ }"
        return f"ForEach-Object {{ {read_again} }} | cmd /d /c call {_powershell(str(self.path))} hook {client}"


def _powershell(text: str) -> str:
    # PowerShell also ends a string at a typographic quote.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"
