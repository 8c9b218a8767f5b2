"""Turn a sentence into clauses, and a clause into the concepts that rules speak of.

A lexicon maps each concept to its phrases, and the longest phrase wins. `stem*` takes up to three more letters.
A word that no lexicon lists is OTHER, and BREAK, IF and LATER begin a new clause. FILLER and VAGUE are dropped,
but a clause with VAGUE in it is open to another reading ("don't remember that at all") and is never certain.
A topic, such as WEB, says what the talk is about. It is noted beside the concepts, and no rule needs to allow it.
"""

import re
from dataclasses import dataclass
from functools import cache

from passalong.text.privacy import chinese, english, russian

_TOKEN = re.compile(r"\w+(?:[-./]\w+)*|--|[-,;:?()\[\]=—–]")
_FIRST_HAN = "\u2e80"
_LONGEST_PHRASE = 7
_TOPICS = frozenset(("WEB", "TRACKER", "BULK", "OUTPUT", "DOWN", "UNSURE"))
_PLAIN_SPELLINGS = (
    *((apostrophe, "") for apostrophe in "'’‘ʼ´`"),
    (", что", " что"),  # Russian puts a comma where the clause goes on.
    (", о ч", " о ч"),
    *zip("ё，、；：？（）", "е,,;:?()", strict=True),
)


@dataclass(frozen=True)
class Clause:
    """The concepts of one clause. It `asks` if a question mark ends it, and `introduces` if a colon does.

    `seams` are the places where another request may begin with no mark before it.
    """

    concepts: tuple[str, ...]
    asks: bool = False
    introduces: bool = False
    vague: bool = False
    seams: tuple[int, ...] = ()
    topics: frozenset[str] = frozenset()


class Reader:
    """Reads the sentences of one prompt, with the lexicons of the scripts that it uses."""

    def __init__(self, prompt: str) -> None:
        letters = "" if prompt.isascii() else set(prompt)
        cyrillic = any("А" <= letter <= "я" for letter in letters)
        han = any(letter >= _FIRST_HAN and letter.isalpha() for letter in letters)
        self._phrases, self._request_openers = _lexicon(cyrillic, han)
        self._often_mistyped = english.OFTEN_MISTYPED + (russian.OFTEN_MISTYPED if cyrillic else ())
        self._variants: dict[str, str] = {}
        self._read: dict[str, list[Clause]] = {}

    def read(self, sentence: str) -> list[Clause]:
        """The clauses of one sentence."""
        if sentence not in self._read:
            self._read[sentence] = self._clauses([*_tokens(sentence), ";"])
        return self._read[sentence]

    def _clauses(self, tokens: list[str]) -> list[Clause]:
        clauses = []
        concepts: list[str] = []
        seams: list[int] = []
        topics: frozenset[str] = frozenset()
        vague = False
        position = 0
        while position < len(tokens):
            token = tokens[position]
            meaning, position = self._meaning(tokens, position)
            if meaning in ("BREAK", "IF", "LATER", "QUESTION"):
                if concepts:
                    asks, introduces = meaning == "QUESTION", token in ":="
                    clauses.append(Clause(tuple(concepts), asks, introduces, vague, tuple(seams), topics))
                concepts, seams, vague, topics = [], [], False, frozenset()
            elif token in self._request_openers:
                seams.append(len(concepts))
            if meaning == "OTHER":
                concepts.append(meaning)
            elif meaning not in ("BREAK", "FILLER", "QUESTION"):
                concepts += [concept for concept in meaning.split() if concept != "VAGUE" and concept not in _TOPICS]
                topics |= _TOPICS.intersection(meaning.split())
                vague |= "VAGUE" in meaning
        return clauses

    def _meaning(self, tokens: list[str], start: int) -> tuple[str, int]:
        """The concepts of the longest phrase at `start`, and where the next phrase begins."""
        word = tokens[start]
        if not word[0].isalnum() and word[0] != "_":
            return "QUESTION" if word == "?" else "BREAK", start + 1
        phrase, meaning, end = "", "", start + 1
        for after, token in enumerate(tokens[start : start + _LONGEST_PHRASE], start + 1):
            phrase += token
            if phrase in self._phrases:
                meaning, end = self._phrases[phrase], after
        if not meaning:
            meaning = self._variants.get(word) or self._variants.setdefault(word, self._variant(word))
        return meaning, end

    def _variant(self, word: str) -> str:
        """The concepts of a word that no phrase begins with: it may be inflected or mistyped, or a name from code."""
        if len(word) < 3:
            return "OTHER"
        if "_" in word.strip("_") or "/" in word:
            return "CODE"
        for stem in (word, word[:-1], word[:-2], word[:-3]):
            if meaning := self._phrases.get(stem + "*"):
                return meaning
        for known in self._often_mistyped:
            if known[0] == word[0] and _is_typo(word, known):
                return self._meaning([known], 0)[0]
        return "OTHER"


@cache
def _lexicon(cyrillic: bool, han: bool) -> tuple[dict[str, str], frozenset[str]]:
    """Each phrase's concepts, and the words that open a request, in English and the languages of these scripts."""
    phrases: dict[str, str] = {}
    languages = [english, *[russian] * cyrillic, *[chinese] * han]
    for language in languages:
        for concept, listed in language.LEXICON.items():
            phrases.update(dict.fromkeys("".join(listed.split()).split(","), concept))
    return phrases, frozenset(word for language in languages for word in language.REQUEST_OPENERS.split())


def _tokens(sentence: str) -> list[str]:
    sentence = sentence.lower()
    for spelling, plain in _PLAIN_SPELLINGS:
        sentence = sentence.replace(spelling, plain)
    sentence = sentence.replace("in-memory", "ram")
    words = _TOKEN.findall(sentence)
    if "-" in sentence:
        words = [word.replace("-", "") or word for word in words]
    if sentence.isascii():
        return words
    return "".join(f" {letter} " if letter >= _FIRST_HAN else letter for letter in " ".join(words)).split()


def _is_typo(word: str, known: str) -> bool:
    """Whether one letter is missing, added, changed or swapped with the next."""
    if abs(len(word) - len(known)) > 1:
        return False
    same = next((place for place, (a, b) in enumerate(zip(word, known, strict=False)) if a != b), len(word))
    ours, theirs = word[same:], known[same:]
    swapped = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    return swapped or ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]
