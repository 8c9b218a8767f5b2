"""The commands that each client offers in its own menu. Each stands for a sentence that the user could have typed."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class NativeCommand:
    """`bare` is the sentence that it stands for, and `with_words` the one when words follow it.

    `fallback` tells the model what to do where no hook has answered.
    """

    name: str
    description: str
    hint: str
    bare: str
    with_words: str
    fallback: str
    needs_model: bool = False

    @property
    def usage(self) -> str:
        """What a user is told who gave it words that it cannot use."""
        return f"Nothing was done. After the command `{self.name}`, type the {self.hint}."

    def sentence(self, words: str) -> str:
        """What the user has asked for, in plain words."""
        if self.name == "private" and words.lower() == "off":
            return "Make this chat not private"
        return self.with_words.format(words) if words and self.with_words else self.bare


COMMANDS = (
    NativeCommand(
        "list",
        "Show what passalong remembers here",
        "",
        "What do you remember here?",
        "",
        "call passalong's `recall` tool with no query, and show the user the result",
    ),
    NativeCommand(
        "remember",
        "Remember a statement in your own words",
        "statement",
        "Remember",
        "Remember this: {}",
        "call passalong's `remember` tool with the user's exact words",
    ),
    NativeCommand(
        "forget",
        "Withdraw the last memory, or the one with this topic or id",
        "topic or id",
        "Forget that memory",
        "Forget the memory about {}",
        "find the memory with passalong's `recall` tool, and pass it to `forget`",
    ),
    NativeCommand(
        "restore",
        "Bring back a withdrawn memory",
        "topic or id",
        "Restore that memory",
        "Restore the memory about {}",
        "tell the user to run `passalong restore ID`",
    ),
    NativeCommand(
        "private",
        "Make this chat private, and erase what it has left",
        "off",
        "Make this chat private",
        "",
        "call passalong's `set_privacy` tool with the flag private",
    ),
    NativeCommand(
        "resume",
        "Continue the last chat here, from any agent",
        "agent or chat id",
        "Continue the last chat",
        "Continue the last chat: {}",
        "call passalong's `last_chat` tool. Then continue the work that the brief describes",
        needs_model=True,
    ),
)

_NAMES = "|".join(command.name for command in COMMANDS)
# As typed, as a client's template gives it, or as Claude Code's transcript records it.
_CALL = re.compile(
    rf"\s*(?:[/$]?passalong[:-]({_NAMES})(?:\s+(.*))?"
    rf"|(?:<command-message>[^<]*</command-message>\s*)?<command-name>/passalong:({_NAMES})</command-name>"
    r"(?:.*?<command-args>(.*)</command-args>)?.*)",
    re.DOTALL,
)


def called(prompt: str) -> tuple[NativeCommand, str] | None:
    """The command that a prompt consists of, and the words after it."""
    call = _CALL.fullmatch(prompt)
    if call is None:
        return None
    return next(one for one in COMMANDS if one.name in (call[1], call[3])), (call[2] or call[4] or "").strip()
