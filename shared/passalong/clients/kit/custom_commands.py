"""What a person typed, in a client whose hook gets a custom command with its template filled in."""

from passalong.core import native_commands
from passalong.text.machine_text import typed
from passalong.text.privacy import hear


def typed_words(name: str, arguments: str, expanded: str) -> str:
    """The words after a command, or its name if there are none.

    A template counts only if it is one of ours, or asks for privacy: the user chose it for that.
    """
    template = expanded.replace(arguments, "") if _asks_for_privacy(arguments) else expanded
    if native_commands.called(expanded) or _asks_for_privacy(template):
        return expanded
    return arguments.strip() or name


def _asks_for_privacy(words: str) -> bool:
    return "<private" in words.lower() or any(not command.lift for command in hear(typed(words)))
