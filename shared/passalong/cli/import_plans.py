"""The last step of `passalong import`, for a file and for notes alike."""

from collections.abc import Sequence

from passalong.cli.output import confirm, say, warn
from passalong.core.errors import Declined
from passalong.memory.chats.caller import Store
from passalong.memory.transfer import importing
from passalong.service import background


def save(store: Store, plans: Sequence[importing.Plan], ask: bool) -> None:
    """Save what was planned and say how much that was. With `ask`, the user must first agree to anything new."""
    if ask and any(plan.memories for plan in plans) and not confirm("Import them?", True):
        raise Declined("Nothing was imported. Add --yes to import without being asked.")
    added = sum(importing.apply(store, plan) for plan in plans)
    background.wake_if_useful(store)
    warn(*(remark for plan in plans for remark in plan.remarks))
    known, forgotten = sum(plan.known for plan in plans), sum(plan.forgotten for plan in plans)
    say(f"Imported {added:,}. Skipped {known:,} already here and {forgotten:,} forgotten.")
