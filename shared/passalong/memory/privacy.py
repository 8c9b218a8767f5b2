"""What the privacy commands do to a chat, and the lines that confirm them."""

from __future__ import annotations

from passalong.core import clock
from passalong.core.errors import StoreBusy
from passalong.core.memory import AGENT, CAPTURED, DICTATED, NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.filters.privacy import Command
from passalong.memory import forgetting, restrictions, turn_life
from passalong.memory.chats import origin_of, set_flags
from passalong.store import chats, history, memories, outbox, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

_LIFT = {
    NO_CAPTURE: "Start remembering again",
    NO_RECALL: "Use memory again",
    PRIVATE: "Make this chat not private",
}
_CONFIRM = {NO_CAPTURE: "Do not remember this", PRIVATE: "Make this chat private"}
_SET = {
    NO_CAPTURE: "Nothing from this turn on will be remembered.",
    NO_RECALL: "Memory will not be used in this chat.",
    PRIVATE: "This chat is private and nothing more will be remembered; what you dictated stays.",
}
_LIFTED = {
    NO_CAPTURE: "Remembering is on again for this chat.",
    NO_RECALL: "Memory is in use again in this chat.",
    PRIVATE: "This chat is no longer private.",
}


def obey(store: Store, chat: Chat, command: Command, at: str, before: int | None = None) -> Chat:
    """Set or lift a flag and deal with what came earlier than the turn `before`, or than now."""
    if command.lift and at < chat.flags_at:
        return chat  # An old line of a transcript does not undo a later choice.
    flags = set(chat.flags.split())
    (flags.discard if command.lift else flags.add)(command.flag)
    changed = max(at, chat.flags_at)
    past = chat.past_flags + (f"{changed} {chat.flags}\n" if flags != set(chat.flags.split()) else "")
    chat = chats.change(store, set_flags(store, chat, flags, changed), flags_at=changed, past_flags=past)
    if command.flag == NO_RECALL:
        return chat
    if command.flag == PRIVATE:
        for child in chats.children(store, chat):
            obey(store, child, command, at)
    if command.lift:
        if not flags & {NO_CAPTURE, PRIVATE}:
            _reveal(store, chat)
        return chat
    if command.flag == PRIVATE:
        restrictions.drop_marks(store.home, origin_of(chat))
        _withdraw(store, chat, command.certain, turns.of_chat(store, chat.key), "1", f"via != '{DICTATED}'")
        chat = chats.change(store, chat, private_at=max(at, chat.private_at)) if command.certain else chat
        if command.certain and chat.id:
            outbox.add_erasure(store, store.account, outbox.MAKE_PRIVATE, chat.private_at, chat.agent, chat.id)
    elif command.alone:
        last = (before or 1 << 62) - 1
        start = turns.typed_before(store, chat.key, last + 1)
        first = start.key if start else 0
        spoken = [t for t in turns.of_chat(store, chat.key) if t.consent == turns.HIDDEN or first <= t.key <= last]
        _withdraw(store, chat, command.certain, spoken, f"(hidden OR turn_key BETWEEN {first} AND {last})", "1")
    # A prompt typed while the agent works must also silence the turn that it interrupts.
    for turn in turns.unfinished(store, chat.key):
        if turn.state == turns.OPEN and turn.key != before:
            turn_life.veil(store, turn)
    turn_life.drop_questions(store, chat)
    return chat


def obey_in_turn(store: Store, chat: Chat, command: Command, at: str) -> Chat:
    """Obey a command that the model heard in the running turn's prompt, as if the prompt hook had heard it."""
    turn = turns.latest(store, chat.key)
    if turn and command.flag != NO_RECALL:
        forgetting.hide(store, [one for via in (AGENT, CAPTURED) for one in memories.of_turn(store, turn.key, via)])
        turn_life.refuse(store, turn)
    return obey(store, chat, command, at, turn.key if turn else None)


def make_private(store: Store, chat: Chat) -> str:
    """Do what "Make this chat private" does, from outside the chat, and return the confirmation."""
    command = Command(PRIVATE, certain=True)
    with store.transaction():
        chat = obey(store, chat, command, clock.now())
    return notice(command, frozenset(chat.flags.split()), is_erased(store))


def is_erased(store: Store) -> bool:
    """Clean the files, and say whether nothing is left of what was withdrawn. A server has yet to be told."""
    try:
        return forgetting.purge(store) and not store.account
    except StoreBusy:
        return False


def erases(command: Command) -> bool:
    """Whether a command removes something for good."""
    return command.certain and _looks_back(command)


def notice(command: Command, flags: frozenset[str], erased: bool) -> str:
    """The confirmation. `flags` are those now in force; `erased` says whether the files are clean yet."""
    if command.lift:
        if command.flag in flags:
            return (
                f'This chat is not yet told apart from one that asked otherwise. Say "{_LIFT[command.flag]}" once more.'
            )
        still = sorted(flags & {NO_CAPTURE, PRIVATE}) if command.flag != NO_RECALL else []
        if still:
            return f'Nothing is remembered from this chat until you also say "{_LIFT[still[0]]}".'
        return _LIFTED[command.flag]
    earlier = "Its earlier history and captured outcomes are" if command.flag == PRIVATE else "The previous turn is"
    if erases(command):
        past = f" {earlier} {'erased' if erased else 'being erased'}."
    elif _looks_back(command):
        past = f' {earlier} hidden; say "{_CONFIRM[command.flag]}" to erase for good.'
    else:
        past = ""
    return f'{_SET[command.flag]}{past} To lift this, say "{_LIFT[command.flag]}".'


def in_force_notice(flag: str) -> str:
    """What a flag that is set does, and how to lift it."""
    return f'{_SET[flag]} To lift this, say "{_LIFT[flag]}".'


def _looks_back(command: Command) -> bool:
    return not command.lift and (command.flag == PRIVATE or (command.flag == NO_CAPTURE and command.alone))


def _withdraw(
    store: Store, chat: Chat, for_good: bool, spoken: list[StoredTurn], which_turns: str, which_memories: str
) -> None:
    where = f"chat = ? AND agent = ? AND {which_turns}"
    left = memories.select_any(store, f"{where} AND {which_memories}", chat.id, chat.agent)
    if for_good:
        forgetting.erase(store, left)
        history.erase(store, where, chat.id, chat.agent)
    else:
        forgetting.hide(store, left)
        history.set_hidden(store, True, where, chat.id, chat.agent)
    for turn in spoken:
        (turn_life.refuse if for_good else turn_life.hide)(store, turn)


def _reveal(store: Store, chat: Chat) -> None:
    where = "chat = ? AND agent = ? AND hidden"
    forgetting.reveal(store, memories.select_any(store, where, chat.id, chat.agent, order="created"))
    history.set_hidden(store, False, where, chat.id, chat.agent)
    for turn in turns.of_chat(store, chat.key):
        turn_life.reveal(store, turn)
