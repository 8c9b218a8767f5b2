"""Cursor's transcripts. They have no tool results, so they prove nothing, and no ids, times or folders."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from passalong.clients.cursor import ABOUT
from passalong.clients.kit.fields import content, items, text
from passalong.clients.kit.transcript import Transcript
from passalong.clients.kit.turn_reader import TurnReader
from passalong.core import clock
from passalong.core.events import Origin, RecordedTurn

SUBAGENTS = "subagents"
_OPENS, _CLOSES = "<user_query>", "</user_query>"
# How far back a hook looks for the prompt of the running turn.
_TAIL = 4 * 1024 * 1024
# How many folders in a row may have left no letter in a project's name.
_NAMELESS = 2


def turns(transcript: Transcript) -> Iterator[RecordedTurn]:
    """The turns from the offset on. A subagent's transcript has none: nobody typed its task."""
    folder, name = os.path.split(transcript.path)
    if os.path.basename(folder) == SUBAGENTS:
        return
    slug = os.path.basename(os.path.dirname(transcript.path.rpartition("agent-transcripts")[0]))
    origin = Origin(ABOUT.name, os.path.splitext(name)[0], folder=folder_named(slug))
    # The chat's folder was made with its first turn. Were all turns dated by the file, an old chat
    # that is taken up again would pass for one held after `connect`.
    status = os.stat(transcript.path)
    began = status.st_mtime if transcript.offset else min(status.st_mtime, os.path.getmtime(folder))
    for index, turn in enumerate(_read(transcript, origin)):
        when = status.st_mtime if turn.end >= status.st_size else began
        yield replace(turn, at=clock.stamp(when + index / 1000))


def running_prompt(path: str) -> str:
    """The prompt of a last turn that has not ended."""
    try:
        tail = Transcript(path, max(os.path.getsize(path) - _TAIL, 0))
        return next((turn.turn.prompt for turn in _read(tail, Origin(ABOUT.name)) if not turn.finished), "")
    except (OSError, ValueError):
        return ""  # Cursor names the file before it writes it.


def folder_named(slug: str) -> str:
    """The one folder whose path Cursor spells like this, or else a path that is no other project's."""
    words = _words(slug)
    top, words = (f"{words[0]}:\\", words[1:]) if os.name == "nt" and words else (os.sep, words)
    found = {os.path.realpath(path) for path in _spelled(top, words, _NAMELESS)} if words else set()
    return found.pop() if len(found) == 1 else os.path.join(os.sep, slug or ABOUT.name)


def _read(transcript: Transcript, origin: Origin) -> Iterator[RecordedTurn]:
    reader = TurnReader(transcript)
    for row in transcript.rows():
        role, said = text(row, "role"), content(row, "message", "content")
        if role == "user":
            yield from reader.begin(origin, _typed(said), None)
        elif role == "assistant":
            uses_tools = any(text(block, "type") == "tool_use" for block in items(row, "message", "content"))
            reader.remark(said)
            reader.reply = "" if uses_tools else said
        elif text(row, "type") == "turn_ended":
            reader.finished = True
            if text(row, "status") != "success":
                reader.cut_off()
            yield from reader.close()
        else:
            transcript.skipped += 1
    yield from reader.close()


def _typed(said: str) -> str:
    """Whatever stands around the wrapper was added by Cursor."""
    start, end = said.find(_OPENS), said.rfind(_CLOSES)
    return said[start + len(_OPENS) : end].strip() if 0 <= start < end else said


def _words(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", name.lower())


def _spelled(folder: str, words: list[str], nameless: int) -> Iterator[str]:
    if not words:
        yield folder
        return
    try:
        names = os.listdir(folder)
    except OSError:
        return
    for name in names:
        own, path = _words(name), os.path.join(folder, name)
        if own == words[: len(own)] and (own or nameless) and os.path.isdir(path):
            yield from _spelled(path, words[len(own) :], _NAMELESS if own else nameless - 1)
