"""`passalong import --notes`."""

from passalong.cli.output import confirm, say, warn
from passalong.core.errors import Declined
from passalong.memory import projects
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.transfer import client_notes, importing
from passalong.service import background


def import_notes(store: Store, caller: Caller, project: str, yes: bool, dry_run: bool) -> None:
    """Show what the clients' own memory files hold, by project, and import it if the user agrees."""
    caller.require_reading_allowed()
    only = projects.look_up(store, project, caller.project).id if project else ""
    plans, skipped = client_notes.plan(store, caller, only)
    warn(*skipped)
    if not plans:
        return say("No notes to import were found in Claude Code's or Codex's own memory files.")
    for plan in plans:
        if plan.memories:
            say(f"{plan.where.id}:", *(f"- {m.text} ({m.agent})".replace("\n", "\n  ") for m in plan.memories), "")
    count = sum(len(plan.memories) for plan in plans)
    say(f"{count:,} to import. Agents wrote them, so they are marked noted.")
    if dry_run:
        return None
    if count and not (yes or confirm("Import them?", True)):
        raise Declined("Nothing was imported. Add --yes to import without being asked.")
    added = sum(importing.apply(store, plan) for plan in plans)
    background.wake_if_useful(store)
    warn(*(remark for plan in plans for remark in plan.remarks))
    known, forgotten = sum(plan.known for plan in plans), sum(plan.forgotten for plan in plans)
    return say(f"Imported {added:,}. Skipped {known:,} already here and {forgotten:,} forgotten.")
