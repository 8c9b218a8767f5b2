"""Google Antigravity. Its hooks say only that the model is about to be called, or has stopped."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

from passalong.clients.antigravity.latest import Exchange, latest_exchanges
from passalong.clients.kit.fields import items, number, text
from passalong.clients.kit.hooks import Client, Payload
from passalong.core.events import Event, Origin, PromptFound, Reply, StepFinished, TurnEnded

# No payload names its event. These fields come only with a turn's end.
_STOP_FIELDS = ("terminationReason", "executionNum", "fullyIdle")
_NORMAL_ENDS = ("", "no_tool_call", "model_stop")


class Hooks(Client):
    """How Antigravity calls us, and how it is answered."""

    mcp_names = ("antigravity",)
    preloads_at_start = False
    doubles_borrowed_hooks = True
    rule_in_context = False
    shows_notices = False
    has_several_roots = True

    def runs(self, payload: Payload, environment: Mapping[str, str]) -> bool:
        # After `agy plugin import claude`.
        return "conversationId" in payload and "workspacePaths" in payload

    def parse(self, payload: Payload) -> list[Event]:
        stops, roots = _is_stop(payload), [root for root in map(text, items(payload, "workspacePaths")) if root]
        if "stepIdx" in payload:
            return []  # A tool's event, which we do not ask for.
        within_turn = not stops and bool(number(payload, "invocationNum"))
        found = latest_exchanges(text(payload, "transcriptPath"), look_back=not within_turn)
        if not found:
            return []  # A subagent, whose transcript has no prompt, or a transcript that is not written yet.
        *earlier, last = found
        chat = Origin(self.name, text(payload, "conversationId"), folder=roots[0] if roots else "", one_way=True)
        events: list[Event] = [PromptFound(replace(chat, turn=one.id), one.prompt, is_past=True) for one in earlier]
        origin = replace(chat, turn=last.id, one_way=stops)
        if last.reply and not stops:
            # The model goes on after its reply, or the new prompt is not written yet.
            return [*events, PromptFound(replace(origin, one_way=True), last.prompt, is_past=True)]
        events += [PromptFound(origin, last.prompt), *_steps(origin, last, roots)]
        if stops:
            completed = text(payload, "terminationReason").lower() in _NORMAL_ENDS and not text(payload, "error")
            events.append(TurnEnded(origin, last.reply, completed))
        return events

    def render(self, payload: Payload, reply: Reply) -> dict[str, object]:
        return {"injectSteps": [{"ephemeralMessage": reply.context}]} if reply.context and not _is_stop(payload) else {}

    def caller(self, meta: Payload) -> Origin | None:
        own = text(meta, "antigravity.google/conversation_id")
        chat = text(meta, "antigravity.google/root_conversation_id") or own
        return Origin(self.name, chat, subagent="" if own == chat else own) if chat else None


def _is_stop(payload: Payload) -> bool:
    return any(field in payload for field in _STOP_FIELDS)


def _steps(origin: Origin, exchange: Exchange, roots: list[str]) -> list[Event]:
    """The latest steps, each in the open folder that it touched."""
    events: list[Event] = []
    for step, place in exchange.steps:
        around = [root for root in roots if PurePath(place).is_relative_to(root)]
        events.append(StepFinished(replace(origin, folder=max(around, key=len, default=origin.folder)), step))
    return events
