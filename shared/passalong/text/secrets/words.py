"""Tells a password made of plain words from the words that people say about a password."""

import re

from passalong.text.secrets.rule import Span, quoted_at, value_at
from passalong.text.secrets.values import is_dotted, is_literal, is_password, words_of

# Each list is one string with a space around every word: a set would cost more to build than to search.
_GRAMMAR = (
    " a an the this that these those it its is are was were be been not no never always only also still just"
    " in on at of to for from with by via as and or but if when than then so too very my your our their his"
    " her you we they i me us them what whatever where which who how must should can cannot will has have"
    " does do don't doesn't isn't same each every any some all both there here now again under inside per"
    " please enter least most more less about after before without "
)
_ORDINARY = (
    " wrong right correct incorrect invalid valid weak strong long short blank empty fine ok okay good bad"
    " safe unsafe secure insecure private public set unset reset sent kept lost gone known unknown shown"
    " hidden given taken chosen written forgotten stolen broken read new old stale random unique different"
    " identical optional mandatory necessary sensitive present absent default plain plaintext cleartext"
    " simple easy hard complex temporary permanent static dynamic ready done out up down off over above"
    " below elsewhere somewhere next enough important irrelevant useless obsolete legacy today tomorrow"
    " yesterday later soon first last one something anything nothing everything mine yours ours numeric"
    " alphanumeric lowercase uppercase ascii unicode number field input value name user username email"
    " login expire change rotate match work use check verify vault keychain keyring bitwarden lastpass"
    " keepass bcrypt scrypt argon hash env stdin prompt postgres postgresql mysql redis docker github gitlab"
    " ssh sudo vpn wifi jenkins grafana staging production prod dev local manual automatic slow fast flaky"
    " confidential insufficient sufficient current null error failure success inherit auto include omit "
    " secret minimum maximum overkill junk garbage nonsense trivial viewer editor owner sorry "
)
_ORDINARY_ENDINGS = ("ed", "ing", "ly", "able", "ible", "tion", "less", "ive")
_SECRET_NAMES = frozenset(["password", "passwd", "pass", "pwd", "pw", "secret", "token", "key"])
_BOASTS = frozenset(["secret", "super", "top", "very", "strong", "secure"])

_CLAUSE_END = (
    r"(?m)[ \t]*(?:$|[.,;!?)}\"'](?!\w)|[^\w -~]|[(#]|- |(?:and|but|for|on|now|so|if|in|until"
    r"|by default|lol|btw|fyi|iirc|tho|though|too|again|anyway|i think|by the way|unless|because"
    r"|as always|same as|like before"
    r"|на|для|и|если|вроде|кажется|не (?:подход|работа|принима)\w+)\b)"
)
_FENCE = r"```\w{0,12}\n(?=[^\s`]{1,200}+\n```)"
_PHRASE = r"(?m)[A-Za-z]{2,20}(?: [A-Za-z\d]{1,20}){2,11}?(?= *(?:$|[.,;!(]|and |but |for |so ))"


def ends_clause(text: str, position: int) -> bool:
    """Whether nothing more of the clause follows this position."""
    return bool(re.compile(_CLAUSE_END).match(text, position))


def is_ordinary(word: str) -> bool:
    """Whether this is a word that sentences about passwords use."""
    last = word.lower().rstrip("!").rpartition("-")[2]
    if word.count("-") > 1:
        return any(f" {part} " in _GRAMMAR for part in word.split("-"))
    return (
        f" {last} " in _GRAMMAR
        or f" {last} " in _ORDINARY
        or (last.endswith(_ORDINARY_ENDINGS) and not last.endswith("fly"))
    )


def is_identifier(value: str) -> bool:
    """Whether this reads like a name in code: user_input, dbPassword, settings.token."""
    if is_dotted(value):
        return True
    if not value.isidentifier() or any(map(str.isdigit, value)):
        return False
    words = words_of(value)
    return "_" in value or (len(words) > 1 and (value[0].islower() or words[-1] in _SECRET_NAMES))


def is_quoted_secret(value: str) -> bool:
    """Whether a quoted value is a password, rather than a reference or a message about one."""
    words = value.lower().split()
    speaks = len(words) > 1 and any(f" {word} " in _GRAMMAR or word in _SECRET_NAMES for word in words)
    if speaks and not (len(words) == 2 and any(map(is_password, words))):
        return False
    return is_literal(value) and not (is_identifier(value) and _names_a_secret(value))


def _names_a_secret(identifier: str) -> bool:
    """Tells db_password, which says whose secret is meant, from super_secret, which only boasts of being one."""
    words = set(words_of(identifier))
    boasts = words <= _BOASTS | {"my", "password", "pass"} and words & _BOASTS and not identifier.isupper()
    return bool(words & _SECRET_NAMES) and not boasts


def stated(match: re.Match[str]) -> list[Span]:
    """The password that the match announces."""
    return stated_password(match.string, match.end())


def stated_password(text: str, start: int) -> list[Span]:
    """The password at a place where one is announced, be it plain words or digits."""
    if text.startswith("```", start) and (fence := re.compile(_FENCE).match(text, start)):
        return stated_password(text, fence.end())
    if quoted_at(text, start):
        code = text[start] == "`"
        if not code and text.endswith((" is ", " its ", " it's ", "with password ", "with the password "), 0, start):
            return value_at(text, start, lambda v: is_literal(v) and not is_identifier(v) and not _is_verdict(v))
        return value_at(text, start, lambda v: is_quoted_secret(v) and not (code and is_identifier(v)))
    if found := value_at(text, start, is_password):
        return found
    found = value_at(text, start, is_plain_password)
    if found and (ends_clause(text, found[0][1]) or text[start : start + 6].isdigit() or _is_joined(text, *found[0])):
        return found
    if text.endswith(" is ", 0, start) and (found := value_at(text, start, _is_dotted_phrase)):
        return found
    phrase = re.compile(_PHRASE).match(text, start)
    return [phrase.span()] if phrase and _is_passphrase(phrase[0].lower().split()) else []


def is_plain_password(value: str) -> bool:
    """Whether this is a number, or a word that nobody would say about a password."""
    if len(value) < 4 or not value.isascii() or not value.rstrip("!").replace("-", "").isalnum():
        return False
    if value.isdigit() or value == "postgres":
        return True
    plain = not any(map(str.isdigit, value))
    return plain and is_literal(value) and not is_ordinary(value) and not is_identifier(value)


def _is_joined(text: str, start: int, end: int) -> bool:
    return text.count("-", start, end) > 1


def _is_dotted_phrase(value: str) -> bool:
    """Tells otter.lamp.river from a host, a file or an attribute, one of whose parts is short or a common word."""
    parts = value.split(".")
    return len(parts) > 2 and all(
        len(part) > 3 and is_plain_password(part) and part not in _SECRET_NAMES for part in parts
    )


def _is_verdict(value: str) -> bool:
    return value.lower().startswith(("too ", "not ")) and is_ordinary(value[4:])


def _is_passphrase(words: list[str]) -> bool:
    if words[0] in ("minimum", "maximum") or any(f" {word} " in _GRAMMAR or word in _SECRET_NAMES for word in words):
        return False
    ordinary = sum(map(is_ordinary, words))
    return ordinary * 3 <= len(words) and not (words[0].endswith(("ed", "ly")) or is_ordinary(words[-1]))
