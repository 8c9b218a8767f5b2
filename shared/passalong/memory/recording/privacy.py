"""What the privacy commands do to a chat, and the lines that confirm them."""

from contextlib import suppress
from dataclasses import dataclass

from passalong.core import clock
from passalong.core.errors import StoreBusy
from passalong.core.memory import AGENT, CAPTURED, NO_CAPTURE, NO_RECALL, PRIVATE, Memory
from passalong.memory.chats import restrictions, turn_life
from passalong.memory.chats.tracking import origin_of, set_flags
from passalong.memory.saving import forgetting, traces
from passalong.store import chats, history, memories, outbox, ownership, provenance, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn
from passalong.text.privacy import Command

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
    chat = switch(store, chat, command, at)
    if command.flag == NO_RECALL:
        return chat
    if command.flag == PRIVATE:
        for child in chats.children(store, chat):
            obey(store, child, command, at)
    if command.lift:
        if not {NO_CAPTURE, PRIVATE}.intersection(chat.flags.split()):
            _reveal(store, chat)
        return chat
    if command.flag == PRIVATE:
        restrictions.drop_secret_checksums(store.home, origin_of(chat))
        left = provenance.left_by_chat(store, chat.agent, chat.id)
        _withdraw(store, command.certain, turns.of_chat(store, chat.key), *left)
        chat = chats.change(store, chat, private_at=max(at, chat.private_at)) if command.certain else chat
        if command.certain and chat.id:
            for account in {store.account, *ownership.accounts_holding(store, chat.agent, chat.id)}:
                outbox.add_erasure(store, account, outbox.MAKE_PRIVATE, chat.private_at, chat.agent, chat.id)
    elif command.alone:
        last = (before or 1 << 62) - 1
        start = turns.typed_before(store, chat.key, last + 1)
        first = start.key if start else 0
        spoken = [t for t in turns.of_chat(store, chat.key) if t.consent == turns.HIDDEN or first <= t.key <= last]
        _withdraw(store, command.certain, spoken, *provenance.left_by_turns(store, chat.agent, chat.id, first, last))
    # A prompt typed while the agent works must also silence the turn that it interrupts.
    for turn in turns.unfinished(store, chat.key):
        if turn.state == turns.OPEN and turn.key != before:
            turn_life.veil(store, turn)
    turn_life.drop_questions(store, chat)
    return chat


def switch(store: Store, chat: Chat, command: Command, at: str) -> Chat:
    """Set or lift a flag, and leave what came earlier as it is."""
    flags = command.applied_to(chat.flags.split())
    changed = max(at, chat.flags_at)
    past = chat.past_flags + (f"{changed} {chat.flags}\n" if flags != set(chat.flags.split()) else "")
    return chats.change(store, set_flags(store, chat, flags, changed), flags_at=changed, past_flags=past)


def obey_in_turn(store: Store, chat: Chat, command: Command, at: str) -> Chat:
    """Obey a command that the model heard in the running turn's prompt, as if the prompt hook had heard it."""
    turn = turns.latest(store, chat.key)
    if turn and command.flag != NO_RECALL:
        forgetting.hide(store, [one for via in (AGENT, CAPTURED) for one in memories.of_turn(store, turn.key, via)])
        turn_life.refuse(store, turn)
    return obey(store, chat, command, at, turn.key if turn else None)


@dataclass(frozen=True)
class Consequences:
    """What making a chat private would do, to it and to the `chats` - 1 that its agent started.

    `repeated` are erased too, but another chat has said the same. `hidden` counts those that cannot be shown.
    """

    erased: list[Memory]
    repeated: list[Memory]
    kept: list[Memory]
    hidden: int
    excerpts: int
    chats: int


def consequences(store: Store, chat: Chat) -> Consequences:
    """What `make_private` would erase and keep. Nothing is changed."""
    family = [chat]
    for member in family:
        family += [child for child in chats.children(store, member) if child not in family]
    left = [provenance.left_by_chat(store, member.agent, member.id) for member in family]
    doomed = {memory.id for made, _ in left for memory in made}
    visible = [memory for member in family for memory in memories.of_chat(store, member.agent, member.id)]
    going = [memory for memory in visible if memory.id in doomed]

    def is_said_elsewhere(memory: Memory) -> bool:
        first = memory.repeats or memory.id
        return bool({first, *(one.id for one in memories.linked(store, "repeats", first))} - doomed)

    return Consequences(
        erased=[memory for memory in going if not is_said_elsewhere(memory)],
        repeated=[memory for memory in going if is_said_elsewhere(memory)],
        kept=[memory for memory in visible if memory.id not in doomed],
        hidden=len(doomed) - len(going),
        excerpts=sum(len(keys) for _, keys in left),
        chats=len(family),
    )


def make_private(store: Store, chat: Chat) -> str:
    """Do what "Make this chat private" does, from outside the chat, and return the confirmation."""
    command = Command(PRIVATE, certain=True)
    with store.transaction():
        chat = obey(store, chat, command, clock.now())
    return notice(command, frozenset(chat.flags.split()), progress(store))


def progress(store: Store | None) -> str:
    """Clean the files, and say how far erasing has got. With no store, it has yet to begin."""
    with suppress(StoreBusy):
        if store:
            return forgetting.progress(store, forgetting.purge(store))
    return "being erased."


def erases(command: Command) -> bool:
    """Whether a command removes something for good."""
    return command.certain and _looks_back(command)


def notice(command: Command, flags: frozenset[str], erased: str) -> str:
    """The confirmation. `flags` are those now in force; `erased` is what `progress` says."""
    if command.lift:
        if command.flag in flags:
            return (
                f'This chat is not yet told apart from one that asked otherwise. Say "{_LIFT[command.flag]}" once more.'
            )
        if still := sorted(flags & {NO_CAPTURE, PRIVATE}):
            lifted = f"{_LIFTED[NO_RECALL]} " if command.flag == NO_RECALL else ""
            return f'{lifted}Nothing is remembered from this chat until you also say "{_LIFT[still[0]]}".'
        return _LIFTED[command.flag]
    earlier = "Its earlier history and captured outcomes are" if command.flag == PRIVATE else "The previous turn is"
    if erases(command):
        past = f" {earlier} {erased}"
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


def _withdraw(store: Store, for_good: bool, spoken: list[StoredTurn], left: list[Memory], excerpts: list[int]) -> None:
    """Erase or hide some turns, with the memories and excerpts that they left."""
    if for_good:
        forgetting.erase_left(store, left, excerpts)
        traces.refuse_turns(store, [turn.key for turn in spoken])
    else:
        forgetting.hide(store, left)
        history.set_hidden(store, True, excerpts)
        for turn in spoken:
            turn_life.hide(store, turn)


def _reveal(store: Store, chat: Chat) -> None:
    hidden, excerpts = provenance.hidden_in(store, chat.agent, chat.id)
    forgetting.reveal(store, hidden)
    history.set_hidden(store, False, excerpts)
    for turn in turns.of_chat(store, chat.key):
        turn_life.reveal(store, turn)
