"""Connecting and disconnecting clients. One client's failure never stops the others."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from passalong.clients.kit.changes import Change, delete
from passalong.clients.kit.config.file import ConfigFile
from passalong.clients.kit.config.jsonc import NEW_FILE
from passalong.clients.kit.install import Installer
from passalong.clients.kit.machine import Machine
from passalong.clients.registry import NAMES, part
from passalong.core.clock import now
from passalong.core.connections import Connection, connections, environments, save_connections
from passalong.core.errors import PassalongError
from passalong.core.home import Home

HOME_VARIABLES = ("HOME", "USERPROFILE")


@dataclass
class Report:
    """`actions` were done, or in a dry run would be. With none and no `error`, all was in place."""

    client: str
    title: str
    actions: list[str] = field(default_factory=list)
    next_steps: list[str] = field(default_factory=list)
    error: str = ""


def found(home: Home, *, machine: Machine | None = None) -> list[str]:
    """The names of the clients that are installed."""
    machine = machine or Machine.current()
    return [name for name in NAMES if installer_of(home, name, machine).found()]


def connect(home: Home, names: Sequence[str], *, dry_run: bool, machine: Machine | None = None) -> list[Report]:
    """Install into the named clients, or all that are found, and repair what has drifted."""
    machine = machine or Machine.current()
    connected = connections(home)
    reports: list[Report] = []
    for name in _checked(names) or found(home, machine=machine):
        installer = installer_of(home, name, machine)
        with _reporting(installer, reports) as report:
            changes = installer.connect()
            next_steps = installer.next_steps(bool(changes))
            changes = installer.launcher.write() + changes
            if changes and not dry_run:
                home.folder()
            connection = _connection(installer, connected.get(name), changes)
            _apply(changes, report, dry_run)
            report.next_steps = next_steps
            if not dry_run and connected.get(name) != connection:
                connected[name] = connection
                save_connections(home, connected)
    return reports


def disconnect(
    home: Home, names: Sequence[str], *, dry_run: bool = False, machine: Machine | None = None
) -> list[Report]:
    """Remove our entries from the named clients, or all that are connected. Memories stay."""
    machine = machine or Machine.current()
    connected = connections(home)
    reports: list[Report] = []
    for name in _checked(names) or [name for name in NAMES if name in connected or _is_called(home, name, machine)]:
        installer, *others = _everywhere(home, name, machine)
        with _reporting(installer, reports) as report:
            connection = connected.get(name) or Connection("", {})
            with _keeping(connection.empty_files):
                for profile in (installer, *others):  # Each is planned in its turn, since two may share a folder.
                    _apply(profile.disconnect(), report, dry_run)
            if connected.keys() <= {name}:
                _apply(delete(installer.launcher.path), report, dry_run)
            if report.actions:
                report.next_steps = [f"Restart {installer.title} to unload passalong."]
            report.next_steps += installer.left_to_remove()
            if connected.pop(name, None) and not dry_run:
                save_connections(home, connected)
    return reports


def installer_of(home: Home, name: str, machine: Machine) -> Installer:
    """A client's installer."""
    installer: Installer = part(name, "install").Install(part(name).ABOUT, home, machine)
    return installer


def profiles(home: Home, name: str, machine: Machine) -> list[Installer]:
    """An installer for each folder in which a client was connected: this shell's first, and then the latest.

    A folder that has been deleted is left out, unless it is the only one.
    """
    every, own = _everywhere(home, name, machine), installer_of(home, name, machine).folder.resolve()
    by_folder: dict[Path, Installer] = {}
    for profile in every:
        by_folder.setdefault(profile.folder.resolve(), profile)
    present = sorted(filter(Path.is_dir, by_folder), key=lambda folder: folder != own)
    return [by_folder[folder] for folder in present] or every[:1]


def is_connected_here(home: Home, name: str, machine: Machine) -> bool:
    """Whether the profile that a client would use if this shell started it has our plugin."""
    here = installer_of(home, name, machine)
    is_recorded = (
        name in connections(home) and profiles(home, name, machine)[0].folder.resolve() == here.folder.resolve()
    )
    return is_recorded or here.is_called_by_published()


def variables_to_reach(profile: Installer, machine: Machine) -> dict[str, str]:
    """What this shell would have to set to mean that profile. An empty value is a variable to unset."""
    here = installer_of(profile.home, profile.name, machine)
    if here.folder.resolve() == profile.folder.resolve():
        return {}
    wanted, given = _locating(profile), _locating(here)
    return {key: wanted.get(key, "") for key in wanted | given if wanted.get(key) != given.get(key)}


def _everywhere(home: Home, name: str, machine: Machine) -> list[Installer]:
    """A client's installer for each place where it was connected, the latest first, or else for this shell's."""
    installer = installer_of(home, name, machine)
    if name not in connections(home):
        return [installer]
    return [_located(installer, place) for place in environments(home, name)]


def _located(installer: Installer, place: Mapping[str, str]) -> Installer:
    rest = {key: value for key, value in installer.machine.environment.items() if key not in installer.variables}
    return installer_of(installer.home, installer.name, replace(installer.machine, environment={**rest, **place}))


def _connection(installer: Installer, earlier: Connection | None, changes: list[Change]) -> Connection:
    """What to record once these changes are made, so that `disconnect` can undo them and all earlier ones."""
    place = _locating(installer)
    earlier = earlier or Connection(now(), place)
    others = [other for other in (*earlier.other_profiles, earlier.environment) if other != place]
    files = [ConfigFile.read(change.edits) for change in changes if change.edits]
    empty = {str(file.path): file.text for file in files if file.status and file.text in ("", NEW_FILE)}
    return Connection(earlier.since, place, others, earlier.empty_files | empty)


@contextmanager
def _keeping(empty_files: Mapping[str, str]) -> Iterator[None]:
    """An edit deletes a file that it leaves empty. Put back those that we did not create."""
    files = [ConfigFile.read(Path(path)) for path in empty_files]
    try:
        yield
    finally:
        for file in files:
            if file.status and not file.path.exists():
                file.write(empty_files[str(file.path)], keep_empty=True)


def _is_called(home: Home, name: str, machine: Machine) -> bool:
    return installer_of(home, name, machine).is_called_by_published()


def _checked(names: Sequence[str]) -> list[str]:
    return [part(name).ABOUT.name for name in dict.fromkeys(names)]


def _locating(installer: Installer) -> dict[str, str]:
    environment = installer.machine.environment
    return {key: environment[key] for key in (*HOME_VARIABLES, *installer.variables) if environment.get(key)}


@contextmanager
def _reporting(installer: Installer, reports: list[Report]) -> Iterator[Report]:
    report = Report(installer.name, installer.title)
    reports.append(report)
    try:
        yield report
    except PassalongError as error:
        report.error = str(error)
    except OSError as error:
        report.error = f"{error}. Fix that and retry."


def _apply(changes: list[Change], report: Report, dry_run: bool) -> None:
    for change in changes:
        if not dry_run:
            change.apply()
        if change.description not in report.actions:
            report.actions.append(change.description)
