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
from passalong.text.memory_requests.phrases import FORGET, LIST, RESTORE

__all__ = ["FORGET", "LIST", "RESTORE", "MemoryRequest", "heard", "without_request"]

_LONGEST_REACTION = 60
_SENTENCE_END = re.compile(r"[.!?] |[\n。！？]")
_GAP = r"[\s,，、:;—–-]"


@dataclass(frozen=True)
class MemoryRequest:
    """What is asked, and where in the prompt.

    `subject` is a topic, an id or a place in a list. Without one, the memory of the last notice is meant.
    A `reaction`, such as "that's wrong", names no memory, and counts only right after a notice.
    A `tentative` request holds only for now, or under a condition.
    """

    action: str
    subject: str
    start: int
    end: int
    reaction: bool = False
    tentative: bool = False


def heard(typed: str) -> MemoryRequest | None:
    """The first such request in what a person typed."""
    typed = within_limit(typed)
    lowered = _plain(typed)
    may_request = any(cue in lowered for cue in phrases.CUES)
    may_react = len(typed) <= _LONGEST_REACTION and any(cue in lowered for cue in phrases.REACTION_CUES)
    if not (may_request or may_react):
        return None
    spoken = _plain(unquoted(own_words(typed)))
    for action, pattern in _patterns(reactions=False) if may_request else ():
        for found in pattern.finditer(spoken):
            if not spoken[: found.start()].rstrip().endswith((":", "：")):  # A colon introduces someone else's words.
                before, rest = (
                    _SENTENCE_END.split(spoken[: found.start()]),
                    _SENTENCE_END.split(spoken[found.start() :]),
                )
                hedged = re.search(phrases.TENTATIVE, before[-1] + rest[0])
                return MemoryRequest(action, _subject(typed, found), *found.span(), tentative=bool(hedged))
    for action, pattern in _patterns(reactions=True) if may_react else ():
        if whole := pattern.fullmatch(spoken.strip()):
            return MemoryRequest(action, _subject(typed.strip(), whole), 0, len(typed), reaction=True)
    return None


def without_request(typed: str) -> str:
    """A prompt without its request, whose words are neither a privacy command nor a rule."""
    request = heard(typed)
    if request is None or request.reaction:
        return typed
    typed = within_limit(typed)
    return f"{typed[: request.start]} {typed[request.end :].lstrip(' ,;.!?，。')}".strip()


def place_in_list(subject: str) -> slice | None:
    """The entries of a list that "2", "the second one" or "all of them" picks."""
    words = set(subject.lower().split()) - {"the", "one", "of", "them", "number"}
    if words in ({"all"}, {"both"}):
        return slice(None)
    places = (n for n, ordinal in enumerate(phrases.ORDINALS) if words in ({ordinal}, {str(n + 1)}))
    return next((slice(n, n + 1) for n in places), None)


def _plain(text: str) -> str:
    """Lower case without accents, at the same length."""
    return unaccented(text.replace("İ", "i").lower()).replace("’", "'").replace("ё", "е")


def _subject(typed: str, found: re.Match[str]) -> str:
    return typed[slice(*found.span(found.lastindex))].strip(" \"'`“”«»") if found.lastindex else ""


@cache
def _patterns(reactions: bool) -> list[tuple[str, re.Pattern[str]]]:
    opening = rf"(?:(?:{_either(phrases.OPENERS)}){_GAP}{{0,4}}){{0,5}}"
    closing = rf"(?:{_GAP}{{0,4}}(?:{_either(phrases.CLOSERS)})){{0,3}}"
    if reactions:
        frame, table = rf"{opening}(?:%s){closing}[\s.!。！]*", phrases.REACTIONS
    else:
        start, end = r"(?:^ {0,3}|(?<=[.!?,;—–] )|(?<= - )|(?<=[。！？，]))", _either(phrases.CLAUSE_ENDS)
        frame, table = rf"(?m){start}{opening}(?:%s){closing}(?= ?(?:{end}))", phrases.REQUESTS
    return [(action, re.compile(frame % _either(listed))) for action, listed in table.items()]


def _either(lines: str) -> str:
    """One pattern for a list of phrases. Only the subject is captured."""
    pattern = "|".join(unaccented(line.strip()) for line in lines.strip().splitlines())
    pattern = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern)
    for name, part in phrases.PARTS.items():
        pattern = pattern.replace(f"<{name}>", part)
    return pattern
