"""What `doctor` and `verify` need to know of a client's configuration."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.config.values import argv_of, calls_us, hook_lines, read
from passalong.clients.kit.fields import at, mapping
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.install import Installer
from passalong.clients.kit.names import NAME
from passalong.clients.kit.payloads import USUAL_EVENTS, Payload, Turn
from passalong.core.project import find_project

InstallerT = TypeVar("InstallerT", bound=Installer, covariant=True)


class ClientSetup(Generic[InstallerT]):
    """A connected client, as a chat in `folder` would find it. No command is ever taken from a project's files."""

    # The line of a rule's front matter that has it applied to every chat.
    always = ""
    # True where our tools are called through the hook's command, not through MCP.
    has_native_tools = False
    # What `verify` must leave open about this client.
    unproven = ""
    # The client's name for each moment of a turn at which it calls our hooks.
    events: Mapping[str, str] = USUAL_EVENTS
    # Further events to try, whose hooks hand nothing over.
    one_way_events: tuple[str, ...] = ()
    # The key under which its file of hooks lists the events.
    hooks_key = "hooks"
    # Where it reads the context in a hook's reply.
    context_keys: tuple[str | int, ...] = ("hookSpecificOutput", "additionalContext")

    def __init__(self, installer: InstallerT, folder: Path) -> None:
        self.installer, self.folder, self.name = installer, folder, installer.name
        self.project = find_project(str(folder))
        self.root = Path(self.project.root)

    @property
    def hooks_file(self) -> Path | None:
        """The file from which the client reads our hooks."""
        return None

    def hooks_file_of(self, event: str) -> Path | None:
        """The file that has our hook for an event, where there are several."""
        return self.hooks_file

    def payload(self, event: str, turn: Turn) -> Payload:
        """The least that the client sends its hook for an event."""
        return {"hook_event_name": event, "session_id": turn.chat, "cwd": turn.folder, "prompt": turn.prompt}

    def servers(self) -> list[ConfiguredCommand]:
        """Our MCP server, as each of the user's own files gives it."""
        return []

    def hook(self, event: str) -> ConfiguredCommand | None:
        """Our command for an event."""
        lines = self._lines(event)
        return (
            ConfiguredCommand(self.in_shell(lines[0]), path) if lines and (path := self.hooks_file_of(event)) else None
        )

    def rule_files(self) -> list[Path]:
        """The files from which the client reads our rule."""
        return []

    def hook_switches(self) -> Iterator[Finding]:
        """What keeps the client from running our hooks."""
        yield from ()

    def overrides(self) -> Iterator[Finding]:
        """What else disables, shadows or doubles an entry of ours."""
        yield from ()

    def trust(self, seconds: float) -> Iterator[Finding]:
        """What the user has yet to approve."""
        yield from ()

    def moved(self) -> str:
        """Where the client looks for our plugin, if that is not where it is."""
        return ""

    def is_uninstalled(self) -> bool:
        """Whether the client itself has gone."""
        return not (self.installer.found() or self.installer.folder.is_dir())

    def calls_launcher(self, command: ConfiguredCommand) -> bool:
        """Whether a command names our launcher, however it quotes the path."""
        return _unquoted(str(self.installer.launcher.path)) in _unquoted(" ".join(command.argv))

    def ok(self, area: str, message: str) -> Finding:
        """Something that works."""
        return Finding(self.name, area, "ok", message)

    def warning(self, area: str, message: str, fix: str) -> Finding:
        """Something that memory survives."""
        return Finding(self.name, area, "warning", message, fix)

    def problem(self, area: str, message: str, fix: str = "") -> Finding:
        """Something that stops memory. Unless another fix is given, connecting again repairs it."""
        fix = fix or f"Run `passalong connect {self.name}`, then restart {self.installer.title}."
        return Finding(self.name, area, "problem", message, fix)

    def in_shell(self, line: str) -> tuple[str, ...]:
        """A hook's line, as the client runs it."""
        if self.installer.machine.windows:
            return ("powershell", "-NoProfile", "-NonInteractive", "-Command", line)
        return ("/bin/sh", "-c", line)

    def in_project(self, *names: str) -> list[Path]:
        """The project's files with these names, from this folder up to its root. The user's own are left out."""
        folders = [folder for folder in (self.folder, *self.folder.parents) if folder.is_relative_to(self.root)]
        paths = (path for folder in folders for name in names for path in sorted(folder.glob(name)))
        return [path for path in paths if path.is_file() and not path.is_relative_to(self.installer.folder.resolve())]

    def disabled(self, what: str, setting: str, path: Path | None, fix: str = "") -> Finding:
        """A setting that switches something of ours off."""
        message = f"{what} disabled by `{setting}` in {path}."
        return self.problem("configuration", message, fix or f"Remove that from {path}.")

    def other_servers(self, path: Path, *keys: str, shadowing: str = "", ours: str = "") -> Iterator[Finding]:
        """The servers in a file that take the name `shadowing` from ours, or start passalong a second time."""
        for name, entry in mapping(read(path), *keys).items():
            fix = f"Remove or rename `{name}` in {path}."
            if name == shadowing and (argv_of(entry) or at(entry, "url") or at(entry, "httpUrl")):
                winning = f"{path} wins: its server `{name}` shadows ours in {self._server_source()}."
                yield self.problem("configuration", f"{winning} It was not started.", fix)
            elif name != ours and (name == NAME or calls_us(" ".join(argv_of(entry)))):
                doubled = (
                    f"The server is doubled: `{name}` in {path} stands beside ours, and the model may call either."
                )
                yield self.warning("configuration", f"{doubled} It was not started.", f"Remove `{name}` from {path}.")

    def other_hooks(self, paths: Iterable[Path], keys: tuple[str, ...] = ("hooks",)) -> Iterator[Finding]:
        """The files whose hooks, under these keys, call passalong as well as ours do."""
        for path in paths:
            if path != self.hooks_file and any(map(calls_us, hook_lines(at(read(path), *keys)))):
                message = f"The hooks are doubled: {path} calls passalong too, so chats can get each memory twice."
                yield self.problem("configuration", message, f"Remove the passalong hooks from {path}.")

    def _lines(self, event: str) -> list[str]:
        path = self.hooks_file_of(event)
        return list(hook_lines(at(read(path), self.hooks_key, event))) if path else []

    def _server_source(self) -> str:
        return next((str(command.source) for command in self.servers()), "our plugin")


Setup = ClientSetup[Installer]


def array_in(script: Path, declaration: str) -> ConfiguredCommand | None:
    """The command that a JavaScript plugin of ours declares as an array, on a line of its own."""
    found = re.search(rf"(?m)^const {re.escape(declaration)} = (\[.*\]);?\s*$", ConfigFile.read(script).text)
    try:
        argv = argv_of({"command": json.loads(found[1])}) if found else ()
    except ValueError:
        return None
    return ConfiguredCommand(argv, script) if argv else None


def _unquoted(text: str) -> str:
    return re.sub("['\"‘’‚‛]", "", text)
