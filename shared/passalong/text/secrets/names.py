"""Decides from the name of a setting whether the value given to it is a secret."""

import re

from passalong.text.secrets.rule import Span, quoted_at, value_at
from passalong.text.secrets.values import is_key, is_literal, is_password, stands_out, words_of
from passalong.text.secrets.words import is_identifier, is_quoted_secret, stated_password

# Every name of a secret holds one of these.
NAME_WORDS = "pass|pw|secret|token|key|auth|cred|psk|pin|salt|sessionid|session_id|api_hash|apihash|.login"
_SUFFIXES = " prod production dev staging test live old new value b base hex raw plain data id confirmation "
_PASSWORDS = (
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "requirepass",
    "dbpass",
    "storepass",
    "keypass",
    "bindpw",
    "rootpw",
)
_SHORT_PASSWORDS = ("pass", "pwd", "pw", "psk", "sshpass")
_TOKENS = ("secret", "token", "apikey", "secretkey", "accesskey", "authkey", "privatekey", "appkey", "sessionid")
_SECRET_KEYS = (
    " api access secret private auth signing encryption master license licence app account client admin"
    " service subscription shared preshared session hmac jwt aes deploy write "
)
_OPEN_KEYS = (
    " primary foreign cache public pub partition sort idempotency row object publishable host gpg unique"
    " page next continuation eos bos pad design max input output "
)
# How something is shown: a colour, a class of a style sheet or a terminal's escape.
_LOOK = re.compile(
    r"(?:#(?:[\da-fA-F]{3}){1,2}(?:[\da-fA-F]{2})?|(?:rgba?|hsla?|oklch|var)\([^()\n]{1,60}\)"
    r"|(?:(?:text|bg|border)-[a-z]+(?:-\d{2,3})? ?){1,4}|\\(?:033|e|x1b)\[[\d;]{1,20}m)(?![^\s\"'`,;)}])"
)
_VERDICT = re.compile(r"(?i)green|lime|blue|gr[ae]y|success|passed|ok|\W+")
# Word2Vec, Text2Image
_PUN = re.compile(r"[A-Z][a-z]{2,}2[A-Z][a-z]{2,}$")


def value_named(name: str, text: str, start: int, *, certain: bool) -> list[Span]:
    """The secret at `start` if the name calls for one; `certain` when a bare word there cannot be prose."""
    words = words_of(name)
    while len(words) > 1 and (words[-1].isdigit() or f" {words[-1]} " in _SUFFIXES):
        if words.pop() == "id" and words[-1] not in ("session", "secret"):
            return []
    qualifier, last = ["", "", *words][-2:]
    environment = name.isupper()
    certain = certain or bool(quoted_at(text, start))
    if last in ("psk", "passphrase") and text.endswith("=", 0, start) and quoted_at(text, start):
        return value_at(text, start, is_literal)  # A whole sentence is what these are meant to be.
    if last.endswith(_PASSWORDS) or (last in _SHORT_PASSWORDS and (environment or certain)):
        found = _assigned(text, start, environment) if certain else stated_password(text, start)
        return [(begin, end) for begin, end in found if last != "pass" or not _is_verdict(text[begin:end])]
    if _LOOK.match(text, start + bool(quoted_at(text, start))):
        return []
    if last in _SHORT_PASSWORDS:
        return value_at(text, start, stands_out)
    if last == "pin":
        return value_at(text, start, lambda value: value.isdigit() and 4 <= len(value) <= 8)
    if f" {qualifier} " in _OPEN_KEYS:
        return []
    if last.endswith(_TOKENS) or (last == "key" and f" {qualifier} " in _SECRET_KEYS):
        if certain and (environment or last == "secret" or qualifier == "secret"):
            return [(begin, end) for begin, end in _assigned(text, start, environment) if end - begin > 5]
        return value_at(text, start, lambda v: is_key(v) or (is_password(v) and (certain or not _PUN.match(v))))
    if (qualifier, last) == ("api", "hash") or (qualifier and last == "login"):
        return value_at(text, start, lambda value: len(value) >= 32 and value.isalnum() and is_key(value))
    if last in ("key", "auth", "credential", "credentials", "salt", "session") or "secret" in words[:1]:
        named = environment or last != "key"
        return value_at(text, start, lambda value: is_key(value) and (named or _is_no_id(value)))
    return []


def named(match: re.Match[str]) -> list[Span]:
    """The secret right after the match, whose first group is its name."""
    return value_named(match[1], match.string, match.end(), certain=True)


def _is_verdict(value: str) -> bool:
    """Whether this is what "pass" is given as the opposite of "fail": a count, a colour or a label."""
    return (value.isdigit() and len(value) < 4) or bool(_LOOK.fullmatch(value) or _VERDICT.fullmatch(value))


def _is_no_id(value: str) -> bool:
    return stands_out(value) and ":" not in value


def _assigned(text: str, start: int, environment: bool) -> list[Span]:
    # In NAME=value, as a shell has it, what reads like a name in code or a sentence is still the value.
    shell = environment and text[start - 1] == "="
    if quoted_at(text, start):
        return value_at(text, start, is_literal if shell else is_quoted_secret)
    return value_at(text, start, lambda value: is_literal(value) and (shell or not is_identifier(value)))
