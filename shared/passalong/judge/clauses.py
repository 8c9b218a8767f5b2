"""Splits text into clauses, the smallest pieces that the judge keeps or leaves."""

from __future__ import annotations

import re
from dataclasses import dataclass

CLAUSE_LIMIT = 300

_HAN = r"[\u4e00-\u9fff]"
_MARKER = re.compile(r"[ \t]*(?:[-*•+>]|#{1,6}|\d{1,2}[.)])[ \t]+|[ \t]*\d{1,2}[、）]")
_BOUNDARY = re.compile(
    r"(?P<block>```(?s:.*?)```)"
    r"|(?P<inside>`[^`\n]{1,300}`|\([^()\n]{1,80}\)|\b(?:e\.g|i\.e|vs|т\. ?[екдп]|напр)\.)"
    rf"|(?P<marker>(?m:^)(?:{_MARKER.pattern}|[ \t*]*[A-DА-Г][.)]))"
    r"|(?P<sentence>\n|(?<![.!?…])[.!?…]++[\"'”»)*]*+(?=\s)|[。！？]++[”」）]?)"
    rf"|(?P<clause>[,;:]\**(?=\s)|[，；：]|(?<=\s)[-–—]{{1,2}}(?=\s)|——|(?<={_HAN}) (?={_HAN})|,(?={_HAN}))"
)


@dataclass(frozen=True)
class Clause:
    """`text[start:end]` of a longer text, with the sentence around it. `item` marks a list item's start."""

    start: int
    end: int
    text: str
    sentence: str
    sentence_start: int
    item: bool


def split(text: str) -> list[Clause]:
    """The clauses of a text, in order. A code block is one clause."""
    clauses: list[Clause] = []
    pending: list[tuple[int, int]] = []
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        if boundary.lastgroup == "block":
            pending += [*_pieces(text, start, boundary.start()), boundary.span()]
        elif boundary.lastgroup in ("sentence", "clause"):
            pending += _pieces(text, start, boundary.end())
        else:
            continue
        start = boundary.end()
        if boundary.lastgroup != "clause":
            clauses += _sentence(text, pending)
            pending = []
    return clauses + _sentence(text, pending + _pieces(text, start, len(text)))


def _pieces(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The stretch without its margins; several pieces if it runs on, none if it holds no word."""
    pieces = []
    while start < end:
        stop = end
        if end - start > CLAUSE_LIMIT:
            stop = text.rfind(" ", start + CLAUSE_LIMIT // 2, start + CLAUSE_LIMIT) + 1 or start + CLAUSE_LIMIT
        piece = text[start:stop]
        if re.search(r"\w", piece):
            pieces.append((stop - len(piece.lstrip()), start + len(piece.rstrip())))
        start = stop
    return pieces


def _sentence(text: str, pieces: list[tuple[int, int]]) -> list[Clause]:
    clauses = []
    for start, end in pieces:
        marker = _MARKER.match(text, start, end) if start == pieces[0][0] else None
        begin = marker.end() if marker else start
        sentence = text[max(pieces[0][0], start - CLAUSE_LIMIT) : min(pieces[-1][1], end + CLAUSE_LIMIT)]
        clauses.append(Clause(begin, end, text[begin:end], sentence, pieces[0][0], bool(marker)))
    return clauses
