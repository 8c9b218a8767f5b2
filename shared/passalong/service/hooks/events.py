"""What each event does: it is written down first, and answered second."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from passalong.clients.kit.hooks import Client
from passalong.core import native_commands, trace
from passalong.core.errors import ConfigUnreadable, StoreBusy, StoreUnavailable
from passalong.core.events import (
    ChatStarted,
    Event,
    PromptFound,
    PromptSubmitted,
    StepFinished,
    ToolAnnounced,
    ToolCalled,
    TurnEnded,
)
from passalong.core.home import Home
from passalong.core.tools import TOOLS
from passalong.memory import disabled_projects
from passalong.memory.chats import gate, reminders, restrictions, tool_calls
from passalong.memory.chats.caller import MISSING, SWITCHED_OFF, Caller, Store, identify
from passalong.memory.chats.entries import END, Entry
from passalong.memory.recording import journal
from passalong.memory.saving import notices
from passalong.service import background
from passalong.service.hooks.answer import Answer
from passalong.service.hooks.handover import Answering
from passalong.text import memory_requests
from passalong.text.machine_text import typed
from passalong.text.private_tags import without_private

# After this long an event goes to the spool instead.
_LOCK_SECONDS = 0.3


@dataclass(frozen=True)
class Delivery:
    """A payload's id and time. What is put on `cleanup` is closed once the reply has gone out."""

    id: str
    at: str
    cleanup: ExitStack


def handle(home: Home, client: Client, events: list[Event], delivery: Delivery, answer: Answer) -> None:
    """Record the events of one payload and fill in the answer."""
    pending = [(replace(delivery, id=f"{delivery.id}.{number}"), event) for number, event in enumerate(events)]
    try:
        trace.note_fired(home, client.name)
        store = delivery.cleanup.enter_context(Store(home, wait=_LOCK_SECONDS, keep_open=True))
        if store.was_missing:
            answer.notices.append(MISSING.format(path=store.path))
        while pending:
            _handle(store, client, *pending[0], answer)
            del pending[0]
    except (StoreUnavailable, ConfigUnreadable):
        for one, event in pending:
            _rescue(home, one, event, answer)
        raise


def _handle(store: Store, client: Client, delivery: Delivery, event: Event, answer: Answer) -> None:
    if isinstance(event, ToolAnnounced):
        return _announce(store, event, answer)
    before = identify(store, event.origin)
    if isinstance(event, ToolCalled):
        return _call(store, before, event, answer)
    if isinstance(event, PromptFound) and journal.has_turn(store, before):
        return None
    entry = gate.admit(store.home, store, event, delivery.at)
    if entry is None:
        return None
    caller, lines = journal.record(store, before, replace(entry, id=delivery.id))
    answer.notices += lines
    if isinstance(event, TurnEnded | ChatStarted) or entry.commands or entry.dictations:
        delivery.cleanup.callback(background.wake, store.home)
    if event.origin.one_way:
        return None
    answering = Answering(store, client, caller, answer)
    if isinstance(event, PromptSubmitted) and _answer_request(client, caller, event, entry, answering, answer):
        # No hook will report this turn's end.
        journal.record(store, caller, Entry(END, event.origin, delivery.at, completed=False))
        return None
    if not caller.enabled:
        return None
    if isinstance(event, ChatStarted):
        answering.at_start(event.reason)
    elif isinstance(event, PromptSubmitted):
        answering.at_prompt(entry, event.prompt, before)
        if entry.text and client.shows_notices_at_end and store.settings.capture:
            delivery.cleanup.callback(background.judge_ahead, store.home, entry.text)
    elif isinstance(event, StepFinished):
        answering.at_step(event.step)
    elif isinstance(event, TurnEnded) and event.completed and client.shows_notices_at_end:
        if caller.chat:
            background.capture_now(store, caller.chat)
        answering.announce(this_chat=True)
    if journal.reminds(store, caller, entry):
        answer.context.append(reminders.after(store, caller, entry))
    return None


def _answer_request(
    client: Client,
    caller: Caller,
    event: PromptSubmitted,
    entry: Entry,
    answering: Answering,
    answer: Answer,
) -> bool:
    """Answer what a prompt asks about memories. True if it is a native command that the model need not see."""
    command, _ = native_commands.called(event.prompt) or (None, "")
    directly = bool(command and not command.needs_model and client.answers_prompts)
    if caller.enabled and (request := memory_requests.heard(entry.text or without_private(typed(event.prompt)))):
        answering.correct(request, directly)
    if command and not command.needs_model:
        if not answer.notices:
            answer.notices.append(command.usage if caller.enabled else SWITCHED_OFF)
        answer.context.append("passalong has carried out this command and told the user. Only acknowledge it.")
    answer.ends_turn = directly
    return directly


def _announce(store: Store, event: ToolAnnounced, answer: Answer) -> None:
    if event.tool == "forget" and not event.arguments.get("words"):
        words = notices.words_to_approve(store, str(event.arguments.get("id")))
        answer.arguments = {**event.arguments, "words": words} if words else None
    # With history on, the user has already chosen to let agents read past chats.
    free = (tool for tool in TOOLS if not tool.needs_approval or (tool.reads and store.settings.history))
    answer.allow_tool = any(tool.name == event.tool for tool in free)
    try:
        tool_calls.announce(store, event)
    except StoreBusy:
        # The call then belongs to no chat, and obeys the strictest flag. Only we know whose privacy it sets.
        if event.tool == "set_privacy":
            from passalong.service.tools import calls  # Few hooks call a tool.

            calls.call(store, identify(store, event.origin), event.tool, event.arguments)


def _call(store: Store, caller: Caller, event: ToolCalled, answer: Answer) -> None:
    from passalong.service.tools import calls  # Few hooks call a tool.

    store.set_wait(calls.LOCK_SECONDS)
    text, answer.failed = calls.call(store, tool_calls.strictest_if_unknown(store, caller), event.tool, event.arguments)
    answer.context.append(text)


def _rescue(home: Home, delivery: Delivery, event: Event, answer: Answer) -> None:
    """With no store, a privacy command or a dictation waits in the spool. Other words are dropped."""
    try:
        entry = gate.admit(home, None, event, delivery.at)
        if entry and (entry.commands or entry.dictations):
            flags = restrictions.in_force(home, None, event.origin).flags
            enabled = not disabled_projects.is_listed(home, event.origin.folder)
            answer.notices += journal.set_aside(home, replace(entry.wordless(), id=delivery.id), flags, enabled)
    except OSError:
        answer.notices.append("What you asked could not be written down. Repeat it once memory works again.")
