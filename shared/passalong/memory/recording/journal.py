"""Writing a chat's events into the store, or into the spool while the store is locked."""

from dataclasses import replace

from passalong.clients.registry import client_named
from passalong.core import sign_in
from passalong.core.errors import StoreBusy
from passalong.core.events import COMPACT, RESUME
from passalong.core.home import Home
from passalong.memory.chats import restrictions, tracking, turn_life
from passalong.memory.chats.caller import Caller, identify
from passalong.memory.chats.entries import COMMAND, COPY, END, PROMPT, REWIND, START, STEP, Entry
from passalong.memory.recording import privacy, whereabouts
from passalong.memory.saving import dictations, refiling, rewinds
from passalong.store import applied, spool, turns
from passalong.store import chats as chat_rows
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

_VEILED = "The private part is not kept. The agent may retell it, so from here on only your own words are kept."


def record(store: Store, caller: Caller, entry: Entry) -> tuple[Caller, list[str]]:
    """Write an entry that has passed the gate. Returns the caller as it now stands, and the lines to show the user."""
    was_veiled = caller.restricted.veiled
    try:
        drain(store)
        with store.transaction():
            caller, lines = apply(store, entry, caller, live=True)
        lines = [*_confirmations(entry, caller.flags, store, caller.chat), *lines]
    except StoreBusy:
        caller = replace(caller, restricted=restrictions.in_force(store.home, store, caller.origin))
        wanted = caller.enabled and turn_life.is_wanted(store)
        lines = set_aside(store.home, entry if wanted else entry.wordless(), caller.flags, caller.enabled)
    return caller, [*lines, *([_VEILED] if entry.veils and caller.may_capture and not was_veiled else [])]


def set_aside(home: Home, entry: Entry, flags: frozenset[str], enabled: bool) -> list[str]:
    """Put an entry in the spool, and return the lines that answer its commands and dictations."""
    account, lines = sign_in.account(home), _confirmations(entry, flags, None, None)
    if entry.dictations:
        accepted, refusals = dictations.sift(entry.dictations, enabled, has_team=bool(account))
        entry = replace(entry, dictations=accepted)
        lines += [*(["It will be remembered as soon as the store can be written."] if accepted else []), *refusals]
    spool.put(home, {**entry.as_json(), "account": account})
    return lines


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
                    apply(store, entry, identify(store, entry.origin), live=True)
        store.set_meta("drained", "\n".join(waiting))
    for path in waiting:
        spool.discard(path)


def apply(store: Store, entry: Entry, caller: Caller, live: bool = False) -> tuple[Caller, list[str]]:
    """Write an entry within the caller's transaction. It is `live` if it comes from a hook, not a transcript."""
    chat = tracking.see(store, caller, entry)
    if entry.id and not applied.add(store, entry.id, entry.at):
        # The other route got here first. Saving a dictation again only gives the line that confirms it.
        caller, turn = _refreshed(store, caller, chat, entry), turns.typed_at(store, chat.key, entry.at)
        return caller, dictations.save(store, caller, entry, turn) if turn and entry.dictations else []
    if live and caller.enabled and entry.kind in (START, PROMPT):
        refiling.release_merged(store, caller.project)
    if entry.kind == PROMPT:
        rewinds.withdraw_missing(store, chat, entry.at)
        caller, turn, lines = _prompt(store, caller, chat, entry, _twin(store, chat, entry), live)
        turn_life.end_earlier(store, turn)
        return caller, lines
    if entry.kind == COMMAND:
        for command in entry.commands:
            chat = privacy.obey_in_turn(store, chat, command, entry.at)
    elif entry.kind == COPY:
        for command in entry.commands:
            chat = privacy.switch(store, chat, command, entry.at)
    elif entry.kind == REWIND:
        rewinds.withdraw(store, chat, entry.rewound, entry.spans)
    elif entry.kind != START:
        _continue(store, _refreshed(store, caller, chat, entry), chat, entry)
    elif entry.reason == COMPACT and not entry.origin.subagent:
        chat_rows.clear_context(store, chat)
        chat = chat_rows.change(store, chat, preloaded=chat_rows.NOT_PRELOADED)
    elif entry.reason == RESUME and chat.preloaded and not entry.origin.subagent:
        chat = chat_rows.change(store, chat, preloaded=chat_rows.PRELOAD_OUTDATED)
    return _refreshed(store, caller, chat, entry), []


def replay(store: Store, entry: Entry, caller: Caller) -> tuple[Chat, StoredTurn]:
    """Write a prompt that was found in a transcript, and return its chat and its new turn."""
    chat = tracking.see(store, caller, entry)
    last = turns.latest(store, chat.key)
    with store.acting_for(last.account if last and last.account else store.account):
        _, turn, _ = _prompt(store, caller, chat, entry, None, live=False)
    return chat_rows.get(store, turn.chat), turn


def has_turn(store: Store, caller: Caller) -> bool:
    """Whether the turn that the caller's origin names has been written down."""
    return caller.chat is not None and bool(turns.with_id(store, caller.chat.key, caller.origin.turn))


def has_waiting_turns(store: Store) -> bool:
    """Whether a turn that has just ended has yet to be judged. Nobody waits for an import's turns."""
    return bool(turns.in_state(store, turns.ENDED, limit=1, imported=False))


def _confirmations(entry: Entry, flags: frozenset[str], store: Store | None, chat: Chat | None) -> list[str]:
    """The line that confirms each privacy command. `store` is None if they have yet to be carried out."""
    if not entry.commands or entry.kind == COPY:
        return [privacy.in_force_notice(command.flag) for command in entry.commands]
    commands = entry.commands
    if store and chat and (turn := turns.latest(store, chat.key)) and not turns.typed_before(store, chat.key, turn.key):
        commands = tuple(replace(command, alone=False) for command in commands)  # No turn came before.
    erased = privacy.progress(store) if any(map(privacy.erases, commands)) else ""
    return [privacy.notice(command, flags, erased) for command in commands]


def _refreshed(store: Store, caller: Caller, chat: Chat, entry: Entry) -> Caller:
    return replace(caller, chat=chat, restricted=restrictions.in_force(store.home, store, caller.origin, entry.at))


def _twin(store: Store, chat: Chat, entry: Entry) -> StoredTurn | None:
    """The turn that this prompt has opened already, when a client fires two copies of a hook."""
    last = turns.latest(store, chat.key)
    same = last and (last.id, last.mark) == (entry.origin.turn, entry.mark)
    if last and same and not last.id and last.mark == turns.UNMARKED:
        same = last.prompt == entry.text
    return last if last and same and (last.id or last.state == turns.OPEN) else None


def _prompt(
    store: Store, caller: Caller, chat: Chat, entry: Entry, twin: StoredTurn | None, live: bool
) -> tuple[Caller, StoredTurn, list[str]]:
    for command in entry.commands:
        chat = privacy.obey(store, chat, command, entry.at, twin.key if twin else None)
    caller = _refreshed(store, caller, chat, entry)
    turn = twin or turn_life.begin(store, caller, chat, entry, reminded=live and reminds(store, caller, entry))
    if not entry.dictations:
        return caller, turn, []
    return caller, turn, dictations.save(store, caller, entry, turn)


def reminds(store: Store, caller: Caller, entry: Entry) -> bool:
    """Whether the model is asked to look out for something to remember."""
    attended = store.settings.capture_headless or not entry.origin.headless
    wanted = store.settings.capture and caller.may_capture and attended
    return wanted and not entry.dictations and not entry.origin.one_way


def _continue(store: Store, caller: Caller, chat: Chat, entry: Entry) -> None:
    own_id = entry.origin.turn if not entry.origin.subagent else ""
    turn = next(reversed(turns.with_id(store, chat.key, own_id)), None)
    if turn is None:
        turn = turns.latest(store, chat.key)
        # With no id, a second end belongs to the turn that has just ended.
        if turn is None or (turn.state != turns.OPEN and (own_id or entry.kind != END)):
            turn = turn_life.begin(store, caller, chat, entry)
    client = client_named(chat.agent)
    if entry.kind == STEP and entry.step and caller.may_capture:
        # With several folders open, a turn belongs to the one where its work begins.
        moved = client.has_several_roots and caller.project.id != turn.project
        if moved and turn_life.takes_agents_words(store, turn) and not turns.steps(store, turn):
            turn = turn_life.move(store, turn, caller.project)
        turn_life.add_step(store, turn, entry.step)
        whereabouts.follow(store, chat, turn, [entry.step], entry.origin.folder)
    elif entry.kind == STEP or turn.state != turns.OPEN:
        return
    elif not entry.completed:
        turn_life.cut_off(store, turn)
    else:
        turn = turn_life.add_reply(store, turn, entry.text if caller.may_capture else "")
        partial = not turn.reply or client.steps_from_transcript
        awaits_rows = partial and chat.transcript and turn_life.takes_agents_words(store, turn)
        if entry.kind == END:
            turn_life.end(store, turn, rows_due=entry.at if awaits_rows else "")
