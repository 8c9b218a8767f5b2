"""An event once it has passed the filters: the only form in which a chat's words are ever written."""

from __future__ import annotations

from passalong.core.events import (
    ChatStarted,
    Event,
    Origin,
    PromptSubmitted,
    ReplyWritten,
    StepFinished,
    TurnEnded,
)
from passalong.core.memory import HISTORY_LIMIT
from passalong.core.record import Record
from passalong.core.turn import ANSWER, Step
from passalong.filters import repeated_secrets
from passalong.filters.machine_text import typed
from passalong.filters.private_tags import private_parts
from passalong.filters.shorten import clean_ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from passalong.filters.dictation import Dictation
    from passalong.filters.privacy import Command

START, PROMPT, STEP, REPLY, END = "start", "prompt", "step", "reply", "end"
KEPT_END = HISTORY_LIMIT // 2


class Entry(Record):
    """`text` is the prompt or the reply; `reason` is why a chat started. See `StoredTurn` for the rest."""

    kind: str
    origin: Origin
    at: str
    text: str = ""
    reason: str = ""
    step: Step | None = None
    completed: bool = True
    commands: tuple[Command, ...] = ()
    dictations: tuple[Dictation, ...] = ()
    mark: int = 0
    secret_marks: tuple[str, ...] = ()
    veiled: bool = False
    asks_to_share: bool = False

    def wordless(self) -> Entry:
        """What is left when the turn may not be kept: the user's commands and what they dictated."""
        return self.replace(text="", step=None)

    def as_json(self) -> dict[str, object]:
        """The form in which an entry waits in the spool."""
        return {
            **self.as_dict(),
            "origin": self.origin.as_dict(),
            "step": self.step and self.step.as_dict(),
            "commands": [command.as_dict() for command in self.commands],
            "dictations": [dictation.as_dict() for dictation in self.dictations],
        }

    @staticmethod
    def from_json(fields: dict[str, Any]) -> Entry:
        """An entry out of the spool."""
        from passalong.filters.dictation import Dictation
        from passalong.filters.privacy import Command

        return Entry(**fields).replace(
            origin=Origin(**fields["origin"]),
            step=fields["step"] and Step(**fields["step"]),
            commands=tuple(Command(**command) for command in fields["commands"]),
            dictations=tuple(Dictation(**dictation) for dictation in fields["dictations"]),
        )


def entry_for(event: Event, at: str, secret_marks: Collection[str] = ()) -> Entry | None:
    """Filter an event. A subagent's task and reply are not the user's words, and give no entry."""
    origin = event.origin
    if isinstance(event, ChatStarted):
        return Entry(START, origin, at, reason=event.reason)
    if isinstance(event, StepFinished):
        return Entry(STEP, origin, at, step=clean_step(event.step, secret_marks), veiled=is_private_answer(event.step))
    if origin.subagent:
        return None
    if isinstance(event, PromptSubmitted):
        from passalong.memory.prompts import entry_for_prompt

        return entry_for_prompt(origin, event.prompt, at, secret_marks)
    if isinstance(event, ReplyWritten):
        return Entry(REPLY, origin, at, clean_reply(event.reply, secret_marks))
    if isinstance(event, TurnEnded):
        return Entry(END, origin, at, clean_reply(event.reply, secret_marks), completed=event.completed)
    return None


def is_private_answer(step: Step) -> bool:
    """Whether the user answered the client's question tool with private tags."""
    return step.kind == ANSWER and bool(private_parts(step.output))


def clean_reply(reply: str, secret_marks: Collection[str]) -> str:
    """An agent's message without secrets, private parts or a copy of our own block."""
    return repeated_secrets.scrubbed(clean_ends(typed(reply), KEPT_END, KEPT_END), secret_marks).strip()


def clean_step(step: Step, secret_marks: Collection[str]) -> Step:
    """A step without secrets, and with only the end of its output, where the verdict is."""
    subject, output = clean_ends(step.subject, 1_000, 1_000), clean_ends(step.output, 0, 2_000)
    return step.replace(
        subject=repeated_secrets.scrubbed(subject, secret_marks),
        output=repeated_secrets.scrubbed(output, secret_marks),
    )
