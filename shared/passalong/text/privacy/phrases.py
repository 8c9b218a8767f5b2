"""Hear privacy commands in any language that is a table of phrases: find them, then weigh what surrounds them."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from passalong.core.memory import NO_CAPTURE, NO_RECALL
from passalong.text.languages import unaccented
from passalong.text.languages.language import Language
from passalong.text.machine_text import own_words
from passalong.text.privacy.command import Command
from passalong.text.privacy.layout import COMMENT_MARKS, LIST_MARKS, is_laid_out, spoken_sentences

_EXACT, _CLEAR, _WEAK, _LIFT = "exact", "clear", "weak", "lift"
_LONGEST_COMMAND = 120
_MOST_CLAUSES = 3
_LONGEST_RETRACTION = 25
_CLAUSE_MARKS = r"[,;:()、—–]| -+ "
_NOT_A_LETTER = r"[^\w,;:()、—–-]+|(?<=\w)-(?=\w)"
# Programmers use these English words in every language.
_MENTIONS = "translate, translation, button, label, tooltip, string[s], says, example[s], user[s], ui, i18n, widget"
_WORK = "browser, chrome, firefox, safari, tab, ticket, jira, commit, git, log[s], db, sql, cookie[s], localstorage"
_RAM = "ram, heap, stack, cache, redis, buffer, stream, streaming, gb, mb, gpu, oom, leak, swap, worker, docker"


class _Found(NamedTuple):
    """A command of some `kind` in a sentence, with the sentence's other words `before` and `after` it."""

    kind: str
    flag: str
    before: str
    after: str


class _Sentence(NamedTuple):
    """The commands in a sentence, and the `rest` of its words apart from fillers."""

    found: tuple[_Found, ...]
    rest: str


class _Patterns:
    """A language's table as regular expressions. Commands are matched without spaces, and word lists with them."""

    def __init__(self, language: Language) -> None:
        def words(phrases: str, edge: str = r"\b" if language.spaced else "") -> str:
            return edge + language.pattern(phrases, " ?") + edge

        def with_english(phrases: str, english: str) -> re.Pattern[str]:
            return re.compile(f"{words(phrases)}|(?<![a-z]){words(english, '')}(?![a-z])")

        kinds = {_EXACT: language.exact, _LIFT: language.lifts, _CLEAR: language.clear, _WEAK: language.weak}
        self.commands = [
            (kind, flag, re.compile(language.pattern(phrases, "")))
            for kind in kinds
            for flag, phrases in kinds[kind].items()
        ]
        self.run_ons = [
            (flag, re.compile(rf"\b{language.pattern(phrases.partition(',')[0], ' ?')}$"))
            for flag, phrases in language.exact.items()
            if language.runs_on
        ]
        self.fillers, self.hedges = re.compile(words(language.fillers)), re.compile(words(language.hedges))
        self.off = re.compile(words(language.off))
        self.breaks = re.compile(f"({_CLAUSE_MARKS}|{words(language.breaks)})")
        self.mentions = with_english(language.mentions, _MENTIONS)
        self.work, self.ram = with_english(language.work, _WORK), with_english(language.ram, _RAM)


patterns_of = cache(_Patterns)


def commands(typed: str, language: Language) -> list[Command]:
    """Every command of one language in a prompt, in order."""
    patterns = patterns_of(language)
    own = own_words(typed)
    parts, copied = spoken_sentences(own)
    known = {part: _read(part, patterns) for part in set(parts)}
    read = [known[part] for part in parts]
    bare = own == typed and not any(sentence.rest for sentence in read)
    heard = []
    introduction = ""  # A line such as "Translate these:", for as long as its list goes on.
    after_mention = False
    for index, (part, sentence) in enumerate(zip(parts, read, strict=True)):
        if sentence.found and not patterns.mentions.search(introduction):
            nearby = " ; ".join(other.rest for other in read[max(0, index - 1) : index + 3] if other is not sentence)
            following = " ; ".join(other.rest for other in read[index + 1 : index + 2])
            asks = part.endswith(("?", "？"))
            plain = not (asks or introduction or after_mention or is_laid_out(parts, index))
            plain = plain and not (patterns.mentions.search(nearby) or _takes_back(following, patterns))
            for found in sentence.found:
                if not _is_meant(found, sentence.rest, nearby, patterns, asks=asks):
                    continue
                if found.kind != _LIFT:
                    certain = found.kind == _EXACT and plain and not (copied or sentence.rest)
                    heard.append(Command(found.flag, certain=certain, alone=bare))
                    if found.flag == NO_RECALL and patterns.off.search(unaccented(part.lower())):
                        heard.append(Command(NO_CAPTURE))
                elif plain:
                    heard.append(Command(found.flag, lift=True))
        if part.endswith(":"):
            introduction = sentence.rest
            # Unless a fence or a log shows where the quoted text ends, all the rest may be part of it.
            after_mention |= bool(patterns.mentions.search(introduction)) and any(parts[index + 1 : index + 2])
        elif not part.startswith(LIST_MARKS):
            introduction = ""
    return heard


def _read(sentence: str, patterns: _Patterns) -> _Sentence:
    text = re.sub(_NOT_A_LETTER, " ", unaccented(unicodedata.normalize("NFKC", sentence).lower()))
    # Clauses stand at the even places, and what parts them at the odd ones.
    pieces = patterns.breaks.split(patterns.fillers.sub(" ", text))
    found: list[tuple[str, str, int]] = []
    rest: list[str] = []
    place = 0
    while place < len(pieces):
        clause = " ".join(pieces[place].split())
        if clause and not sentence.startswith(COMMENT_MARKS):
            kind, flag, length = _command_at(pieces, place, patterns)
            if not kind:
                kind, flag, clause = _run_on(clause, patterns)
            if clause and not length:
                rest.append(clause)
            if kind:
                found.append((kind, flag, len(rest)))
            place += max(length - 1, 0)
        place += 2
    firsts = {(kind, flag): at for kind, flag, at in reversed(found)}
    placed = (_Found(*name, " ; ".join(rest[:at]), " ; ".join(rest[at:])) for name, at in reversed(firsts.items()))
    return _Sentence(tuple(placed), " ; ".join(rest))


def _command_at(pieces: list[str], start: int, patterns: _Patterns) -> tuple[str, str, int]:
    """The kind and flag of the command that begins at a clause, and how many pieces it fills.

    It may span clauses: German puts a comma before "dass", and without its accent Portuguese "is" reads as "and".
    """
    for length in range(1, min(2 * _MOST_CLAUSES, len(pieces) - start + 1), 2):
        letters = "".join("".join(pieces[start : start + length]).replace(",", "").replace("、", "").split())
        if len(letters) > _LONGEST_COMMAND:
            break
        for kind, flag, pattern in patterns.commands:
            if pattern.fullmatch(letters.strip("-")):
                return kind, flag, length
    return "", "", 0


def _run_on(clause: str, patterns: _Patterns) -> tuple[str, str, str]:
    """The kind and flag of a command that no punctuation parts from the words before it, and those words."""
    for flag, pattern in patterns.run_ons:
        if command := pattern.search(clause, max(0, len(clause) - _LONGEST_COMMAND)):
            return _WEAK, flag, clause[: command.start()]
    return "", "", clause


def _is_meant(found: _Found, rest: str, nearby: str, patterns: _Patterns, *, asks: bool) -> bool:
    """Whether a phrase is said to the agent about its memory, given the `rest` of its sentence and those `nearby`."""
    if patterns.mentions.search(found.before):
        return False
    around = f"{rest} ; {nearby}"
    if found.kind == _LIFT:
        doubts = patterns.hedges.search(rest) or patterns.mentions.search(rest) or patterns.ram.search(around)
        return not (found.before or doubts)
    if found.kind == _WEAK:
        shop_talk = patterns.ram.search(around) or patterns.work.search(around) or patterns.mentions.search(rest)
        return not (shop_talk or (asks and not found.after))
    # In several languages the plain word for memory also means RAM.
    return not (found.kind == _EXACT and found.flag == NO_RECALL and patterns.ram.search(rest))


def _takes_back(following: str, patterns: _Patterns) -> bool:
    """Whether the next sentence is as little as "Just kidding" or "Not yet"."""
    return any(len(clause) < _LONGEST_RETRACTION and patterns.hedges.search(clause) for clause in following.split(";"))
