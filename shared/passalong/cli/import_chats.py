"""`passalong import --chats`."""

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from passalong.cli.output import say, warn
from passalong.core import lock
from passalong.core.errors import Declined
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Store
from passalong.memory.saving import forgetting
from passalong.memory.transfer import past_chats
from passalong.service import background
from passalong.service.background.jobs import Jobs


def import_chats(store: Store, dry_run: bool) -> None:
    """Read every client's past chats through the same filters, commands and judge as a live one."""
    if not (store.settings.capture or store.settings.history):
        raise Declined("Capture and history are both off, so there is nothing to import. See `passalong config`.")
    files = past_chats.to_import(store)
    if dry_run:
        return say(*(file.path for file in files), f"{len(files):,} chat files to read.")
    running = "Another import of past chats is running. Wait for it to finish."
    with lock.holding(store.home, past_chats.IMPORT_LOCK, 2, running):
        before = lookup.counts(store)
        past_chats.drop_held(store)
        turns, skipped = _read(store, files)
    forgetting.purge(store)
    background.wake_if_useful(store)
    added = {name: max(count - before[name], 0) for name, count in lookup.counts(store).items()}
    history = f"{added['history']:,} excerpts of history" if store.settings.history else "no history, which is off"
    return say(
        f"Read {turns:,} new turns in {len(files):,} chat files, and skipped {skipped:,} bad or unknown lines.",
        f"Kept {added['memories']:,} memories and {history}.",
    )


def _read(store: Store, files: list[past_chats.ChatFile]) -> tuple[int, int]:
    jobs, console = Jobs(store.home), Console(stderr=True)
    turns = skipped = done = 0
    columns = ("Importing", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=sum(file.size for file in files))

        def advanced(offset: int) -> None:
            bar.update(task, completed=done + min(offset, file.size))

        for file in files:
            try:
                progress = past_chats.import_file(store, file, advanced)
                turns, skipped = turns + progress.turns, skipped + progress.skipped
            except OSError as error:
                past_chats.drop_held(store)
                warn(f"Skipped {file.path}: {error.strerror or error}.")
            jobs.judge_all()
            done += file.size
            advanced(0)
        jobs.judge_all()
    return turns, skipped
