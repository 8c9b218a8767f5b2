"""The least that each client sends its hook in one turn, and where it reads the context in the reply."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from passalong.core import clock

START, PROMPT, STOP = "start", "prompt", "stop"
Payload = dict[str, object]


@dataclass(frozen=True)
class Turn:
    """The first turn of a new chat."""

    folder: str
    prompt: str
    chat: str = field(default_factory=lambda: str(uuid.uuid4()))
    id: str = field(default_factory=lambda: str(uuid.uuid4()))


@dataclass(frozen=True)
class Dialect:
    """`events` has the client's name for each moment of a turn at which it calls us."""

    events: dict[str, str]
    payload: Callable[[str, Turn], Payload]
    context: tuple[str, ...] = ("hookSpecificOutput", "additionalContext")


def _common(event: str, turn: Turn) -> Payload:
    return {"hook_event_name": event, "session_id": turn.chat, "cwd": turn.folder, "prompt": turn.prompt}


def _claude(event: str, turn: Turn) -> Payload:
    return _common(event, turn) | {"transcript_path": None, "prompt_id": turn.id}


def _codex(event: str, turn: Turn) -> Payload:
    return _common(event, turn) | {"transcript_path": None, "turn_id": turn.id}


def _dated(event: str, turn: Turn) -> Payload:
    return _common(event, turn) | {"timestamp": clock.now()}


def _cursor(event: str, turn: Turn) -> Payload:
    return {
        "hook_event_name": event,
        "conversation_id": turn.chat,
        "generation_id": turn.id,
        "cursor_version": "",
        "workspace_roots": [turn.folder],
        "prompt": turn.prompt,
        "status": "completed",
    }


def _dsh(event: str, turn: Turn) -> Payload:
    return {
        "event": event,
        "header": {"id": turn.chat, "cwd": turn.folder},
        "opener": turn.id,
        "message": {"content": turn.prompt},
        "reason": {"kind": "completed"},
    }


def _opencode(event: str, turn: Turn) -> Payload:
    chat: Payload = {"chat": {"id": turn.chat, "directory": turn.folder}}
    if event == "session.idle":
        return chat | {"hook": "event", "args": {"type": event}}
    output = {"message": {"id": turn.id}, "parts": [{"type": "text", "text": turn.prompt}]}
    return chat | {"hook": event, "args": {"output": output}}


_USUAL = {START: "SessionStart", PROMPT: "UserPromptSubmit", STOP: "Stop"}
DIALECTS = {
    "claude": Dialect(_USUAL, _claude),
    "codex": Dialect(_USUAL, _codex),
    "cursor": Dialect(
        {START: "sessionStart", PROMPT: "beforeSubmitPrompt", STOP: "stop"}, _cursor, ("additional_context",)
    ),
    "dsh": Dialect({START: "agent/created", PROMPT: "agent/pre-step", STOP: "turn/end"}, _dsh, ("text",)),
    "gemini": Dialect({START: "SessionStart", PROMPT: "BeforeAgent", STOP: "AfterAgent"}, _dated),
    "copilot": Dialect(_USUAL, _dated, ("additionalContext",)),
    "opencode": Dialect({PROMPT: "chat.message", STOP: "session.idle"}, _opencode, ("context",)),
}
