"""Every check, in one list."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

from passalong.clients.connect import installer_of, variables_to_reach
from passalong.clients.kit.checks import Setup
from passalong.clients.kit.finding import Finding, from_error, guarded, healthy
from passalong.clients.kit.launcher import Launcher
from passalong.clients.kit.machine import Machine
from passalong.clients.registry import NAMES
from passalong.clients.setups import setups_of, with_hooks
from passalong.core.connections import connections
from passalong.core.errors import ConfigUnreadable
from passalong.core.home import Home
from passalong.doctor import installation, own, reach, use
from passalong.doctor.trial import SECONDS, Trial, trial
from passalong.memory.chats.caller import Store, has_store

# A check is lazy: it runs when one of the pool's threads reads it.
Check = Iterable[Finding]


def examine(
    home: Home, folder: str | Path, *, machine: Machine | None = None, seconds: float = SECONDS
) -> list[Finding]:
    """What works and what does not, for a chat in this folder. Nothing changes. Each command gets `seconds`."""
    place = Path(folder).resolve()
    distinct: dict[tuple[str, str], Finding] = {}
    with ExitStack() as trials, ThreadPoolExecutor(max(4, os.cpu_count() or 0)) as pool:
        shared_trial = cache(lambda: pool.submit(trials.enter_context, trial(home, seconds)))
        checks: list[Check] = [
            *_client_checks(home, machine or Machine.current(), place, seconds, shared_trial),
            guarded("", "store", _own(home, place)),
            guarded("", "team", own.team(home)),
        ]
        for found in pool.map(list[Finding], checks):
            for finding in found:
                # Several checks may stumble over one broken file.
                distinct.setdefault((finding.client, finding.message), finding)
    return sorted(distinct.values(), key=lambda finding: ("", *NAMES).index(finding.client))


def configuration(setup: Setup, seconds: float = SECONDS) -> Iterator[Finding]:
    """What a client's files say, without starting any command of ours."""
    for area, check in (
        ("configuration", setup.hook_switches()),
        ("configuration", setup.overrides()),
        ("trust", setup.trust(seconds)),
        ("plugin", installation.plugin(setup)),
        ("plugin", installation.published(setup)),
        ("rule", use.rule_files(setup)),
    ):
        yield from guarded(setup.name, area, check)


def _own(home: Home, folder: Path) -> Iterator[Finding]:
    findings = [*guarded("", "choices", own.choices(home)), *guarded("", "store", own.store_health(home))]
    yield from (*findings, *own.failures(home), *own.git(folder))
    if healthy(findings) and has_store(home):
        with Store(home) as store:
            yield from own.contents(store, folder)
            for name in filter(connections(home).__contains__, NAMES):
                yield use.captured(store, name)
                if name in with_hooks():
                    yield use.reminders(store, name)


def _client_checks(
    home: Home, machine: Machine, folder: Path, seconds: float, shared_trial: Callable[[], Future[Trial]]
) -> Iterator[Check]:
    try:
        connected = connections(home)
    except ConfigUnreadable as error:
        yield [from_error("", "clients", error)]
        return
    if connected:
        yield guarded("", "launcher", installation.launcher(Launcher(home, machine)))
    else:
        yield [Finding("", "clients", "warning", "No client is connected.", "Run `passalong connect`.")]
    for name in NAMES:
        if name not in connected and installer_of(home, name, machine).is_called_by_published():
            message = "It has the plugin from passalong's repository, which is checked only once it is connected."
            yield [Finding(name, "connection", "warning", message, f"Run `passalong connect {name}`.")]
        elif name not in connected:
            found = installer_of(home, name, machine).found()
            message = f"Not connected. `passalong connect {name}` connects it." if found else "Not installed."
            yield [Finding(name, "connection", "ok", message)]
        elif (setups := setups_of(home, name, machine, folder))[0].is_uninstalled():
            message = "It was connected, and is no longer installed."
            yield [setups[0].warning("connection", message, f"Run `passalong disconnect {name}`.")]
        else:
            for setup in setups:
                for check in (
                    guarded(name, "mcp", () if setup.has_native_tools else reach.servers(setup, shared_trial())),
                    guarded(name, "hooks", reach.hooks(setup, seconds)),
                    configuration(setup, seconds),
                ):
                    yield _of_profile(check, setup, machine, is_one_of_several=len(setups) > 1)
            yield guarded(name, "use", use.activity(setups[0]))


def _of_profile(check: Check, setup: Setup, machine: Machine, is_one_of_several: bool) -> Iterator[Finding]:
    """A check's findings, saying which profile they are about, and how a command of their fix gets to it."""
    label = f"Profile {setup.installer.folder}: " if is_one_of_several else ""
    variables = variables_to_reach(setup.installer, machine).items()
    steps = " and ".join(f"set {name} to {value}" if value else f"unset {name}" for name, value in variables)
    for finding in check:
        runs_command = any(f"`{program}" in finding.fix for program in ("passalong connect", setup.name))
        first = f"First {steps}. " if steps and runs_command else ""
        yield replace(finding, message=label + finding.message, fix=first + finding.fix)
