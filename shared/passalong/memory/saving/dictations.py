"""Saving what a prompt dictates, such as "Remember this: ...". The user is told of each save or refusal."""

from passalong.core.errors import BadInput, Declined
from passalong.core.memory import EVERYWHERE, PERSONAL, SHARED
from passalong.memory.chats import turn_life
from passalong.memory.chats.caller import SWITCHED_OFF, Caller
from passalong.memory.chats.entries import Entry
from passalong.memory.chats.prompts import MOST_DICTATIONS
from passalong.memory.saving import keeping, notices
from passalong.store.database import Store
from passalong.store.turns import SAVED, StoredTurn
from passalong.text.dictation import Dictation

_TOO_MANY = f"A prompt dictates at most {MOST_DICTATIONS} memories. The rest were not saved: send them again."


def sift(dictated: tuple[Dictation, ...], enabled: bool, has_team: bool) -> tuple[tuple[Dictation, ...], list[str]]:
    """The dictations that can be saved, and why the others cannot. It needs no store."""
    if not enabled:
        return (), [SWITCHED_OFF]
    accepted, refusals = [], [_TOO_MANY] if len(dictated) > MOST_DICTATIONS else []
    for dictation in dictated[:MOST_DICTATIONS]:
        try:
            keeping.checked_text(dictation.text)
        except BadInput as refusal:
            refusals.append(str(refusal))
            continue
        if dictation.shared and not has_team:
            refusals.append(keeping.NO_TEAM)
        else:
            accepted.append(dictation)
    return tuple(accepted), refusals


def save(store: Store, caller: Caller, entry: Entry, turn: StoredTurn) -> list[str]:
    """Save a prompt's dictations, and return a line for each."""
    accepted, refusals = sift(entry.dictations, caller.enabled, has_team=bool(store.account))
    return [*(_save(store, caller, dictation, entry.at, turn) for dictation in accepted), *refusals]


def _save(store: Store, caller: Caller, dictation: Dictation, at: str, turn: StoredTurn) -> str:
    project, kind = EVERYWHERE if dictation.everywhere else "", SHARED if dictation.shared else PERSONAL
    try:
        memory = keeping.draft(store, caller, dictation.text, at, project=project, kind=kind)
        memory = keeping.keep(store, memory, turn=turn.key).memory
        turn_life.note_told(store, turn, SAVED, [memory.id])
        return notices.saved_and_replaced(store, memory)
    except (BadInput, Declined) as refusal:
        return str(refusal)
