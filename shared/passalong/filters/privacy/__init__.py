"""Hear the three privacy commands, and their lifts, in English, Russian and Chinese.

`cues` passes over most prompts at once. For the rest, `reading` turns words into concepts with one lexicon per
language, `rules` says which concepts make a clause a command, and `context` weighs what stands around the clause.
"""

from __future__ import annotations

from passalong.filters.privacy.command import Command
from passalong.filters.privacy.cues import has_cue

__all__ = ["Command", "hear"]


def hear(typed: str) -> list[Command]:
    """The commands in what a person typed, in order, one for each flag. Setting a flag outranks lifting it."""
    if not has_cue(typed):
        return []
    from passalong.filters.privacy.context import commands

    heard: dict[str, Command] = {}
    for command in commands(typed):
        earlier = heard.get(command.flag)
        if earlier is None or earlier.lift:
            heard[command.flag] = command
        elif not command.lift:
            heard[command.flag] = earlier.replace(
                certain=earlier.certain or command.certain, alone=earlier.alone or command.alone
            )
    return list(heard.values())
