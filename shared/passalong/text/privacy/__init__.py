"""Hear the three privacy commands, and their lifts, in nine languages.

For English, Russian and Chinese, a command needs one of the `cues`. Then `reading` turns words into concepts with one
lexicon per language, `rules` says which concepts make a clause a command, and `context` weighs what stands around the
clause. `phrases` hears the other languages, each from its table in `text.languages`.
"""

from dataclasses import replace

from passalong.text import languages
from passalong.text.long_prompts import within_limit
from passalong.text.privacy import context, phrases
from passalong.text.privacy.command import Command
from passalong.text.privacy.cues import has_cue

__all__ = ["Command", "hear"]


def hear(typed: str) -> list[Command]:
    """The commands in what a person typed, in order, one for each flag. Setting a flag outranks lifting it."""
    heard: dict[str, Command] = {}
    for command in _commands(within_limit(typed)):
        earlier = heard.get(command.flag)
        if earlier is None or earlier.lift:
            heard[command.flag] = command
        elif not command.lift:
            heard[command.flag] = replace(
                earlier, certain=earlier.certain or command.certain, alone=earlier.alone or command.alone
            )
    return list(heard.values())


def _commands(typed: str) -> list[Command]:
    from_tables = (command for language in languages.cued(typed) for command in phrases.commands(typed, language))
    return [*(context.commands(typed) if has_cue(typed) else ()), *from_tables]
