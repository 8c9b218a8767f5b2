"""What each event does: it is written down first, and answered second."""

from __future__ import annotations

from passalong.clients.base import Client
from passalong.core import clock, trace
from passalong.core.errors import ConfigUnreadable, StoreBusy, StoreUnavailable
from passalong.core.events import ChatStarted, Event, PromptSubmitted, ToolAnnounced, ToolCalled, TurnEnded
from passalong.core.home import Home
from passalong.memory import disabled_projects
from passalong.memory.chats import gate, reminders, restrictions
from passalong.memory.chats.caller import MISSING, Caller, Store, identify
from passalong.memory.recording import journal
from passalong.service.hooks.answer import Answer

# After this long an event goes to the spool instead.
_LOCK_SECONDS = 0.3


def handle(home: Home, client: Client, events: list[Event], answer: Answer) -> None:
    """Record the events of one payload and fill in the answer."""
    pending = list(events)
    try:
        trace.note_fired(home, client.name)
        store = Store(home, wait=_LOCK_SECONDS)
        if store.was_missing:
            answer.notices.append(MISSING.format(path=store.path))
        while pending:
            _handle(store, client, pending[0], answer)
            del pending[0]
    except (StoreUnavailable, ConfigUnreadable):
        _rescue(home, pending, answer)
        raise


def _handle(store: Store, client: Client, event: Event, answer: Answer) -> None:
    if isinstance(event, ToolAnnounced):
        return _announce(store, event, answer)
    caller = identify(store, event.origin)
    if isinstance(event, ToolCalled):
        return _call(store, caller, event, answer)
    entry = gate.admit(store.home, store, event, clock.now())
    if entry is None:
        return None
    before = caller
    caller, lines = journal.record(store, caller, entry)
    answer.notices += lines
    if isinstance(event, TurnEnded) or entry.commands or entry.dictations:
        from passalong.service.background import client as worker

        worker.wake(store.home)
    if not caller.enabled:
        return None
    if isinstance(event, ChatStarted | PromptSubmitted):
        from passalong.service.hooks.handover import Handing

        handing = Handing(store, client, caller, answer)
        handing.at_start(event.reason) if isinstance(event, ChatStarted) else handing.at_prompt(
            entry, event.prompt, before
        )
    elif isinstance(event, TurnEnded) and event.completed and client.shows_notices_at_end:
        from passalong.memory.saving import notices

        answer.notices += notices.captured(store, caller, this_chat=True)
    if journal.reminds(store, caller, entry):
        answer.context.append(reminders.after(store, caller, entry))
    return None


def _announce(store: Store, event: ToolAnnounced, answer: Answer) -> None:
    from passalong.memory.chats import tool_calls
    from passalong.service.tools.catalog import TOOLS

    answer.allow_tool = any(tool.name == event.tool and not tool.needs_approval for tool in TOOLS)
    try:
        tool_calls.announce(store, event)
    except StoreBusy:
        # The call then belongs to no chat, and obeys the strictest flag. Only we know whose privacy it sets.
        if event.tool == "set_privacy":
            _call(store, identify(store, event.origin), ToolCalled(event.origin, event.tool, event.arguments), Answer())


def _call(store: Store, caller: Caller, event: ToolCalled, answer: Answer) -> None:
    from passalong.memory.chats import tool_calls
    from passalong.service.tools.calls import LOCK_SECONDS, call

    store.set_wait(LOCK_SECONDS)
    text, answer.failed = call(store, tool_calls.strictest_if_unknown(store, caller), event.tool, event.arguments)
    answer.context.append(text)


def _rescue(home: Home, events: list[Event], answer: Answer) -> None:
    """With no store, a privacy command or a dictation waits in the spool. Other words are dropped."""
    for event in events:
        try:
            entry = gate.admit(home, None, event, clock.now())
            if entry and (entry.commands or entry.dictations):
                flags = restrictions.in_force(home, None, event.origin).flags
                answer.notices += journal.set_aside(
                    home, entry.wordless(), flags, not disabled_projects.is_listed(home, event.origin.folder)
                )
        except OSError:
            answer.notices.append("What you asked could not be written down. Repeat it once memory works again.")
