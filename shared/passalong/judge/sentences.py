"""Splits a prompt into the sentences that the user wrote, leaving out pastes, plans and templates."""

from __future__ import annotations

import re
from dataclasses import dataclass

from passalong.text.machine_text import own_words, unquoted

# People put their own words before or after what they paste, so a huge prompt is read at both ends.
EDGE = 2_000

_HEADING = re.compile(r"(?m)^#{1,4} \S")
# Where a slash command's template holds what the user typed after the command.
_SLOT = re.compile(r"(?ims)^#+ (?:user input|arguments|input)\s*```\w*\n(.*?)^```|^arguments: (.*)")
_INSERTED_OPENING = re.compile(r"(?i)(?:please )?(?:implement|execute) (?:the following|this|the) plan\b|you are an? ")
_LIST_MARKER = re.compile(r"\s*(?:(?:[-*•+]|\d{1,2}[.):])\s+|\d{1,2}[、）])?")
_END = re.compile(
    r"(?P<inside>`[^`\n]{1,300}`|\([^()\n]{1,80}\)|\b(?:e\.g|i\.e|vs|т\. ?[екдп]|напр)\.|(?m:^) *\d{1,2}\.)"
    r"|\n|(?<![.!?…])[.!?…]++[\"'”»)*]*+(?=\s)|[。！？]++[”」）]?|\Z"
)


@dataclass(frozen=True)
class Sentence:
    """A sentence and its place in the text. `bare` is the same in lower case, with quotations and code masked."""

    start: int
    end: int
    text: str
    bare: str
    listed: bool

    def part(self, start: int, end: int) -> Sentence:
        """The stretch between two places in this sentence."""
        return Sentence(self.start + start, self.start + end, self.text[start:end], self.bare[start:end], self.listed)


def prose(prompt: str) -> str:
    """The part of a prompt that reads as typed by hand. A document with headings is a plan, a template or a paste."""
    if len(prompt) > 2 * EDGE:
        prompt = prompt[:EDGE].rpartition("\n")[0] + "\n\n" + own_words(prompt)[-EDGE:].partition("\n")[2]
    words = own_words(prompt)
    if heading := _HEADING.search(words):
        slot = _SLOT.search(prompt)
        words = own_words(slot[1] or slot[2] or "") if slot else words[: heading.start()]
    return "" if _INSERTED_OPENING.match(words) else words


def split(text: str) -> list[Sentence]:
    """The sentences of a text in order, without their list markers."""
    # Lowering İ would add a character, and places must stay the same in both texts.
    sentences, start, bare = [], 0, unquoted(text).replace("İ", "i").lower().replace("’", "'")
    for boundary in _END.finditer(text):
        if boundary["inside"]:
            continue
        marker = _LIST_MARKER.match(text, start, boundary.end())
        first = marker.end() if marker else start
        words = text[first : boundary.end()].rstrip()
        if any(map(str.isalpha, words)):
            end = first + len(words)
            sentences.append(Sentence(first, end, words, bare[first:end], bool(text[start:first].strip())))
        start = boundary.end()
    return sentences
