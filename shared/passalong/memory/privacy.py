"""What the privacy commands do to a chat, and the lines that confirm them."""

from __future__ import annotations

from passalong.core import clock
from passalong.core.errors import StoreBusy
from passalong.core.memory import DICTATED, NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.filters.privacy import Command
from passalong.memory import forgetting
from passalong.memory.access import flags_after
from passalong.store import chats, history, memories, outbox, turns
from passalong.store.chats import Chat
from passalong.store.database import Store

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
    flags = flags_after(chat.flags.split(), [command])
    changed = max(at, chat.flags_at)
    past = chat.past_flags + (f"{changed} {chat.flags}\n" if flags != set(chat.flags.split()) else "")
    chat = chats.change(store, chat, flags=" ".join(sorted(flags)), flags_at=changed, past_flags=past)
    if command.flag == NO_RECALL:
        return chat
    if command.lift:
        if not flags & {NO_CAPTURE, PRIVATE}:
            _reveal(store, chat)
        return chat
    if command.flag == PRIVATE:
        _withdraw(store, chat, command.certain, "1", f"via != '{DICTATED}'")
        chat = chats.change(store, chat, private_at=max(at, chat.private_at)) if command.certain else chat
        if command.certain and chat.id:
            outbox.add_erasure(store, store.account, outbox.MAKE_PRIVATE, chat.private_at, chat.agent, chat.id)
    elif command.alone:
        end = before or 1 << 62
        start = turns.last(store, "chat = ? AND +mark != 0 AND key < ?", chat.key, end)
        span = f"BETWEEN {start.key if start else 0} AND {end - 1}"
        _withdraw(store, chat, command.certain, f"(hidden OR {{turn}} {span})", "1")
    # A prompt typed while the agent works must also silence the turn that it interrupts.
    for turn in turns.select(store, f"{turns.WAITING} AND state = 'open' AND chat = ?", chat.key):
        turns.change(store, turn, veiled=True)
    return chats.change(store, chat, proposal="")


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


def drop_waiting(store: Store, chat: Chat) -> None:
    """Erase the turns that were waiting to be judged, in a chat that turns out to forbid capture."""
    for turn in turns.select(store, f"{turns.WAITING} AND chat = ?", chat.key):
        turns.erase_text(store, turn, keep=False)


def _looks_back(command: Command) -> bool:
    return not command.lift and (command.flag == PRIVATE or (command.flag == NO_CAPTURE and command.alone))


def _withdraw(store: Store, chat: Chat, for_good: bool, which_turns: str, which_memories: str) -> None:
    where = f"chat = ? AND agent = ? AND {which_turns.format(turn='turn_key')}"
    left = memories.select_any(store, f"{where} AND {which_memories}", chat.id, chat.agent)
    spoken = turns.select(store, f"chat = ? AND keep AND {which_turns.format(turn='key')}", chat.key)
    if for_good:
        forgetting.erase(store, left)
        history.erase(store, where, chat.id, chat.agent)
        for turn in spoken:
            turns.erase_text(store, turn, keep=False)
    else:
        forgetting.hide(store, left)
        history.set_hidden(store, True, where, chat.id, chat.agent)
        for turn in spoken:
            turns.change(store, turn, hidden=True)


def _reveal(store: Store, chat: Chat) -> None:
    where = "chat = ? AND agent = ? AND hidden"
    forgetting.reveal(store, memories.select_any(store, where, chat.id, chat.agent, order="created"))
    history.set_hidden(store, False, where, chat.id, chat.agent)
    for turn in turns.select(store, "chat = ? AND hidden", chat.key):
        turns.change(store, turn, hidden=False)
