"""The hook format that Claude Code began and that other clients have taken up."""

from passalong.clients.kit.fields import text
from passalong.clients.kit.hooks import Payload
from passalong.core.events import (
    COMPACT,
    FORK,
    NEW,
    RESUME,
    ChatStarted,
    Event,
    Origin,
    PromptSubmitted,
    Reply,
    TurnEnded,
)

_CONTEXT_EVENTS = ("SessionStart", "UserPromptSubmit", "SubagentStart", "PostToolUse", "PostToolUseFailure")


def origin(agent: str, payload: Payload, turn_field: str) -> Origin:
    """Where a payload came from."""
    return Origin(
        agent,
        chat=text(payload, "session_id"),
        turn=text(payload, turn_field),
        folder=text(payload, "cwd"),
        transcript=text(payload, "transcript_path"),
        subagent=text(payload, "agent_id"),
    )


def chat_events(source: Origin, payload: Payload) -> list[Event]:
    """The start of a chat or a subagent, a prompt, or the end of a turn."""
    name, reason = text(payload, "hook_event_name"), text(payload, "source")
    if name in ("SessionStart", "SubagentStart"):
        return [ChatStarted(source, reason if reason in (RESUME, FORK, COMPACT) else NEW)]
    if name == "UserPromptSubmit":
        return [PromptSubmitted(source, text(payload, "prompt"))]
    if name == "Stop":
        return [TurnEnded(source, text(payload, "last_assistant_message"))]
    if name == "StopFailure":  # Its last message is the error's text.
        return [TurnEnded(source, completed=False)]
    return []


def render(payload: Payload, reply: Reply) -> dict[str, object]:
    """Only keys that Codex knows: one more would void the whole reply. Context on Stop restarts the model."""
    if reply.ends_turn:
        return {"decision": "block", "reason": reply.notice}
    name = text(payload, "hook_event_name")
    output: dict[str, object] = {"systemMessage": reply.notice} if reply.notice else {}
    if reply.context and name in _CONTEXT_EVENTS:
        output["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": reply.context}
    elif reply.allow_tool and name == "PreToolUse":
        output["hookSpecificOutput"] = {"hookEventName": name, "permissionDecision": "allow"}
    return output
