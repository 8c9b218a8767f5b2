"""The turn that `doctor` and `verify` play to a client's hooks, and its moments."""

import uuid
from dataclasses import dataclass, field

START, PROMPT, STOP = "start", "prompt", "stop"
USUAL_EVENTS = {START: "SessionStart", PROMPT: "UserPromptSubmit", STOP: "Stop"}
Payload = dict[str, object]


@dataclass(frozen=True)
class Turn:
    """The first turn of a new chat."""

    folder: str
    prompt: str
    chat: str = field(default_factory=lambda: str(uuid.uuid4()))
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
