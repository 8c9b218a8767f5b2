"""Hear a request to withdraw a memory, to bring one back, or to list them.

A request opens a clause, apart from a few polite or impatient words, and runs to the end of its clause.
"""

import re
from dataclasses import dataclass
from functools import cache

from passalong.text.languages import unaccented
from passalong.text.long_prompts import within_limit
from passalong.text.machine_text import own_words, unquoted
from passalong.text.memory_requests import phrases
from passalong.text.memory_requests.phrases import FORGET, LIST, RESTORE, UNDO

__all__ = ["FORGET", "LIST", "RESTORE", "UNDO", "MemoryRequest", "heard", "picked", "without_request"]

_PLAIN, _LOOSE, _REACTION = "plain", "loose", "reaction"
_TABLES = {_PLAIN: phrases.REQUESTS, _LOOSE: phrases.LOOSE_REQUESTS, _REACTION: phrases.REACTIONS}
_LONGEST_REACTION = 60
_SENTENCE_END = re.compile(r"[.!?] |[\n。！？]")
_GAP = r"[\s,，、:;—–-]"


@dataclass(frozen=True)
class MemoryRequest:
    """What is asked, and where in the prompt.

    `subject` is a topic, an id or a place in a list. Without one, the memory of the last notice is meant.
    A `reaction`, such as "that's wrong", names no memory, and counts only right after a notice.
    A `tentative` request holds only for now, or under a condition. A `loose` one may not be about a memory at all.
    """

    action: str
    subject: str
    start: int
    end: int
    reaction: bool = False
    tentative: bool = False
    loose: bool = False


def heard(typed: str) -> MemoryRequest | None:
    """The first such request in what a person typed."""
    typed = within_limit(typed)
    lowered = _plain(typed)
    may_request = any(cue in lowered for cue in phrases.CUES)
    may_react = len(typed) <= _LONGEST_REACTION and any(cue in lowered for cue in phrases.REACTION_CUES)
    if not (may_request or may_react):
        return None
    spoken = _plain(unquoted(own_words(typed)))
    if may_request and (request := _first(_PLAIN, typed, spoken)):
        return request
    for action, pattern in _patterns(_REACTION) if may_react else ():
        if whole := pattern.fullmatch(spoken.strip()):
            return MemoryRequest(action, _subject(typed.strip(), whole), 0, len(typed), reaction=True)
    return _first(_LOOSE, typed, spoken) if may_request else None


def without_request(typed: str) -> str:
    """A prompt without its request, whose words are neither a privacy command nor a rule."""
    request = heard(typed)
    if request is None or request.reaction or request.loose:
        return typed
    typed = within_limit(typed)
    return f"{typed[: request.start]} {typed[request.end :].lstrip(' ,;.!?，。')}".strip()


def picked(subject: str, listed: list[str]) -> list[str] | None:
    """The entries of a list that "2", "the second one", "1 and 3" or "all of them" picks. None for any other words."""
    if not re.fullmatch(phrases.PARTS["place"], subject := subject.lower()):
        return None
    places = [n for n, ordinal in enumerate(phrases.ORDINALS) if ordinal in subject or str(n + 1) in subject]
    return [listed[n] for n in places if n < len(listed)] if places else listed


def _first(kind: str, typed: str, spoken: str) -> MemoryRequest | None:
    for action, pattern in _patterns(kind):
        for found in pattern.finditer(spoken):
            before, rest = spoken[: found.start()], spoken[found.start() :]
            if not before.rstrip().endswith((":", "：")):  # A colon introduces someone else's words.
                sentence = _SENTENCE_END.split(before)[-1] + _SENTENCE_END.split(rest)[0]
                hedged, subject = bool(re.search(phrases.TENTATIVE, sentence)), _subject(typed, found)
                return MemoryRequest(action, subject, *found.span(), tentative=hedged, loose=kind == _LOOSE)
    return None


def _plain(text: str) -> str:
    """Lower case without accents, at the same length."""
    return unaccented(text.replace("İ", "i").lower()).replace("’", "'").replace("ё", "е")


def _subject(typed: str, found: re.Match[str]) -> str:
    return typed[slice(*found.span(found.lastindex))].strip(" \"'`“”«»") if found.lastindex else ""


@cache
def _patterns(kind: str) -> list[tuple[str, re.Pattern[str]]]:
    opening = rf"(?:(?:{_either(phrases.OPENERS)}){_GAP}{{0,4}}){{0,5}}"
    closing = rf"(?:{_GAP}{{0,4}}(?:{_either(phrases.CLOSERS)})){{0,3}}"
    if kind == _REACTION:
        frame = rf"{opening}(?:%s){closing}[\s.!。！]*"
    else:
        start, end = r"(?:^ {0,3}|(?<=[.!?,;—–] )|(?<= - )|(?<=[。！？，]))", _either(phrases.CLAUSE_ENDS)
        frame = rf"(?m){start}{opening}(?:%s){closing}(?= ?(?:{end}))"
    return [(action, re.compile(frame % _either(listed))) for action, listed in _TABLES[kind].items()]


def _either(lines: str) -> str:
    """One pattern for a list of phrases. Only the subject is captured."""
    pattern = "|".join(unaccented(line.strip()) for line in lines.strip().splitlines())
    pattern = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern)
    for name, part in phrases.PARTS.items():
        pattern = pattern.replace(f"<{name}>", part)
    return pattern
