"""What a client's installer provides. It only plans; `connect` applies, reports and records."""

import shlex
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from pathlib import Path

from passalong.clients.kit.about import About
from passalong.clients.kit.changes import Change
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.launcher import Launcher
from passalong.clients.kit.machine import Machine
from passalong.clients.kit.published import Finder, can_find, not_installed
from passalong.clients.kit.remote import RemoteFormat
from passalong.clients.kit.templates import render, render_folder
from passalong.core.bundle import rule
from passalong.core.errors import PassalongError
from passalong.core.home import Home
from passalong.core.native_commands import COMMANDS
from passalong.core.tools import TOOLS

COMMAND_SECONDS = 60


class Installer(ABC):
    """Plans what connects one client, and what disconnects it."""

    # The client's command, if it has one.
    program = ""
    # The variables, besides the user's home, that move the client's folders.
    variables: tuple[str, ...] = ()
    # The key of a hook's reply that the client shows to the user.
    notice_key = "systemMessage"
    # Each file of a native command: its path, with {} for the command's name, and its template in `hooks/commands/`.
    command_layout: tuple[tuple[str, str], ...] = ()
    # How it reaches the team server's MCP address. None if it could only have the token written into its file.
    remote: RemoteFormat | None = None
    # Where, within its folder, the client clones our repository as a marketplace. Empty if that is not known.
    clone = ""
    # A shell test that holds once `connect` has installed hooks that do the published plugin's work.
    own_hooks_test = ""

    def __init__(self, about: About, home: Home, machine: Machine) -> None:
        self.about, self.name, self.title = about, about.name, about.title
        self.home, self.machine = home, machine
        self.launcher = Launcher(home, machine)

    @property
    def folder(self) -> Path:
        """The folder of the client's own settings."""
        return self.machine.folder(self.about.folder_variable, self.about.folder)

    @abstractmethod
    def connect(self) -> list[Change]:
        """What is missing, disabled, moved or outdated. Writes nothing."""

    @abstractmethod
    def disconnect(self) -> list[Change]:
        """What removes every entry of ours. Writes nothing."""

    def found(self) -> bool:
        """Whether the client seems to be installed."""
        return self.folder.is_dir() or self.executable() is not None

    def next_steps(self, changed: bool) -> list[str]:
        """What the user must do after connecting."""
        return [f"Restart {self.title} to load passalong."] if changed else []

    def left_to_remove(self) -> list[str]:
        """What the user must do after disconnecting, since we cannot."""
        return []

    def executable(self) -> str | None:
        """The path of the client's command."""
        return self.machine.which(self.program) if self.program else None

    def command_environment(self) -> Mapping[str, str]:
        """The environment for the client's commands, which must not wait for the network."""
        return self.machine.environment

    @property
    def plugin_folder(self) -> Path:
        """Where the rendered plugin goes, unless the client wants it in a folder of its own."""
        return Path(self.home.file("plugins", self.name))

    @property
    def warning(self) -> str:
        """What the user is told when the client calls us and we are gone."""
        if isinstance(self.launcher, Finder):
            folder = f'"${{{self.about.folder_variable}:-$HOME/{self.about.folder}}}"'
            return not_installed(self.clone and f"{folder}/{self.clone}")
        return (
            "passalong cannot start, so memory is off. Install it again and run: "
            f"passalong connect {self.name}. Or remove passalong from {self.title}."
        )

    def hook_line(self, *, starts_chat: bool = False) -> str:
        """The hook's command line. Only the one that starts a chat warns that we are gone."""
        return self.launcher.hook_line(self.name, {self.notice_key: self.warning} if starts_chat else {})

    def mcp_argv(self) -> list[str]:
        """The MCP server's program and arguments."""
        return self.launcher.argv("mcp", "--client", self.name)

    def command_files(self) -> dict[str, bytes]:
        """The files of the native commands, by their paths within the plugin."""
        return {
            path.format(command.name): render(f"hooks/commands/{template}.j2", command=command, client=self.name)
            for path, template in self.command_layout
            for command in COMMANDS
        }

    def plugin_files(self) -> dict[str, bytes]:
        """`plugins/<name>/`, rendered for this machine, with the native commands."""
        return self.command_files() | render_folder(
            f"plugins/{self.name}",
            hook=self.hook_line(),
            start_hook=self.hook_line(starts_chat=True),
            hook_argv=self.launcher.argv("hook", self.name),
            mcp=self.mcp_argv(),
            commands=COMMANDS,
            published=isinstance(self.launcher, Finder),
            rule=rule(),
            tools=TOOLS,
            warning=self.warning,
            windows=self.machine.windows,
        )

    def published_files(self) -> dict[str, bytes]:
        """The plugin that our repository offers this client as a marketplace. It is the same on every machine."""
        anywhere = copy(self)
        anywhere.machine = replace(self.machine, platform="linux")
        anywhere.launcher = Finder(self.home, anywhere.machine, self.own_hooks_test)
        return self.published_layout(anywhere.plugin_files())

    def published_layout(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """The rendered files, as the published plugin's folder holds them. Empty if there is no such plugin."""
        return {}

    def published_copy(self) -> Path | None:
        """The folder of the published plugin, if the user has installed it with the client's own commands."""
        return None

    def is_called_by_published(self) -> bool:
        """Whether the published plugin is installed and uses this home, with or without `connect`."""
        return can_find(self.launcher) and self.published_copy() is not None

    def command(self, *arguments: str) -> Change:
        """Run the client's own command, with no input and away from the user's project."""
        executable = self.executable()
        if not executable:
            raise PassalongError(
                f"The `{self.program}` command was not found. Install {self.title}, or add it to PATH, "
                f"then run `passalong connect {self.name}`."
            )
        line = shlex.join([self.program, *arguments])
        return Change(f"Run {line}", lambda: self._run([executable, *arguments], line))

    def _run(self, argv: list[str], line: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        # Output goes to a file: a pipe would keep us waiting for any child that the client leaves behind.
        with tempfile.TemporaryDirectory() as elsewhere, tempfile.TemporaryFile() as output:
            try:
                status = subprocess.call(
                    argv,
                    cwd=elsewhere,
                    env=self.command_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=COMMAND_SECONDS,
                )
            except subprocess.TimeoutExpired as error:
                raise PassalongError(
                    f"`{line}` did not finish in {COMMAND_SECONDS} s. Run it yourself to see why."
                ) from error
            if status:
                output.seek(0)
                said = " ".join(output.read().decode(errors="replace").split())[-500:]
                raise PassalongError(f"`{line}` failed: {said} Fix that, or update {self.title}, and retry.")


def keeping_layout(path: Path, change: Change, follow: Callable[[str, str], str] | None = None) -> Change:
    """Give a file its mode, byte-order mark and line endings back after a client's command rewrote it.

    `follow` takes the text before and after, for a client that also loses the rest of the layout.
    """
    ConfigFile.read(path).require_writable()

    def apply() -> None:
        before = ConfigFile.read(path)
        change.apply()
        after = ConfigFile.read(path)
        if after.text != before.text:
            before.write(after.parse(lambda text: follow(before.text, text)) if follow else after.text)

    return Change(change.description, apply, path)
