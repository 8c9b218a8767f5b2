"""Writing a chat's events into the store, or into the spool while the store is locked."""

from __future__ import annotations

from passalong.clients.registry import client_named
from passalong.core import sign_in
from passalong.core.errors import BadInput, Declined, NoTeam, StoreBusy
from passalong.core.events import COMPACT
from passalong.core.home import Home
from passalong.core.memory import CHECK_MARK, EVERYWHERE, PERSONAL, SHARED
from passalong.core.turn import ANSWER, Step
from passalong.memory import chats
from passalong.memory.access import Caller, flags_after, flags_of, identify
from passalong.memory.entries import END, PROMPT, START, STEP, Entry
from passalong.store import chats as chat_rows
from passalong.store import spool, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from passalong.filters.dictation import Dictation

_VEILED = "The private part is not kept. The agent may retell it, so from here on only your own words are kept."


def record(store: Store, caller: Caller, entry: Entry) -> tuple[Caller, list[str]]:
    """Write an entry. Returns the caller as it now stands, and the lines to show the user."""
    caller = caller.replace(flags=flags_after(caller.flags, entry.commands))
    veils = [_VEILED] if entry.veiled and caller.may_capture and not (caller.chat and caller.chat.veiled) else []
    try:
        drain(store)
        with store.transaction():
            caller, lines = apply(store, entry, caller)
    except StoreBusy:
        wanted = wants_words(store, caller) and (entry.kind == PROMPT or not (caller.chat and caller.chat.veiled))
        lines = set_aside(store.home, entry if wanted else entry.wordless(), caller.flags)
        return caller.replace(flags=caller.flags | flags_of(store, caller.origin, caller.chat)), [*lines, *veils]
    if (
        entry.commands
        and caller.chat
        and len(turns.select(store, "chat = ? AND +mark != 0", caller.chat.key, limit=2)) < 2
    ):
        entry = entry.replace(commands=tuple(c.replace(alone=False) for c in entry.commands))  # No turn came before.
    return caller, [*_confirmations(entry, caller.flags, store), *lines, *veils]


def set_aside(home: Home, entry: Entry, flags: frozenset[str]) -> list[str]:
    """Put an entry in the spool, and return the lines that confirm its commands."""
    spool.put(home, {**entry.as_json(), "account": sign_in.account(home)})
    later = ["It will be remembered as soon as the store can be written."] if entry.dictations else []
    return [*_confirmations(entry, flags, None), *later]


def drain(store: Store) -> None:
    """Apply what the spool holds, in order."""
    if not spool.waiting(store.home):
        return
    with store.transaction():
        waiting = spool.waiting(store.home)
        # A process that has applied the same files may not have deleted them yet.
        done = set(store.meta("drained").split("\n"))
        for path, fields in waiting.items():
            if path not in done:
                with store.acting_for(fields.pop("account")):
                    entry = Entry.from_json(fields)
                    apply(store, entry, identify(store, entry.origin))
        store.set_meta("drained", "\n".join(waiting))
    for path in waiting:
        spool.discard(path)


def apply(store: Store, entry: Entry, caller: Caller) -> tuple[Caller, list[str]]:
    """Write an entry within the caller's transaction."""
    chat = chats.see(store, caller, entry)
    if entry.kind == PROMPT:
        twin = _twin(store, chat, entry)
        caller, _, lines = _prompt(store, caller, chat, entry, twin)
        turns.end_open(store, "chat = ? AND key < (SELECT max(key) FROM turns WHERE chat = ?)", chat.key, chat.key)
        return caller, lines
    caller = _refreshed(store, caller, chat)
    if entry.kind != START:
        _continue(store, caller, chat, entry)
    elif entry.reason == COMPACT and not entry.origin.subagent:
        chat_rows.clear_context(store, chat)
        caller = caller.replace(chat=chat_rows.change(store, chat, preloaded=False))
    return caller, []


def replay(store: Store, entry: Entry, caller: Caller) -> tuple[Chat, StoredTurn]:
    """Write a prompt that was found in a transcript, and return its chat and its new turn."""
    chat = chats.see(store, caller, entry)
    last = turns.last(store, "chat = ?", chat.key)
    with store.acting_for(last.account if last and last.account else store.account):
        _, turn, _ = _prompt(store, caller, chat, entry, None)
    return chat_rows.get(store, turn.chat), turn


def wants_words(store: Store, caller: Caller) -> bool:
    """Whether anything would be done with this chat's text."""
    return caller.may_capture and (store.settings.capture or store.settings.history)


def keeps_step(chat: Chat, turn: StoredTurn, step: Step) -> bool:
    """A veiled turn keeps only the user's answers, and not even those if their question may retell private text."""
    return not turn.veiled or (step.kind == ANSWER and not chat.veiled)


def has_waiting_turns(store: Store) -> bool:
    """Whether a turn that has just ended has yet to be judged. Nobody waits for an import's turns."""
    return bool(turns.select(store, f"{turns.WAITING} AND state = 'ended' AND NOT imported", limit=1))


def _confirmations(entry: Entry, flags: frozenset[str], store: Store | None) -> list[str]:
    """A line for each command. With no store, they have yet to be carried out."""
    if not entry.commands:
        return []
    from passalong.memory import privacy

    erased = store is not None and any(map(privacy.erases, entry.commands)) and privacy.is_erased(store)
    return [privacy.notice(command, flags, erased) for command in entry.commands]


def _refreshed(store: Store, caller: Caller, chat: Chat) -> Caller:
    return caller.replace(chat=chat, flags=flags_of(store, caller.origin, chat, spooled=False))


def _twin(store: Store, chat: Chat, entry: Entry) -> StoredTurn | None:
    """The turn that this prompt has opened already, when a client fires two copies of a hook."""
    last = turns.last(store, "chat = ?", chat.key)
    same = last and (last.id, last.mark) == (entry.origin.turn, entry.mark)
    return last if last and same and (last.id or last.state == turns.OPEN) else None


def _prompt(
    store: Store, caller: Caller, chat: Chat, entry: Entry, twin: StoredTurn | None
) -> tuple[Caller, StoredTurn, list[str]]:
    for command in entry.commands:
        from passalong.memory import privacy

        chat = privacy.obey(store, chat, command, entry.at, twin.key if twin else None)
    caller = _refreshed(store, caller, chat)
    turn = twin or _open(store, caller, chat, entry)
    return caller, turn, [_dictate(store, caller, entry, turn, dictation) for dictation in entry.dictations]


def _open(store: Store, caller: Caller, chat: Chat, entry: Entry) -> StoredTurn:
    eligible = caller.enabled and entry.at > chat.private_at and CHECK_MARK not in entry.text
    allowed = eligible and caller.may_capture
    project = caller.project
    return turns.add(
        store,
        chat=chat.key,
        id=entry.origin.turn,
        mark=entry.mark,
        at=entry.at,
        state=turns.OPEN,
        keep=allowed,
        project=project.id,
        folder=project.root,
        branch=project.branch,
        commit=project.commit,
        prompt=entry.text if entry.kind == PROMPT and allowed and wants_words(store, caller) else "",
        veiled=chat.veiled,
        asks_to_share=entry.asks_to_share,
        awaits_parent=eligible and not allowed and entry.kind == PROMPT and chat.untied == chat_rows.UNKNOWN_PARENT,
    )


def _continue(store: Store, caller: Caller, chat: Chat, entry: Entry) -> None:
    own_id = entry.origin.turn if not entry.origin.subagent else ""
    turn = turns.last(store, "id = ? AND chat = ?", own_id, chat.key) if own_id else None
    if turn is None:
        turn = turns.last(store, "chat = ?", chat.key)
        # With no id, a second end belongs to the turn that has just ended.
        if turn is None or (turn.state != turns.OPEN and (own_id or entry.kind != END)):
            turn = _open(store, caller, chat, entry)
    keeps = turn.keep and turn.state != turns.DONE and wants_words(store, caller)
    if entry.kind == STEP:
        if entry.step and keeps and keeps_step(chat, turn, entry.step):
            _follow_first_step(store, caller, turn)
            turns.add_step(store, turn, entry.step)
    elif turn.state == turns.OPEN:
        heard = keeps and not turn.veiled and entry.completed
        reply = entry.text or turn.reply if heard else ""
        state = turns.ENDED if entry.kind == END else turns.OPEN
        partial = not reply or client_named(chat.agent).steps_from_transcript
        rows_due = entry.at if entry.kind == END and heard and partial and chat.transcript else ""
        veiled = turn.veiled or not entry.completed
        turns.change(store, turn, reply=reply, state=state, veiled=veiled, rows_due=rows_due)


def _follow_first_step(store: Store, caller: Caller, turn: StoredTurn) -> None:
    """With several folders open, a turn belongs to the one where its work begins."""
    project = caller.project
    elsewhere = project.id != turn.project and client_named(caller.origin.agent).has_several_roots
    if elsewhere and not turns.steps(store, turn):
        turns.change(store, turn, project=project.id, folder=project.root, branch=project.branch, commit=project.commit)


def _dictate(store: Store, caller: Caller, entry: Entry, turn: StoredTurn, dictation: Dictation) -> str:
    from passalong.memory import keeping, notices

    try:
        caller.require_enabled()
        kind = keeping.checked_kind(store, SHARED if dictation.shared else PERSONAL)
        project = EVERYWHERE if dictation.everywhere else ""
        memory = keeping.draft(store, caller, dictation.text, entry.at, project=project, kind=kind)
        return notices.saved(keeping.keep(store, memory, turn=turn.key).memory)
    except (BadInput, Declined, NoTeam) as refusal:
        return str(refusal)
