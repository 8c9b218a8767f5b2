"""The one gate between a chat's words and our files. It works the same whether or not the store can be written.

It removes secrets and private text, writes down what the chat now forbids, and lets nothing forbidden through.
"""

from dataclasses import replace

from passalong.core.events import (
    FORK,
    ChatStarted,
    ConversationCopied,
    Event,
    Origin,
    PromptFound,
    PromptSubmitted,
    ReplyWritten,
    StepFinished,
    TurnEnded,
    TurnsRewound,
)
from passalong.core.home import Home
from passalong.core.memory import HISTORY_LIMIT
from passalong.core.turn import ANSWER, READ, Step
from passalong.memory.chats import copies, restrictions
from passalong.memory.chats.entries import COPY, END, PROMPT, REPLY, REWIND, START, STEP, Entry
from passalong.memory.chats.prompts import entry_for_prompt
from passalong.memory.chats.restrictions import Restrictions
from passalong.store.database import Store
from passalong.store.restrictions import COPIED, FORKED, VEILED
from passalong.text import repeated_secrets
from passalong.text.machine_text import typed
from passalong.text.privacy import Command
from passalong.text.private_tags import private_parts
from passalong.text.shorten import clean_ends

KEPT_END = HISTORY_LIMIT // 2


def admit(home: Home, store: Store | None, event: Event, at: str) -> Entry | None:
    """The entry that may be written for an event, or None if no person or main agent spoke."""
    origin = event.origin
    if origin.parent or (isinstance(event, ChatStarted) and event.reason == FORK):
        restrictions.switch_on_once(home, origin, FORKED, at)
    before = restrictions.in_force(home, store, origin, at)
    if isinstance(event, ConversationCopied):
        entry, secrets = _taken_over(home, store, event, at)
    else:
        entry, secrets = _filtered(event, at, before)
    if entry is None:
        return None
    for command in entry.commands:
        restrictions.switch(home, origin, command.flag, not command.lift, at)
    now = restrictions.in_force(home, store, origin, at) if entry.commands else before
    # A chat that keeps nothing needs no checksums. Should it be allowed to again, it is veiled instead.
    without_checksums = now.forbid_capture or bool(secrets and restrictions.private_since(home, origin))
    if entry.veils or (secrets and without_checksums):
        restrictions.switch_on_once(home, origin, VEILED, at)
    if (secrets or entry.kind == PROMPT) and not without_checksums:
        restrictions.learn(home, origin, secrets, at)
    if isinstance(event, ConversationCopied) and store:
        restrictions.switch(home, origin, COPIED, True, event.at)
    if isinstance(event, PromptFound) and event.is_past:
        return replace(entry.wordless(), dictations=())
    if now.forbid_capture or (entry.kind != PROMPT and (now.veiled or entry.veils)):
        return entry.wordless()
    return entry


def prompt_again(store: Store, origin: Origin, said: str, at: str) -> str:
    """Filter a prompt's text a second time, without obeying its privacy commands again."""
    restricted = restrictions.in_force(store.home, store, origin, at)
    entry, secrets = _filtered(PromptSubmitted(origin, said), at, restricted)
    if secrets and not restrictions.private_since(store.home, origin):
        restrictions.learn(store.home, origin, secrets, at)
    return entry.text if entry else ""


def text(said: str, restricted: Restrictions, head: int = KEPT_END, tail: int = KEPT_END) -> str:
    """Any text of a chat without secrets or private parts. Of a long one, only the two ends are kept."""
    return repeated_secrets.scrubbed(clean_ends(said, head, tail), restricted.secret_checksums)


def reply(said: str, restricted: Restrictions) -> str:
    """Filter an agent's message, which may also hold a copy of the memories that we handed it."""
    return text(typed(said), restricted).strip()


def step(done: Step, restricted: Restrictions) -> Step:
    """Filter a tool step. Only the end of a command's output is kept, since that shows whether it passed."""
    head = 4_000 if done.kind == READ else 0
    return replace(
        done, subject=text(done.subject, restricted, 1_000, 1_000), output=text(done.output, restricted, head, 2_000)
    )


def is_private_answer(done: Step) -> bool:
    """Whether the user answered the client's question tool with private tags."""
    return done.kind == ANSWER and bool(private_parts(done.output))


def _taken_over(
    home: Home, store: Store | None, copy: ConversationCopied, at: str
) -> tuple[Entry | None, frozenset[str]]:
    """As `_filtered`, for a copied conversation. It counts only once, so that the user can lift its flags."""
    if copy.at <= restrictions.copied_at(home, copy.origin):
        return None, frozenset()
    bound = copies.restrictions_of(home, store, copy)
    commands = tuple(map(Command, sorted(bound.flags)))
    return Entry(COPY, copy.origin, at, commands=commands, veils=bound.veiled), bound.secret_checksums


def _filtered(event: Event, at: str, restricted: Restrictions) -> tuple[Entry | None, frozenset[str]]:
    """The event as an entry, and the checksums of the secrets that the user typed in it."""
    origin, entry = event.origin, None
    if isinstance(event, ChatStarted):
        entry = Entry(START, origin, at, reason=event.reason)
    elif isinstance(event, StepFinished):
        entry = Entry(STEP, origin, at, step=step(event.step, restricted), veils=is_private_answer(event.step))
        if event.step.kind == ANSWER:
            return entry, frozenset(repeated_secrets.checksums(event.step.output))
    elif origin.subagent:
        pass  # A subagent's task and reply are not the user's words.
    elif isinstance(event, PromptSubmitted):
        return entry_for_prompt(origin, event.prompt, at, restricted)
    elif isinstance(event, TurnsRewound):
        entry = Entry(REWIND, origin, at, rewound=event.turns, spans=event.spans)
    elif isinstance(event, ReplyWritten):
        entry = Entry(REPLY, origin, at, reply(event.reply, restricted))
    elif isinstance(event, TurnEnded):
        entry = Entry(END, origin, at, reply(event.reply, restricted), completed=event.completed)
    return entry, frozenset()
