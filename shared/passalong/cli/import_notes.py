"""`passalong import --notes`."""

from passalong.cli.import_plans import save
from passalong.cli.output import say, warn
from passalong.memory import projects
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.transfer import client_notes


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
    return save(store, plans, ask=not yes)
