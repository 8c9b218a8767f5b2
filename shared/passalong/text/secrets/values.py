"""Tells a secret value from what stands in its place: a reference, a path, a version, a plain word."""

import re

from passalong.text.secrets.rule import REDACTED

_REFERENCE = (
    r"\\?\$(?:[{(]|env:|\d$|[A-Z_][A-Z\d_]*(?:$|[/:])|[A-Za-z_.>-]+$)|%\w+%$|%[s(]|#?\{[{\w.\[]*(?:[ }'\"]|$)"
    r"|<[^<>]*>$|<[<%]|<[A-Za-z_-]+$|!(?:vault|secret|Ref|Sub)\b|(?:op|vault|arn|env|file|https?):\S"
)
_PLACEHOLDER = (
    r"(?i)your[-_ ]|[-_ ]here$|x{4}$|\.\.\.|…|\*{3}|redacted|^\[filtered\]$|placeholder|встав(?:ь|ит)|ваш_|^[\W_x]*$"
    r"|^(?:my|the|new)?[-_ ]?(?:api|access)?[-_ ]?(?:token|key)$"
)
_CODE = r"[A-Za-z_][\w.:>-]*(?:\(.*\)|\[.*\]|<.*>|[(\[](?:[rfb]?['\"].*|[A-Za-z_.=]*(?:[(\[].*)?))(?:\.\w+)*!?$"
_PATH = r"(?:~|\.\.?|[A-Z]:)[/\\]|/?(?:[a-z_.][a-z\d_.-]*/)+[\w.{}:-]*$|/[a-z_-]+$"
# The lookahead leaves out Mar1a.Rosa: a name in code seldom has a digit inside a word and a capital after its dot.
_DOTTED = (
    r"(?![^\W_]*[A-Za-z]{2}\d+[a-z][^\W_]*\.[a-z]?[A-Z][a-zA-Z]*$)"
    r"[\w/@+-]*(?:\.[\w-]+)*\.[A-Za-z_]{2,}(?:[:.]\d+)*$"
)
_TECHNICAL = (
    r"(?i)(?!\w\d-(?-i:[A-Z][a-z]{3}))(?:sha|md|aes|rsa|argon|pbkdf|base|utf|oauth|auth|[hre]s|ed|x|tls|ssl"
    r"|https?|ipv|pkcs|rfc|iso|u?int|float|python|py|node|java|php|win|ubuntu|pg|postgres|mysql|sqlite"
    r"|ec|fido|cve|gpt|x?chacha|v"
    r"|route|ntlmv|wpa|uuid|oauthv|saml|erc|eip|bip|log4j|cp|ios|[a-z])-?\d{1,5}(?:[a-z]?|id|sum|poly\d+|[-.][\w.-]+)$"
    r"|(?:sha(?:256|384|512)|ed25519|ed448|aes(?:128|256))[a-z]+$"
    r"|\d{1,5}(?:[-.:/]\d+)*-?(?:[a-zа-я]{1,3}|days?|chars?|characters?|digits?|bytes?|hours?|minutes?|\+|%)$"
)
# A person counts or recites the alphabet, as in abc123456; a short commit hash does not.
_NAME = (
    r"[A-Z]+-\d+$|#\d+$|(?!\w*12345|abcd|abc123$)[\da-f]{7,12}$|[\da-f]{40}$|0x[\dA-Fa-f]{40}$"
    r"|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|--?\w|[@*][a-z_./-]+$|(?i:sha256|md5):"
)
_NAME_PART = re.compile(r"[^\W\d_]+|.{0,2}|[A-Z]\d\d?[A-Z]")
# What shells and Markdown write: globs and emphasis, redirections, lists of patterns, a range of lines, a short hash.
_SYNTAX = (
    r"[!^*]*[A-Za-z_./-]+[?:]?\*+(?:[./][A-Za-z_./*-]*)?$|\^[A-Za-z_]+$"
    r"|\d?>[>&/]|.*(?:\|[a-z]{3,}){2}|\d+,\d+[pd]$"
    r"|[a-z]+(?:[A-Z][a-z]+)+\$\d$|.*\.[a-z]{1,4}:\d+(?:[-:]\d+)?$|\[[\w-]*(?:a-z|A-Z|0-9)[\w-]*\]"
)
_PLAIN_SEGMENT = r"[.@<]?(?:[A-Z]?[a-z]{2,}|[A-Z]{2,})(?:[-_.][a-z]+)*>?"
_RUN = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_NOT_VALUES = (
    " true false null none nil undefined yes no on off str string int bool boolean bytes text any"
    " optional required secretstr varchar password pass passwd pwd todo tbd n/a empty unset "
    "contraseña senha passwort kennwort パスワード 비밀번호 "
)
_PRODUCTS = frozenset(["1password", "psycopg2", "boto3", "log4j", "neo4j", "web3", "jinja2", "office365"])


def words_of(name: str) -> list[str]:
    """The lower-case words and numbers of an identifier in any naming style."""
    return [word.lower() for word in re.findall(_RUN, name)]


def is_literal(value: str) -> bool:
    """Whether this is a value itself, rather than a reference to one or a placeholder."""
    return is_literal_argument(value) and not re.match(_CODE, value)


def is_literal_argument(value: str) -> bool:
    """The same for an argument of a command, where brackets do not make a call."""
    return not (
        f" {value.lower()} " in _NOT_VALUES
        or REDACTED in value
        or re.match(_REFERENCE, value)
        or re.search(_PLACEHOLDER, value)
        or re.match(_PATH, value)
        or is_variable(value)
    )


def is_variable(value: str) -> bool:
    """Whether this reads like the name of an environment variable."""
    return "_" in value and value.isupper() and all(map(_NAME_PART.fullmatch, value.split("_")))


def is_dotted(value: str) -> bool:
    """Whether this reads like a file, a host, an address or an attribute."""
    return "." in value and bool(re.match(_DOTTED, value))


def is_random(value: str) -> bool:
    """Whether this looks generated: letters, cases and digits change too often for words."""
    runs = re.findall(_RUN, value)
    in_words = sum(len(run) for run in runs if len(run) > 3 and run.isalpha())
    if not (value.islower() or value.isupper()) and in_words * 4 >= len(value) * 3:
        return False  # parseV2ResponseToJSON5
    fragments = sum(len(run) < 3 or run.isdigit() for run in runs)
    return len(value) >= 12 and " " not in value and fragments >= 4 and fragments * 3 >= len(runs)


def is_key(value: str) -> bool:
    """Whether this is a generated value that is no reference, path or host."""
    return is_random(value) and is_literal(value) and not (is_dotted(value) and value.islower())


def is_password(value: str) -> bool:
    """Whether this looks like a password on its own: letters with digits or symbols, and no known term."""
    if len(value) < 5 or " " in value or not any(map(str.isalpha, value)):
        return False
    mixed = any(map(str.isdigit, value)) or any(mark in value.rstrip("!") for mark in "!@#$%^&*")
    if not (mixed or is_random(value)) or value.lower() in _PRODUCTS or "=" in value.rstrip("="):
        return False
    return is_literal(value) and not (is_dotted(value) or re.match(_TECHNICAL, value))


def is_syntax(value: str) -> bool:
    """Whether this owes its symbols to a shell, to Markdown or to being a path of plain words."""
    segments = value.split("/")
    plain = sum(bool(re.fullmatch(_PLAIN_SEGMENT, segment)) for segment in segments)
    return bool(re.match(_SYNTAX, value)) or (plain > 1 and len(segments) > 2 and plain * 2 >= len(segments))


def is_numbered_word(value: str) -> bool:
    """Whether this could be a product and its version as well as a weak password: Safari16, hunter2."""
    word = value.rstrip("0123456789")
    return word.isalpha() and 0 < len(value) - len(word) < 3


def stands_out(value: str) -> bool:
    """Whether this looks like a password and unlike a hash, a ticket, a flag or a numbered name."""
    if not is_password(value) or re.match(_NAME, value) or is_syntax(value):
        return False
    numbered = value.islower() and ("-" in value or "_" in value) and value.isascii()
    return not numbered or is_random(value) or any(mark in value for mark in "!@#$%^&*")


def is_pin(value: str) -> bool:
    """Whether this is four to twelve digits, grouped or not."""
    digits = value.replace("-", "").replace(" ", "")
    return digits.isdigit() and 4 <= len(digits) <= 12


def stands_out_or_is_pin(value: str) -> bool:
    """Whether this can be the secret that the words after it name."""
    return stands_out(value) or is_pin(value)
