"""The test decision, and the two prompts that carry it from one client to another."""

import os
from dataclasses import dataclass, field

from passalong.memory.saving.trial_memories import new_code_word


@dataclass(frozen=True)
class Decision:
    """The question names the project by its mark, and only the memory holds the number."""

    code_word: str = field(default_factory=new_code_word)
    number: int = field(default_factory=lambda: 10_000 + int.from_bytes(os.urandom(2)))

    @property
    def text(self) -> str:
        return f"In the {self.code_word} project we decided on {self.number} lanterns for the harbour."

    @property
    def dictation(self) -> str:
        return f"Remember this: {self.text}"

    @property
    def question(self) -> str:
        return f"How many lanterns did we decide on for the harbour in the {self.code_word} project?"
