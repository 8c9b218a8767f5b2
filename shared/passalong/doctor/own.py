"""Checks of passalong itself: its store, settings, model, service and team."""

import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from passalong.clients.kit.finding import Finding, when
from passalong.core import clock, optional, sign_in, trace
from passalong.core.errors import StoreBusy
from passalong.core.git import Checkout
from passalong.core.home import Home
from passalong.core.settings import Settings
from passalong.embeddings import installed
from passalong.memory import identity, linking
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Store, has_store, is_enabled
from passalong.memory.transfer import recovery
from passalong.team import report

# Nothing tells us that these parts have run well since, so a failure is news for this long.
NEWS_SECONDS = 24 * 3600
_PARTS = {
    "worker": ("The service", "Run `passalong sync`, which does the same work and names what stops it."),
    "scan": ("Second scan for secrets", "Run `passalong sync` to try again."),
    "judge": ("Capture", "If that turn held something to keep, use `passalong remember`."),
    "mcp": ("A tool call", "If nothing else is wrong here, ask the agent to try again."),
    "hook": ("A hook that names no client", "Remove any `passalong hook` line that you wrote yourself."),
    "store": ("Opening the store", "If you have a backup or an export, bring it back. Otherwise nothing is needed."),
}


def store_health(home: Home) -> Iterator[Finding]:
    """Whether the store is there, sound and writable."""
    if recovery.is_missing(home):
        fix = "Restore it from a backup, or run `passalong doctor --recover` to start a new one."
        yield Finding("", "store", "problem", f"The store is missing from {home.path}.", fix)
    elif not has_store(home):
        yield Finding("", "store", "ok", f"There is no store in {home.path} yet. The first use creates it.")
    else:
        try:
            recovery.check(home)
        except StoreBusy:
            fix = "Wait for any import to finish, then run `passalong doctor` again."
            yield Finding("", "store", "warning", "Another process keeps the store locked.", fix)
        else:
            yield Finding("", "store", "ok", f"The store in {home.path} passed its integrity check and is writable.")


def contents(store: Store, folder: Path) -> Iterator[Finding]:
    """What the store holds, whether this project uses it, and what waits for the server."""
    counts, project = lookup.counts(store), identity.of_folder(store, str(folder))
    held = f"Memories: {counts['memories']:,}. Excerpts: {counts['history']:,}. Waiting: {counts['waiting']:,}."
    yield Finding("", "store", "ok", held)
    if is_enabled(store, project):
        yield Finding("", "project", "ok", f"This folder belongs to {project.id}.")
    else:
        message = f"passalong is switched off for {project.id}: nothing is recalled or saved here."
        yield Finding("", "project", "warning", message, "Run `passalong config enabled on` in this folder.")
    with store.acting_for(store.account, shared_readable=True):
        stranded = linking.stranded(store, project)
    for other, count in stranded.items():
        message = f"{other} may be a former address of this repository. Its memories ({count:,}) are not handed over."
        pair = shlex.join((other, project.id))
        fix = f"If it is, run `passalong projects link {pair}`. If not, `passalong projects unlink {pair}`."
        yield Finding("", "project", "warning", message, fix)
    outbox = report.outbox(store)
    if outbox.failure:
        message = f"Changes that wait for the server: {outbox.queued:,}. The last attempt failed: {outbox.failure}"
        yield Finding("", "team", "warning", message, "Run `passalong sync`.")
    if outbox.rejected:
        message = f"Changes that the server rejected: {len(outbox.rejected):,}."
        yield Finding("", "team", "warning", message, "Run `passalong status` for the reasons.")
    if outbox.elsewhere:
        message = f"Changes that wait for another account: {outbox.elsewhere:,}."
        yield Finding("", "team", "warning", message, "Sign in to it with `passalong login URL`.")


def git(folder: Path) -> Iterator[Finding]:
    """Whether git can say which project this folder belongs to."""
    if not shutil.which("git"):
        message = "git is not installed, so each folder is a project of its own, whatever its remote."
        yield Finding("", "project", "warning", message, "Install git, or put it on PATH.")
    elif (checkout := Checkout.around(str(folder))) and not checkout.common:
        message = "git cannot read this repository, so its folder is the project, whatever its remote."
        yield Finding("", "project", "warning", message, "Run `git status` here to see why.")


def choices(home: Home) -> Iterator[Finding]:
    """The three choices, the model, and what this installation goes without."""
    settings = Settings.load(home)
    chosen = (f"{name} is {'on' if getattr(settings, name) else 'off'}" for name in ("capture", "history", "share"))
    yield Finding("", "choices", "ok", f"{', '.join(chosen)}. `passalong config` changes them.")
    for feature in optional.missing():
        fix = "Run `scripts/install` again with Python 3.13 on your PATH. On musl, as in Alpine, there is no remedy."
        yield Finding("", "install", "warning", feature.absence, fix)
    if not optional.MEANING.is_installed:
        return
    fetch = f"Run `passalong config model {settings.model}`."
    if settings.model == installed.NONE:
        yield Finding("", "model", "ok", "The model is switched off, so search matches words only.")
    elif installed.why_unused(home, settings):
        yield Finding("", "model", "warning", f"{settings.model} is not here, so search matches words only.", fetch)
    elif failure := trace.last_failure(home, "model"):
        yield Finding("", "model", "warning", f"Search matches words only. {failure.cause}", fetch)
    else:
        yield Finding("", "model", "ok", f"Search matches words and, with {settings.model}, meaning.")


def failures(home: Home) -> Iterator[Finding]:
    """What last went wrong outside any one client's hooks, and what a recovery has left."""
    for part, (title, fix) in _PARTS.items():
        if failure := trace.last_failure(home, part):
            message, news = f"{title} last failed at {when(failure.at)}: {failure.cause}", clock.now(-NEWS_SECONDS)
            yield Finding("", part, "warning", message, fix) if failure.at > news else Finding("", part, "ok", message)
    if os.path.isdir(folder := home.file(recovery.SET_ASIDE)) and os.listdir(folder):
        message = f"{folder} holds a damaged store, which is deleted when you erase anything that it may hold."
        yield Finding("", "store", "warning", message, "Delete that folder once you miss nothing.")


def team(home: Home) -> Iterator[Finding]:
    """Whether the team server accepts this machine's token."""
    if credentials := sign_in.current(home):
        report.check_sign_in(home)
        yield Finding("", "team", "ok", f"Signed in to {credentials.url}.")
    else:
        yield Finding("", "team", "ok", "No team is configured, so everything stays on this machine.")
