"""The command lines of the plugins that the repository publishes, which know no path of any one machine."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from passalong.clients.kit.launcher import Launcher

# The launcher, else the command on the PATH, else where installers put it. A relative entry of the PATH would run a
# project's file, so it does not count. There are no braces, which some clients expand themselves in a server's entry.
_FIND = (
    'passalong=~/.passalong/bin/passalong; [ -x "$passalong" ] || passalong=$(command -v passalong); '
    "case $passalong in /*) ;; *) passalong=~/.local/bin/passalong ;; esac; "
)


@dataclass(frozen=True)
class Finder(Launcher):
    """Looks for passalong each time that it is called. `unless` is a shell test that keeps its hooks silent."""

    unless: str = ""

    def argv(self, *arguments: str) -> list[str]:
        return ["/bin/sh", "-c", f'{_FIND}exec "$passalong" {shlex.join(arguments)}']

    def hook_line(self, client: str, fallback: Mapping[str, object]) -> str:
        aside = f"if {self.unless}; then cat >/dev/null; echo {{}}; exit; fi; " if self.unless else ""
        script = f'{aside}{_FIND}"$passalong" hook {client} || printf %s "$1"'
        return shlex.join(["/bin/sh", "-c", script, "sh", json.dumps(fallback)])


def can_find(launcher: Launcher) -> bool:
    """Whether a published plugin would start this launcher. It needs sh, and knows only the default home."""
    default = launcher.machine.user_home / ".passalong" / "bin" / "passalong"
    return not launcher.machine.windows and launcher.path.resolve() == default.resolve()


def not_installed(clone: str) -> str:
    """What a published plugin says when it finds no passalong. `clone` is the client's own, as a shell spells it."""
    command = f"run: sh {clone}/scripts/install" if clone else "run scripts/install in a clone of its repository."
    return f"passalong's plugin cannot start its program, so memory is off. To install that, {command}"
