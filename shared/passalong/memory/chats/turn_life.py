"""A turn's life. Every change to a stored turn is one of these functions.

A turn has a state, which says where it is:

    open  -> ended    its end was reported, the next prompt came, or its client died
    ended -> done     it was judged, and its text erased
    open  -> held     an import read it, and has yet to see whether the chat ends up private
    done  -> held     an import owes it capture or history, which were off at the time
    held  -> ended    the import has read the whole file
    any   -> done     it is dropped unjudged

It also has the user's consent, which says what may be kept of it:

    given             everything that the settings ask for
    pending           nothing yet: it opened a fork whose parent is not known. It becomes given or refused
    hidden            it is kept out of sight after an uncertain privacy command. It becomes given or refused
    refused           nothing, for good
"""

from typing import Any

from passalong.core import clock
from passalong.core.memory import CODE_WORD_PREFIX
from passalong.core.project import Project
from passalong.core.turn import Step
from passalong.memory.chats.caller import Caller
from passalong.memory.chats.entries import PROMPT, Entry
from passalong.store import memory_writes, turns
from passalong.store.chats import UNKNOWN_PARENT, Chat
from passalong.store.database import Store
from passalong.store.turns import DONE, ENDED, GIVEN, HELD, HIDDEN, OPEN, PENDING, REFUSED, StoredTurn

# An open turn this old lost its client. A turn older than a day is no longer quoted or answered.
_ABANDONED_SECONDS, _QUOTABLE_SECONDS = 6 * 3600, 24 * 3600
_NO_LEFTOVERS = {"prompt_prints": "", "reply_prints": "", "question": ""}


def begin(store: Store, caller: Caller, chat: Chat, entry: Entry, reminded: bool = False) -> StoredTurn:
    """Open a turn for a prompt, or for a step or an end whose prompt no hook saw."""
    eligible = caller.enabled and entry.at > chat.private_at and CODE_WORD_PREFIX not in entry.text
    undecided = entry.kind == PROMPT and chat.untied == UNKNOWN_PARENT
    consent = REFUSED if not eligible else GIVEN if caller.may_capture else PENDING if undecided else REFUSED
    wanted = entry.kind == PROMPT and consent == GIVEN and is_wanted(store)
    return turns.add(
        store,
        chat=chat.key,
        id=entry.origin.turn,
        mark=entry.mark,
        at=entry.at,
        state=OPEN,
        consent=consent,
        **_place(caller.project),
        prompt=entry.text if wanted else "",
        veiled=chat.veiled,
        headless=entry.origin.headless,
        asks_to_share=entry.asks_to_share,
        speaks_of_remembering=entry.speaks_of_remembering,
        reminded=reminded,
    )


def is_wanted(store: Store) -> bool:
    """Whether the settings have any use for a turn's text."""
    return store.settings.capture or store.settings.history


def takes_agents_words(store: Store, turn: StoredTurn) -> bool:
    """Whether a step or a reply may be added to a turn."""
    return turn.may_keep and turn.state != DONE and not turn.veiled and is_wanted(store)


def add_step(store: Store, turn: StoredTurn, step: Step) -> None:
    """Add a step that a hook reported."""
    if takes_agents_words(store, turn):
        turns.add_step(store, turn, step)


def move(store: Store, turn: StoredTurn, project: Project) -> StoredTurn:
    """File a turn under another project."""
    return turns.change(store, turn, **_place(project))


def add_reply(store: Store, turn: StoredTurn, reply: str) -> StoredTurn:
    """Take the agent's latest message as the reply."""
    takes = reply and takes_agents_words(store, turn) and not turn.cut_off
    return turns.change(store, turn, reply=reply) if takes else turn


def count_save(store: Store, turn: StoredTurn, saved: str, replaced: str) -> None:
    """Note that the model saved a memory in this turn, and which other it was meant to replace, if any."""
    replacing = f"{turn.replacing} {saved}:{replaced}" if replaced else turn.replacing
    turns.change(store, turn, saves=turn.saves + 1, replacing=replacing)


def note_told(store: Store, turn: StoredTurn, how: str, ids: list[str]) -> None:
    """Note that a notice named these memories, so that the next prompt can refer to them."""
    turns.add_told(store, turn, " ".join(f"{how}:{one}" for one in ids))


def end(store: Store, turn: StoredTurn, rows_due: str = "") -> StoredTurn:
    """End an open turn. With `rows_due`, it waits a moment for what only the transcript will tell."""
    return turns.change(store, turn, state=ENDED, rows_due=rows_due) if turn.state == OPEN else turn


def cut_off(store: Store, turn: StoredTurn) -> StoredTurn:
    """End a turn that was interrupted or failed. Whatever the agent last said was not its reply."""
    return end(store, turns.change(store, turn, cut_off=True, reply=""))


def end_earlier(store: Store, turn: StoredTurn) -> None:
    """A new prompt ends the turns of its chat whose own end never came."""
    for earlier in turns.unfinished(store, turn.chat):
        if earlier.key < turn.key:
            end(store, earlier)


def take_rows(store: Store, turn: StoredTurn, steps: list[Step], reply: str, complete: bool) -> StoredTurn:
    """Add what the transcript says of a turn. It orders the steps, but may lack the last ones and a subagent's."""
    listed = {step.id for step in steps}
    if steps and all(listed) and takes_agents_words(store, turn):
        turns.set_steps(store, turn, [*steps, *(step for step in turns.steps(store, turn) if step.id not in listed)])
    if complete and not turn.reply:
        turn = add_reply(store, turn, reply)
    return turns.change(store, turn, in_transcript=complete or turn.state == DONE)


def take_own_id(store: Store, turn: StoredTurn, recorded_id: str) -> StoredTurn:
    """Name a turn as its transcript does, if its hook gave no id or, for a queued prompt, that of the turn before."""
    if recorded_id in ("", turn.id):
        return turn
    if not turn.id or any(other.key < turn.key for other in turns.with_id(store, turn.chat, turn.id)):
        return turns.change(store, turn, id=recorded_id)
    return turn


def supersede(store: Store, unprompted: StoredTurn) -> None:
    """Close a turn whose prompt no hook saw, since the transcript gives it again whole."""
    _erase_text(store, unprompted, state=DONE, consent=REFUSED, in_transcript=True)


def take_over(store: Store, turn: StoredTurn, superseded: StoredTurn, steps: tuple[Step, ...]) -> StoredTurn:
    """Copy to a turn what the hooks recorded for the turn that it supersedes."""
    memory_writes.move_to_turn(store, superseded.key, turn.key)
    turn = turns.change(store, turn, veiled=turn.veiled or superseded.veiled, cut_off=superseded.cut_off)
    for step in steps:
        add_step(store, turn, step)
    return add_reply(store, turn, superseded.reply)


def hold(store: Store, turn: StoredTurn, prompt: str) -> StoredTurn:
    """Keep an imported turn back until its whole file has been read."""
    return turns.change(store, turn, state=HELD, imported=True, prompt=prompt)


def release_held(store: Store) -> None:
    """Let the turns of an imported file be judged."""
    for turn in turns.in_state(store, HELD):
        turns.change(store, turn, state=ENDED)


def finish(store: Store, turn: StoredTurn, judged: bool, in_history: bool, leftovers: dict[str, str]) -> None:
    """Erase a judged turn's text. `leftovers` are the checksums and the question that stay for a day."""
    _erase_text(store, turn, state=DONE, judged=judged or turn.judged, in_history=in_history, **leftovers)
    if turn.mark:
        turns.drop_replies(store, turn.chat, turn.key)


def drop(store: Store, turn: StoredTurn) -> None:
    """Erase a turn's text unjudged. An import may take it again."""
    _erase_text(store, turn, state=DONE)


def expire(store: Store) -> None:
    """End the turns whose client died, and erase the checksums and questions of old turns."""
    with store.transaction():
        for turn in turns.in_state(store, OPEN):
            if turn.at < clock.now(-_ABANDONED_SECONDS):
                end(store, turn)
        turns.drop_leftovers(store, clock.now(-_QUOTABLE_SECONDS))


def decide(store: Store, turn: StoredTurn, allowed: bool, prompt: str) -> StoredTurn:
    """Give or refuse consent for a fork's first turn, now that its parent is known."""
    if not allowed:
        return refuse(store, turn)
    return turns.change(store, turn, consent=GIVEN, prompt=prompt if is_wanted(store) else "")


def veil(store: Store, turn: StoredTurn) -> StoredTurn:
    """Erase the agent's words from a turn, and take no more of them."""
    turns.set_steps(store, turn, ())
    return turns.change(store, turn, veiled=True, reply="")


def hide(store: Store, turn: StoredTurn) -> StoredTurn:
    """Hide a turn, so that the memories and history made from it stay out of every read."""
    return turns.change(store, turn, consent=HIDDEN) if turn.consent == GIVEN else turn


def reveal(store: Store, turn: StoredTurn) -> StoredTurn:
    """Undo `hide`."""
    return turns.change(store, turn, consent=GIVEN) if turn.consent == HIDDEN else turn


def refuse(store: Store, turn: StoredTurn) -> StoredTurn:
    """Erase a turn's words, with the question that it answered, and never take anything from it again."""
    turns.drop_replies(store, turn.chat, turn.key)
    return _erase_text(store, turn, consent=REFUSED, **_NO_LEFTOVERS)


def drop_questions(store: Store, chat: Chat) -> None:
    """Erase what is left of a chat's replies, since the user will approve no proposal in them."""
    turns.drop_replies(store, chat.key, 1 << 62)


def _erase_text(store: Store, turn: StoredTurn, **fields: Any) -> StoredTurn:
    turns.set_steps(store, turn, ())
    return turns.change(store, turn, prompt="", reply="", **fields)


def _place(project: Project) -> dict[str, str]:
    return {
        "project": project.id,
        "folder": project.root,
        "subfolder": project.folder,
        "branch": project.branch,
        "commit": project.commit,
    }
