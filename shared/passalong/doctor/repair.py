"""`doctor --recover`: the one thing that the doctor changes."""

from passalong.clients.kit.finding import Finding
from passalong.clients.registry import NAMES
from passalong.core import lock, trace
from passalong.core.errors import StoreDamaged, StoreUnavailable
from passalong.core.home import Home
from passalong.memory.chats.caller import has_store
from passalong.memory.transfer import recovery
from passalong.service import control

_LOCK_SECONDS = 5


def repair(home: Home) -> list[Finding]:
    """Replace a damaged or missing store, and say what was saved. Any other store is left alone."""
    if not _is_lost(home):
        return [Finding("", "recovery", "ok", "The store is not damaged, so nothing was changed.")]
    control.stop(home)
    # While we hold the service's lock, no hook starts another.
    stuck = "The service did not stop, so nothing was changed. Close your clients and try again."
    with lock.holding(home, control.LOCK, _LOCK_SECONDS, stuck):
        recovered = recovery.recover(home)
    for part in (*NAMES, "hook", "mcp", "worker", "store"):
        if (failure := trace.last_failure(home, part)) and home.path in failure.cause:
            trace.clear_failure(home, part)
    return _account_of(recovered)


def _is_lost(home: Home) -> bool:
    if recovery.is_missing(home):
        return True
    try:
        if has_store(home):
            recovery.check(home)
    except StoreUnavailable as error:
        return isinstance(error, StoreDamaged)
    return False


def _account_of(recovered: recovery.Recovered) -> list[Finding]:
    saved = (
        "Saved into a new store: memories {memories:,}, history excerpts {excerpts:,}, chats {chats:,} "
        "({chats_with_flags:,} with privacy flags), forgotten statements {forgotten:,}.".format(**recovered.saved)
    )
    aside = (
        f" The old files are in {recovered.set_aside}, until you erase anything that they hold."
        if recovered.set_aside
        else ""
    )
    lost = "Whatever could not be read is lost, and that may include a chat's privacy flags."
    fix = "Look through `passalong chats` before you resume a private chat or run `passalong import --chats`."
    return [Finding("", "recovery", "ok", saved + aside), Finding("", "recovery", "warning", lost, fix)]
