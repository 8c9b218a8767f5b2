"""Privacy commands that the model passes on through a tool, for wordings that the prompt hook does not know."""

from passalong.core import clock
from passalong.core.memory import NO_CAPTURE, NO_RECALL
from passalong.memory.chats import restrictions
from passalong.memory.chats.caller import Caller
from passalong.memory.chats.entries import COMMAND, Entry
from passalong.memory.recording import journal, privacy
from passalong.store import turns
from passalong.store.database import Store
from passalong.text.privacy import Command

# A prompt this short holds nothing but the command, which is then about the turn before it too.
_BARE_COMMAND = 60


def tighten(store: Store, caller: Caller, flag: str) -> str:
    """Set a flag in the caller's chat, and return the line that confirms it."""
    origin, at = caller.origin, clock.now()
    if origin.chat and flag in restrictions.own(store.home, origin, caller.chat).flags:
        return privacy.in_force_notice(flag)
    restrictions.switch(store.home, origin, flag, True, at)
    if not origin.chat:
        declined = "hand over nothing" if flag == NO_RECALL else "save nothing"
        return (
            f"passalong cannot tell which chat this is. For the next {restrictions.LIVE_SECONDS // 3600} hours its "
            f"tools will {declined} in such chats of this client. Nothing earlier was erased."
        )
    turn = turns.latest(store, caller.chat.key) if caller.chat else None
    alone = flag == NO_CAPTURE and turn is not None and 0 < len(turn.prompt) <= _BARE_COMMAND
    return " ".join(
        journal.record(store, caller, Entry(COMMAND, origin, at, commands=(Command(flag, alone=alone),)))[1]
    )
