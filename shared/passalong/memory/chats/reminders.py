"""The one-line reminders that make a model call `remember`. It ignores a tool that only waits for it."""

from passalong.core.turn import SHELL, Step
from passalong.memory.chats.caller import Caller
from passalong.memory.chats.entries import PROMPT, STEP, Entry
from passalong.store import turns
from passalong.store.database import Store

AT_PROMPT = "passalong: if the user just stated or chose something lasting, call remember with their exact words."
AFTER_FIX = (
    "passalong: that failed before and passes now. If the cause was not obvious and could recur, call remember with it."
)
# The bytes to leave free for a reminder.
ROOM = 130


def after(store: Store, caller: Caller, entry: Entry) -> str:
    """The reminder that an entry calls for: one at each prompt, and one when a command that failed passes."""
    if entry.kind == PROMPT:
        return AT_PROMPT
    step = entry.step if entry.kind == STEP and not caller.origin.subagent else None
    turn = turns.latest(store, caller.chat.key) if caller.chat and step and step.exit == 0 else None
    return AFTER_FIX if step and turn and _is_cure(step, turns.steps(store, turn)) else ""


def _is_cure(step: Step, steps: tuple[Step, ...]) -> bool:
    """Whether a step passes a check whose last run in the turn failed."""
    earlier = [one for one in (steps[:-1] if steps[-1:] == (step,) else steps) if one.kind == SHELL]
    # A failure behind a pipe has the status 0.
    if not any(one.exit or "|" in one.subject for one in earlier):
        return False
    from passalong.judge.evidence import cures  # Few hooks come this far, and one without a service is short of time.

    return cures(step, earlier)
