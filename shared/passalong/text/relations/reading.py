"""Read a statement as the things that it names, each wanted, rejected or only part of the setting."""

import re
import unicodedata
from functools import cache, lru_cache

from passalong.core.words import stem
from passalong.text.relations import vocabulary

WANTED, SETTING, REJECTED = 1, 0, -1
SCOPES = frozenset(("IN", "FOR", "TO", "FROM", "WHEN"))
VERBS = frozenset(("USE", "ADD", "WRITE", "STORE", "RUN"))
_PREDICATES = VERBS | {"IS", "MAY", "NOT", "SWITCHING", "REPLACED", "REPLACES"}
_TOKEN = r"(?:(?<![\w.])(?:--?|[.~]{0,2}/|[.$@#*]))?\w+(?:(?:[-./\\:@]|://)\w+)*[+#]*|--|[^\w\s`\"'*«»“”]"
_CODE_WORD = r"`([a-z]{1,12})`"
_QUANTITY = r"(\d+(?:\.\d+)?)(ms|s|sec|m|h|[kmgt]b|k|px|am|pm)"
_LONGEST_PHRASE = 6
_LONGEST_ENDING = 4
_LONGEST_WORD = 40
_RUSSIAN_TO = ("на", "в", "before")
_POLITE = ("can you", "could you", "would you", "how many times", "сколько раз")


class Word:
    """One thing named. `lead` is the role of the phrase before its `run` of neighbouring words.

    It is a `subject` if it stands before the verb, and a `contrast` if rejected only in favour of another.
    The words of one clause have the same `clause` number.
    """

    def __init__(self, term: str, lead: str, run: int, sign: int, *, contrast: bool) -> None:
        self.term, self.lead, self.run, self.sign, self.contrast = term, lead, run, sign, contrast
        self.subject = self.is_name = self.is_latin = False
        self.clause = 0

    def is_in(self, phrases: str) -> bool:
        """Whether the word is in a list from `vocabulary`."""
        return self.term in terms(phrases)

    def is_number(self) -> bool:
        """Whether the word is an amount, a version or a numbered name."""
        return self.term.lstrip("-v#$")[:1].isdigit()


class Statement:
    """The `words` of a text, the terms of its `reasons` and `hedges`, and the `roles` of all its other phrases."""

    def __init__(self, text: str) -> None:
        self.words: list[Word] = []
        self.reasons: set[str] = set()
        self.hedges: set[str] = set()
        self.roles: set[str] = set()
        self.asks = text.rstrip().endswith(("?", "？", "吗")) and not any(map(text.lower().__contains__, _POLITE))
        self._run = 0
        self._negated: list[list[Word]] = []
        clause: list[tuple[str, str]] = []
        explains = False
        for role, term in (*_phrases(_tokens(text)), ("STOP", "")):
            if role == "DASH":
                verbless = any(r == "WORD" for r, _ in clause) and _PREDICATES.isdisjoint(r for r, _ in clause)
                role = "IS" if verbless else "BREAK"
            if role == "HEDGE":
                self.hedges.update([] if explains else [term])
            elif role in ("BREAK", "STOP", "BECAUSE"):
                self._add_clause(clause)
                clause = []
                explains = bool(self.words) and (role == "BECAUSE" or (explains and role == "BREAK"))
            elif not explains:
                clause.append((role, term))
            elif role == "WORD":
                self.reasons.add(term)
        self._settle_repeated_words()
        names = {_term(token.lower()) for token in re.findall(_TOKEN, text)[1:] if not token.islower() or "`" in text}
        latin = {term for _, term in _phrases([token for token in _tokens(text) if token.isascii()])}
        for word in self.words:
            word.is_latin = word.term in latin
            word.is_name = word.term in names or not word.term.isalpha()

    def _add_clause(self, clause: list[tuple[str, str]]) -> None:
        clause = _in_context(clause)
        said = [term for role, term in clause if role == "WORD"]
        if terms(vocabulary.INSISTING).issuperset(said) and not any(r in ("NOT", "INSTEAD") for r, _ in clause):
            self.roles.update(role for role, _ in clause if role in ("CHANGE", "NOW", "ALSO", "MAY"))
            return
        roles = [role for role, _ in clause]
        self.roles.update(roles)
        words: list[Word] = []
        lead, sign, contrast, negated_at = "", WANTED, False, -1
        if self._goes_on_with_a_list(clause):
            sign, negated_at = REJECTED, 0
        self._run += 1
        for role, term in clause:
            if role == "WORD":
                if term in terms(vocabulary.CONDITIONS):
                    lead = "WHEN"
                    self._run += 1
                aside = sign == REJECTED and lead in SCOPES and (not contrast or _rejects(words, before=self._run))
                words.append(Word(term, lead, self._run, SETTING if aside else sign, contrast=contrast and not aside))
                continue
            if role in ("CHANGE", "NOW", "ALSO", "ASSIGN"):
                continue
            self._run += 1
            if role in _PREDICATES and not lead:
                for word in words:
                    word.subject = word.sign == WANTED
            if role in ("REPLACED", "REPLACES"):
                for word in words:
                    word.subject = False
                    if role == "REPLACED" and word.lead not in SCOPES:
                        word.sign, word.contrast = REJECTED, True
            if role == "NOT":
                sign, contrast, negated_at, lead = REJECTED, False, len(words), "NOT"
            elif role in ("INSTEAD", "REPLACES"):
                sign, contrast, lead = REJECTED, True, "USE"
            elif role in ("USE", "REPLACED", "CHOSEN") and _rejects(words):
                sign, contrast, lead = WANTED, False, "USE"
            elif role != "AND" or lead in SCOPES:
                lead = {"CHOSEN": "USE", "AND": ""}.get(role, role)
        if negated_at >= 0:
            _negate(words, negated_at)
            self._negated.append(words)
        for word in words:
            word.clause = len(self.words)
        self.words += words

    def _goes_on_with_a_list(self, clause: list[tuple[str, str]]) -> bool:
        """Whether this is the "yarn or bun" of "Don't use npm, yarn or bun"."""
        if not (self._negated and self._negated[-1][-1:] == self.words[-1:] and "USE" in self.roles):
            return False
        only_words = all(role in ("WORD", "AND") for role, _ in clause)
        return only_words and (len(clause) == 1 or ("WORD", "or") in clause or ("AND", "") in clause)

    def _settle_repeated_words(self) -> None:
        """In "don't push to main, push to dev" it is main that is rejected, and not pushing."""
        wanted = {word.term for word in self.words if word.sign == WANTED}
        for clause in self._negated:
            if all(word.term in wanted for word in clause if word.sign == REJECTED):
                for word in clause:
                    word.sign = REJECTED
        self.words = [word for word in self.words if word.sign == WANTED or word.term not in wanted]


@lru_cache(maxsize=64)
def read(text: str) -> Statement:
    """A text as a statement. A new memory meets a dozen neighbours, and is read once."""
    return Statement(text)


@cache
def terms(phrases: str) -> frozenset[str]:
    """The terms that a list from `vocabulary` stands for."""
    return frozenset(
        _lexicon().get(phrase.replace("_", ""), ("", ""))[1] or _term(phrase) for phrase in phrases.split()
    )


def _rejects(words: list[Word], before: int = -1) -> bool:
    return any(word.sign == REJECTED and word.run != before for word in words)


def _negate(words: list[Word], start: int) -> None:
    """Finish a negated clause. "Mocks are banned" rejects what came before, and "never on Fridays" the setting."""
    earlier = [word for word in words[:start] if word.sign == WANTED]
    for word in earlier:
        word.sign = SETTING
    if not _rejects(words[start:]):
        for word in [word for word in earlier if word.lead not in SCOPES] or words[start:] or earlier[-1:]:
            word.sign, word.subject = REJECTED, False


def _in_context(clause: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A clause with the phrases that have two meanings settled by their neighbours."""
    clause = _with_a_switch(clause)
    copula = max((place for place, (role, _) in enumerate(clause[:-1]) if role == "IS"), default=-1)
    settled: list[tuple[str, str]] = []
    seen: set[str] = set()
    rejecting = False
    for place, (role, term) in enumerate(clause):
        if role == "QUIT" and seen.isdisjoint(("NOT", "WORD", "IS")):
            settled.append(("CHANGE", ""))
            role = "NOT"
        elif role == "WORD" and term in ("over", "betterthan") and "USE" in seen:
            role = "INSTEAD"
        elif role in ("QUIT", "SWITCH", "REPLACE") or (role == "NOT" and rejecting):
            role = "WORD"  # "Never change the schema", "never deploy without tests".
        elif role in VERBS - {"USE"} and place < copula and "NOT" not in seen:
            role = "WORD"  # "The write timeout is 5."
        rejecting |= "NOT" in seen and role == "WORD"
        seen.add(role)
        if role != "OBJECT":
            settled.append((role, term if role == "WORD" else ""))
    return settled


def _with_a_switch(clause: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Mark the two ends of "switch from X to Y" and "replace X with Y"."""
    roles = [role for role, _ in clause]
    verb = next((place for place, role in enumerate(roles) if role in ("SWITCH", "REPLACE")), len(clause))
    # Russian says "to" with на and в, and with до before a number.
    targets = (
        p for p, (role, term) in enumerate(clause) if p > verb and (role in ("TO", "WITH") or term in _RUSSIAN_TO)
    )
    target = next(targets, -1)
    if (
        target < 0
        or "NOT" in roles[:verb]
        or (clause[target][1] == "before" and not any(t[:1].isdigit() for _, t in clause[target:]))
    ):
        return clause
    marked = [("INSTEAD", "") if role in ("FROM", "OBJECT") else (role, term) for role, term in clause[:target]]
    marked[verb] = ("INSTEAD" if roles[verb] == "REPLACE" else "SWITCHING", "")
    return [("CHANGE", ""), *marked, ("CHOSEN", ""), *clause[target + 1 :]]


def _tokens(text: str) -> list[str]:
    # Code is never filler: `any` and `this` name things.
    text = re.sub(
        _CODE_WORD, lambda code: code[1] if _lexicon().get(code[1], ("WORD",))[0] == "WORD" else f"${code[1]}", text
    )
    text = text.replace("'", "").replace("’", "").replace("\n", " ; ")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("ё", "е").replace("、", " & ")
        text = "".join(f" {letter} " if letter >= "\u3400" else letter for letter in text)
    tokens: list[str] = []
    for token in re.findall(_TOKEN, text):
        inside = tokens[-1].isalpha() if tokens else token == "A" and not text.isascii()
        if token in ("A", "US", "IT", "В", "А") and inside and not text.isupper():
            tokens.append(token)  # "Plan A" and "the US region" hold no filler.
        elif token[0].isdigit() and (quantity := re.fullmatch(_QUANTITY, token.lower())):
            tokens += quantity.groups()
        else:
            tokens.append(token.lower())
    return tokens


def _phrases(tokens: list[str]) -> list[tuple[str, str]]:
    """(role, term) for the longest phrase at each place, without the filler."""
    lexicon = _lexicon()
    found = []
    start = 0
    while start < len(tokens):
        token = tokens[start]
        phrase, entry, end = "", None, start + 1
        for after, following in enumerate(tokens[start : start + _LONGEST_PHRASE], start + 1):
            phrase += following
            if phrase in lexicon:
                entry, end = lexicon[phrase], after
        if not entry and not token.isascii():
            stems = (f"{token[: len(token) - cut]}*" for cut in range(_LONGEST_ENDING + 1))
            entry = next(filter(None, map(lexicon.get, stems)), None)
        roles, term = entry or ("WORD", "")
        if token == "am" and start and tokens[start - 1][0].isdigit():
            roles = "WORD"
        elif token in ("stop", "stopped", "quit") and not "".join(tokens[end : end + 1]).endswith(("ing", "with")):
            roles = "WORD"  # "Stop the worker", unlike "stop using it".
        found += [(role, term or _term("".join(tokens[start:end]))) for role in roles.split() if role != "FILLER"]
        start = end
    return found


def _term(word: str) -> str:
    return stem(word) if word.isalpha() and len(word) < _LONGEST_WORD else word


@cache
def _lexicon() -> dict[str, tuple[str, str]]:
    lexicon: dict[str, tuple[str, str]] = {}
    for roles, phrases in vocabulary.ROLES.items():
        lexicon.update(dict.fromkeys(phrases.replace("_", "").split(), (roles, "")))
    for line in vocabulary.SYNONYMS.replace("_", "").split("\n"):
        lexicon.update(dict.fromkeys(line.split(), ("WORD", line.partition(" ")[0])))
    return lexicon
