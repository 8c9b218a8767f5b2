"""Reads passwords, PINs and keys out of the sentences of any language that `languages` describes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from passalong.text.secrets.rule import Rule, Span, quoted_at, value_at
from passalong.text.secrets.values import is_key, is_numbered_word, is_password, is_pin, stands_out
from passalong.text.secrets.words import is_identifier, is_plain_password, is_quoted_secret

# Judges the value at a place in a text. The flag says that a verb or a colon announces it.
Reader = Callable[[str, int, bool], list[Span]]

_LETTER = "a-zß-ÿ"
_OWNERS = "root|admin|wi-?fi|ssh|api"
_REST_OF_SENTENCE = re.compile(r"(?:[^\n.!?;。！？]|[.!?](?=\w)){0,70}+.?")
_SPACE = re.compile(r"[ \xa0\u202f\u3000、]{0,3}+")
_AFTER_LABEL = r"[:：=＝](?:\*\*(?= ))?\n{0,2}"
_IN_CODE = re.compile(r"[!-~][:=][!-~]")
_CLAUSE_END = (
    r"(?m)[ \t]*(?:$|[.,;!)](?!\w)|[(。、！（]|です|だよ|"
    r"に(?:変|し|設定)|으?로 ?(?:변경|바|설정)|입니다|이에요|예요|이야)"
)
_COUNTED = r"(?i) ?(?:[文桁回秒件年자번초개년]|ビット|바이트|bits?\b|bytes?\b|[cz]\w+(?:res?|hen)\b|it[eé]ra)"


@dataclass(frozen=True)
class Language:
    """How one language tells a secret. Each list is lower-case and split by "|".

    In `catches`, ⟦brackets⟧ mark exactly what is replaced; `spares` are near misses.
    """

    name: str
    passwords: str
    pins: str
    keys: str  # Also the words that can mean a password or something else.
    verbs: str  # What announces a value, as "is" does, with the spaces that it needs.
    links: str  # What may lead to a value, as "to" does.
    named_after: str  # What stands between a value and its name, as in "use X as the password".
    topics: str  # After the name, these start talk of a feature: "password reset", "primary key".
    owners: str = ""  # What opens the words between a name and its verb, as in "the password for staging is".
    ordinary: str = ""  # Words that are said about a password. "-ado" stands for an ending and "ge-" for a start.
    compounds: bool = False  # Whether a name may be the end of a longer word.
    catches: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()

    @cached_property
    def _reading(self) -> _Reading:
        return _Reading(self)

    def rule(self, borrowed: bool) -> Rule:
        """The rule for the language's own names of secrets, or for the English ones in its sentences."""
        names = ("password", "pin", "token|api key|secret") if borrowed else (self.passwords, self.pins, self.keys)
        groups = "|".join(f"({'|'.join(sorted(kind.split('|'), key=len, reverse=True))})" for kind in names)
        start = "" if self.compounds and not borrowed else f"(?<![{_LETTER}_./$-])"
        words = "|".join(names)
        return Rule(
            f"{self.name} sentence{' with an English name' if borrowed else ''}",
            words,
            rf"(?i){start}(?:{groups})(?![{_LETTER}\d_/(ァ-ー-])",
            lambda name: self._reading.find(name),
            catches=tuple(text for text in self.catches if any(word in text.lower() for word in words.split("|"))),
            spares=self.spares,
            also=self.verbs if borrowed else "",
        )


class _Reading:
    def __init__(self, language: Language) -> None:
        self._language = language
        # A word leaves the space after it for the next one.
        self._lead = re.compile(rf"(?i)({language.verbs}|{_AFTER_LABEL})|{language.links}|，".replace(" |", "(?= )|"))
        owner = rf"(?: (?:{language.owners or _OWNERS}|{_OWNERS})(?:\b|(?<=['’]))[^\s,]*+(?: [^\s,]++){{0,4}})?"
        self._whose = re.compile(rf"(?i){owner}[\s,*\"'`]*")
        self._topic = re.compile(rf"(?i) ?(?:{language.topics})")
        self._before = re.compile(rf"""(?i)(?<![!-~])["'`]?([!-~]{{5,200}}?)["'`」]? ?(?:{language.named_after}) ?$""")

    def find(self, name: re.Match[str]) -> list[Span]:
        text = name.string
        if self._topic.match(text, name.end()):
            return []
        read: Reader = (self._password, _pin, _key)[(name.lastindex or 1) - 1]
        for place, announced in self._places(name):
            start = _end(_SPACE, text, place)
            if found := read(text, start, announced):
                return [_without_padding(text, *span) for span in found]
        before = self._before.search(text, max(name.start() - 100, 0), name.start())
        return [before.span(1)] if before and name.lastindex == 1 and is_unmistakable(before[1]) else []

    def _places(self, name: re.Match[str]) -> Iterator[tuple[int, bool]]:
        """Where in the rest of the sentence a value could start, and whether it is announced there."""
        text = name.string
        end = _end(_REST_OF_SENTENCE, text, name.end())
        # The next name reads on from there, so no word is judged twice.
        next_name = name.re.search(text, name.end(), end)
        for lead in self._lead.finditer(text, name.end(), next_name.start() if next_name else end):
            between = text[name.end() : lead.start()]
            if lead[0] in (":", "=") and between and _IN_CODE.match(text, lead.start() - 1):
                continue
            yield lead.end(), bool(lead[1] and self._whose.fullmatch(between))
        yield name.end(), False

    def _password(self, text: str, start: int, announced: bool) -> list[Span]:
        if not announced:
            return value_at(text, start, is_unmistakable) or _ending_clause(text, _number(text, start, 6))
        if quoted_at(text, start):
            return value_at(text, start, lambda value: self._is_quoted_password(value.strip(), text[start] == "`"))
        word = value_at(text, start, lambda value: value.isalpha() and self._is_plain_password(value))
        alone = _ending_clause(text, word)
        return value_at(text, start, lambda v: is_password(v) and _is_no_markup(v)) or _number(text, start, 4) or alone

    def _is_quoted_password(self, value: str, is_code: bool) -> bool:
        if is_code:
            return stands_out(value) or self._is_plain_password(value)
        is_message = any(map(self._is_ordinary, value.lower().split())) or max(value, default="") > "\u052f"
        return stands_out(value) or (is_quoted_secret(value) and not is_message and not is_identifier(value))

    def _is_plain_password(self, value: str) -> bool:
        return len(value) > 5 and is_plain_password(value) and not self._is_ordinary(value.lower())

    def _is_ordinary(self, word: str) -> bool:
        return any(
            word == known
            or (known.startswith("-") and word.endswith(known[1:]))
            or (known.endswith("-") and word.startswith(known[:-1]))
            for known in f"{self._language.ordinary}|{self._language.passwords}".split("|")
        )


def _pin(text: str, start: int, announced: bool) -> list[Span]:
    found = _number(text, start, 4)
    return found if announced else _ending_clause(text, found)


def _ending_clause(text: str, spans: list[Span]) -> list[Span]:
    return [span for span in spans if re.compile(_CLAUSE_END).match(text, span[1])]


def _key(text: str, start: int, announced: bool) -> list[Span]:
    def accept(value: str) -> bool:
        generated = len(value) >= 16 and is_key(value) and (announced or stands_out(value))
        return ":" not in value and (generated or (is_unmistakable(value) and not is_identifier(value)))

    return value_at(text, start, accept)


def _number(text: str, start: int, digits: int) -> list[Span]:
    found = value_at(text, start, lambda value: is_pin(value) and len(value) >= digits and value.count("-") != 2)
    return [span for span in found if not re.compile(_COUNTED).match(text, span[1])]


def is_unmistakable(value: str) -> bool:
    """Whether this looks like a password, and unlike a product's version or a path."""
    return stands_out(value) and not is_numbered_word(value) and "/" not in value


def _is_no_markup(value: str) -> bool:
    return "*" not in value or stands_out(value)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _without_padding(text: str, start: int, end: int) -> Span:
    """French sets spaces inside its quotation marks."""
    value = text[start:end]
    return end - len(value.lstrip()), start + len(value.rstrip())
