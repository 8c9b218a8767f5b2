"""Whether a note quotes a text, give or take spacing and Markdown, and the words that it quotes."""

import re
from binascii import crc32

from passalong.core.statement import plain_words

GAP = " … "
# How far a quotation is widened, on each side, to reach the edge of its clause.
_REACH = 240
# A note copies a text that holds this share of its runs of words.
_COPIED_SHARE, _RUN = 0.8, 4

_LETTER = re.compile(r"\]\([^()\s]*\)|([^\W_])")  # A link's target is passed over.
_LIST_MARK = re.compile(r"(?m)^[ \t]*(?:[-*+•>]|#{1,6}|\d{1,2}[.)])[ \t]+")
_SENTENCE_END = r"[.!?…]+[\"'”»)*`]*(?=\s|$)|[。！？\n]"
_CLAUSE_END = re.compile(
    rf"(?m)(?!(?<=^\d)\.)(?<!\be\.g)(?<!\bi\.e)(?:{_SENTENCE_END}|[,;:]\**(?=\s)|[，；：、]|\s[-–—]{{1,2}}\s|——)"
)
_PIECES = re.compile(rf"(?:\[?\.\.\.\]?|{_SENTENCE_END})")
_ENDS_SENTENCE = re.compile(rf"(?:{_SENTENCE_END})[\s*_`]*$")
# After one of these a new statement begins even without punctuation.
_JOINS = re.compile(r"(?i)(?:^|\s)(?:and|but|also|btw|so|please|pls|и|но|кстати)\s+[*_`]*$")
_NEGATES = re.compile(r"(?i)\b(?:not?|never|don'?t|avoid|stop|without|if|unless|не|нет|никогда|если)\b|n't|n’t")
# A clause that opens like this limits the one beside it.
_LIMITS_NEXT = re.compile(
    r"(?i)\W*(?:(?:and|but|also|so) )?(?:if|when(?:ever)?|unless|for|in|on|before|after|until|while|only|except|"
    r"если|когда|для|в|на|перед|после|пока)\b|\W*(?:如果|当|在|对于|除非|每次)|.*(?:なら|場合は?|ときは?|時は)、$"
)
_LIMITS_PREVIOUS = re.compile(r"(?i)\W*(?:unless|except|but only|only (?:if|when|for|in)|кроме|если только)\b|\W*除非")
_LEANS_BACK = re.compile(r"(?i)\W*(?:which|because|otherwise|or|потому|иначе|котор\w+)\b|\W*(?:否则|因为)")
_TAKES_BACK = re.compile(
    r"(?i)[\s,(—–-]*(?:(?:oh|lol|ok|hm+),? )?(?:jk|just kidding|nvm(?! (?:use|install|is)\b)|never ?mind(?! the)"
    r"|scratch that|wait,? no|no,? wait|actually,? no(?=\W*$|[,.])|i disagree|but no(?=\W*$|[,.])"
    r"|шучу|(?:хотя|ой|стоп),? нет)\b|[\s，]*(?:开玩笑|不对|等等，?不)"
)
_HOME_LINK = re.compile(
    r"!?\[([^\[\]\n]*)\]\(<?(?:file:|~|/(?:home|Users|root|private|var|tmp|mnt)/|/?[A-Za-z]:[\\/])[^()\n]*\)"
)


def find(note: str, text: str) -> list[tuple[int, int]]:
    """Where a text holds the note: in one stretch, or else in one for each of its sentences. Empty if it does not."""
    # A note that joins the lines of a list may keep their numbers.
    for keeps_numbers in (False, True):
        letters, places = _letters(text, keeps_numbers)
        for pieces in ([note], _PIECES.split(note)):
            wanted = [piece for piece in (_letters(piece, keeps_numbers)[0] for piece in pieces) if piece]
            spans = [span for piece in wanted if (span := _span(piece, letters, places, text))]
            if len(spans) == len(wanted):
                return sorted(spans)
    return []


def widened(text: str, spans: list[tuple[int, int]]) -> str:
    """The stretches as whole clauses, so that each reads on its own and has lost no "never", "if" or "wait no"."""
    merged: list[tuple[int, int]] = []
    for start, end in ((_start(text, start), _end(text, end)) for start, end in spans):
        if merged and not _letters(text[merged[-1][1] : start])[0]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return GAP.join(text[start:end].strip(" \n,;:，；：、-–—") for start, end in merged)


def is_taken_back(text: str, end: int) -> bool:
    """Whether the words after a place withdraw or correct those before it, as "wait no" and "jk" do."""
    return bool(_TAKES_BACK.match(text, end))


def prints(text: str) -> str:
    """A checksum of each clause. They recognise a quotation of whole clauses, and cannot give the words back."""
    clauses = (_letters(clause)[0] for clause in _CLAUSE_END.split(_LIST_MARK.sub("", text)))
    return "".join(f"{crc32(clause.encode()) & 0xFFFFFF:06x} " for clause in clauses if clause)


def is_printed(note: str, printed: str) -> bool:
    """Whether a note is a run of the clauses that have these `prints`."""
    return bool(own := prints(note)) and own in printed


def copies(note: str, text: str) -> bool:
    """Whether nearly all of a note stands in a text."""
    return _is_copied(note, _joined(text))


def without_copies(text: str, source: str) -> str:
    """A text without the lines that copy another."""
    joined = _joined(source)
    return "\n".join(line for line in text.split("\n") if not _is_copied(line, joined))


def tidy(text: str) -> str:
    """A statement without links into someone's folders, bold type, or the mark of the list that it stood in."""
    text = re.sub(r"\*\*(?=\w|`)(?!kwargs)|(?<=[^\s/*(])\*\*(?![/*])", "", _HOME_LINK.sub(r"\1", text)).strip()
    return _LIST_MARK.sub("", text) if "\n" not in text else text


def _joined(text: str) -> str:
    return f" {' '.join(plain_words(text))} "


def _is_copied(text: str, source: str) -> bool:
    words = plain_words(text)
    runs = [" ".join(words[at : at + _RUN]) for at in range(max(len(words) - _RUN + 1, 1))]
    return len(words) > 2 and sum(f" {run} " in source for run in runs) >= _COPIED_SHARE * len(runs)


def _letters(text: str, keeps_numbers: bool = False) -> tuple[str, list[int]]:
    """The letters and digits in lower case, and where each stands."""
    blanked = text if keeps_numbers else _LIST_MARK.sub(lambda mark: " " * len(mark[0]), text)
    found = [(match[1].lower()[0], match.start()) for match in _LETTER.finditer(blanked) if match[1]]
    return "".join(letter for letter, _ in found), [place for _, place in found]


def _span(wanted: str, letters: str, places: list[int], text: str) -> tuple[int, int] | None:
    """The first place that holds these letters as whole words: "pnpm" does not hold "npm"."""
    at = letters.find(wanted)
    while at >= 0:
        start, end = places[at], places[at + len(wanted) - 1] + 1
        if not (_within_word(text, start) or _within_word(text, end)):
            return start, end
        at = letters.find(wanted, at + 1)
    return None


def _within_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and pair.isalnum() and max(pair) < "\u3000"


def _start(text: str, start: int) -> int:
    edges = [
        edge.end() for edge in _CLAUSE_END.finditer(text, max(start - _REACH, 0), start + 1) if edge.end() <= start
    ]
    edges = [0, *edges] if start <= _REACH else edges
    if not edges:
        return start
    own = edges.pop()
    lead_in = text[own:start]
    if (join := _JOINS.search(lead_in)) and not _NEGATES.search(lead_in) and not _LIMITS_NEXT.match(lead_in):
        return own + len(join[0].rstrip("*_`")) + join.start()
    while edges and not _ENDS_SENTENCE.search(before := text[edges[-1] : own]):
        if not (_LIMITS_NEXT.match(before) or _LEANS_BACK.match(text, own) or before.rstrip("* ").endswith(":")):
            break
        own = edges.pop()
    return own


def _end(text: str, end: int) -> int:
    for edge in _CLAUSE_END.finditer(text, end):
        if edge.start() > end + _REACH:
            return end
        if is_taken_back(text, edge.end()):
            return _end_of_correction(text, edge.end())
        if _ENDS_SENTENCE.match(edge[0]) or not _LIMITS_PREVIOUS.match(text, edge.end()):
            return edge.end()
    return len(text) if len(text) <= end + _REACH else end


def _end_of_correction(text: str, start: int) -> int:
    """A correction runs to the end of the next sentence that says more than "wait no"."""
    opening = _TAKES_BACK.match(text, start)
    word = _LETTER.search(text, opening.end() if opening else start)
    edge = word and _PIECES.search(text, word.start())
    return min(edge.end() if edge else len(text), start + _REACH)
