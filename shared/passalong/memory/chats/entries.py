"""An event once it has passed the gate: the only form in which a chat's words are ever written."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any

from passalong.core.events import Origin
from passalong.core.turn import Step
from passalong.store.turns import UNMARKED
from passalong.text.dictation import Dictation
from passalong.text.privacy import Command

# A COMMAND is a privacy command that the model relayed in the middle of a turn.
START, PROMPT, STEP, REPLY, END, COMMAND = "start", "prompt", "step", "reply", "end", "command"
# The commands of a COPY are the flags that came with another chat's conversation.
REWIND, COPY = "rewind", "copy"


@dataclass(frozen=True)
class Entry:
    """One filtered event of a chat.

    `text` is the prompt or the reply, and `reason` is why a chat started. `mark` is the prompt's checksum. `veils` is
    true if the event held private text, after which none of the agent's words are kept.
    """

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
    veils: bool = False
    asks_to_share: bool = False
    speaks_of_remembering: bool = False
    # What a REWIND takes back, as in `TurnsRewound`.
    rewound: tuple[str, ...] = ()
    spans: tuple[tuple[str, str], ...] = ()
    # The same on both routes of a hook, and empty for an entry from a transcript.
    id: str = ""

    def wordless(self) -> Entry:
        """This entry without its text and step. The user's privacy commands and dictations stay."""
        return replace(self, text="", step=None)

    def as_json(self) -> dict[str, object]:
        """The form in which an entry waits in the spool."""
        return asdict(self)

    @staticmethod
    def from_json(fields: dict[str, Any]) -> Entry:
        """An entry out of the spool."""
        # Release 0.1 spooled checksums of secrets, which are not taken over.
        if any([fields.pop("secret_marks", None), fields.pop("veiled", None)]):
            fields |= {"veils": True, "mark": fields["mark"] and UNMARKED}
        return replace(
            Entry(**fields),
            origin=Origin(**fields["origin"]),
            step=fields["step"] and Step(**fields["step"]),
            commands=tuple(Command(**command) for command in fields["commands"]),
            dictations=tuple(Dictation(**dictation) for dictation in fields["dictations"]),
        )
