"""A temporary home, in which the installed commands really run and nothing of the user's is read or changed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from passalong.clients.kit.checks import Setup
from passalong.clients.kit.commands import ConfiguredCommand, Running, started
from passalong.clients.kit.fields import text
from passalong.clients.kit.payloads import Payload, Turn
from passalong.clients.registry import abouts
from passalong.core import trace
from passalong.core.errors import CommandFailed, ConfigUnreadable
from passalong.core.home import Home
from passalong.core.settings import Settings
from passalong.embeddings import installed
from passalong.relay.place import TRIAL_VARIABLE
from passalong.service import control

SECONDS = 30
# Ours would sign the trial in or fix its project. The others are from a client whose shell we may be running in.
_LEFT_OUT = ("PASSALONG_", *(name for about in abouts() for name in about.hook_variables))


@dataclass(frozen=True)
class Trial:
    """`home` is where a command writes that would otherwise write to the user's home."""

    folder: Path
    home: Home
    seconds: float

    def project(self, name: str) -> str:
        """The folder of a new, empty project."""
        # Without a repository of its own it would belong to any that holds the temporary folder.
        (self.folder / name / ".git").mkdir(parents=True)
        return str((self.folder / name).resolve())

    def start(self, setup: Setup, command: ConfiguredCommand) -> AbstractContextManager[Running]:
        """Start one of a client's commands."""
        inherited = setup.installer.machine.environment.items()
        kept = {k: v for k, v in inherited if not k.startswith(_LEFT_OUT) and k not in command.environment}
        return started(command, self.folder, kept | {TRIAL_VARIABLE: str(self.folder)}, self.seconds)

    def fire(self, setup: Setup, turn: Turn, *moments: str) -> str:
        """Run a client's hooks for these moments of a turn, and return what they hand its model."""
        events = (setup.events[moment] for moment in moments if moment in setup.events)
        return "\n".join(self.send(setup, event, setup.payload(event, turn)) for event in events)

    def send(self, setup: Setup, event: str, payload: Payload) -> str:
        """Run one hook, and return what it hands the model."""
        if (command := setup.hook(event)) is None:
            raise CommandFailed(f"No hook of ours is installed for {event}.")
        shutil.rmtree(self.home.file("trace"), ignore_errors=True)
        try:
            with self.start(setup, command) as hook:
                reply = hook.answer(payload)
                if failure := trace.last_failure(self.home, setup.name):
                    raise hook.failure(failure.cause)
                # The installed line prints a valid reply even when we are gone.
                if not trace.last_fired(self.home, setup.name):
                    raise hook.failure(f"It did not reach passalong in {setup.installer.home.path}.")
        except CommandFailed as error:
            raise CommandFailed(f"The {event} hook in {command.source} does not work. {error}") from error
        return text(reply, *setup.context_keys)


@contextmanager
def trial(home: Home, seconds: float = SECONDS) -> Iterator[Trial]:
    """A trial with the user's budget, a service of its own, and no model or team."""
    settings = Settings(model=installed.NONE)
    with suppress(ConfigUnreadable):  # That is a finding of its own.
        settings = replace(settings, budget=Settings.load(home).budget)
    with tempfile.TemporaryDirectory(prefix="passalong-", ignore_cleanup_errors=True) as folder:
        settings.save(home.on_trial(folder))
        try:
            if not control.start(home.on_trial(folder), SECONDS):
                failure = trace.last_failure(home.on_trial(folder), "worker")
                raise CommandFailed(f"passalong's service does not start. {failure.cause if failure else ''}".strip())
            yield Trial(Path(folder), home.on_trial(folder), seconds)
        finally:
            for used in Path(folder).iterdir():  # A command that is set to another home starts a service there.
                control.stop(Home(str(used)))
