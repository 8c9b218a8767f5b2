"""Secrets that are known by the name of the setting they are given to."""

import re

from passalong.text.secrets.names import NAME_WORDS, named, value_named
from passalong.text.secrets.rule import Rule, Span, matched, quoted_at, value_at
from passalong.text.secrets.values import is_random, stands_out, words_of

_KEY = "a1B2c3D4e5" * 2
_VERB_AFTER = re.compile(r"(?i)\b(?:tests|checks|types|specs|suites|builds|lints?|all|both|now|still|must|should|to) $")
_COMPOUNDS = ("appsecret", "appkey", "apikey", "secretkey", "accesskey")


def _assignment(match: re.Match[str]) -> list[Span]:
    name, sign = match[1], match[2]
    if name == "PASS" and ":" in sign:
        return []  # A test runner's verdict.
    if name == "pass" and ":" in sign and _VERB_AFTER.search(match.string, max(match.start() - 12, 0), match.start()):
        return value_at(match.string, match.end(), stands_out)
    certain = sign == "=" or (name.isupper() and "_" in name)
    return value_named(name, match.string, match.end(), certain=certain)


def _told(match: re.Match[str]) -> list[Span]:
    name = match[1]
    if name.isalpha() and not name.lower().endswith(_COMPOUNDS) and name[1:].islower():
        return []  # Plain words belong to the rules for prose.
    found = value_named(name, match.string, match.end(), certain=False)
    return [(start, end) for start, end in found if _is_no_word(match.string[start:end])]


def _directive(match: re.Match[str]) -> list[Span]:
    text, start = match.string, match.end()
    if match[1].endswith(("proxy_pass", "cgi_pass", "wsgi_pass", "grpc_pass")):
        return []  # Where nginx passes a request.
    return named(match) if quoted_at(text, start) or value_at(text, start, stands_out) else []


def _is_no_word(value: str) -> bool:
    """Tells a value from a word about the setting, and from another name for it."""
    renamed = not {"key", "token", "secret", "password"}.isdisjoint(words_of(value)[:-1]) and value[-2] in "vV"
    return not renamed and (not value.isalpha() or is_random(value))


RULES = (
    Rule(
        "assignment",
        NAME_WORDS,
        r"""(?a)(?<![\w.-])([\w.-]{2,80}+)[\\"'\]*]{0,3}+"""
        r"""((?:: ?&?[sS]\w{2,8})?[ \t]*+(?::=|=>|\??=(?!=)|:-(?=[^\s}]{1,200}+\})|:(?!:|\?\w))"""
        r"""(?:\*\* )?[ \t]*+)(?:[br@](?=["']))?""",
        _assignment,
        catches=(
            "export DB_PASSWORD=⟦swordfish⟧ && make",
            "db:\n  password: ⟦swordfish⟧\n  port: 5432",
            f'{{"apiKey": "⟦{_KEY}⟧", "region": "eu"}}',
            '{\\"password\\": \\"⟦two words⟧\\"}',
            "Server=db;User Id=sa;Password=⟦p@ss;w0rd⟧;Encrypt=true",
            "$env:API_TOKEN = '⟦abcdefgh⟧'",
            'password: str = "⟦hunter2⟧"',
            f"https://example.com/feed?access_token=⟦{_KEY}⟧&page=2",
            f"X-Api-Key: ⟦{_KEY}⟧",
        ),
        spares=(
            "max_tokens=4096",
            """{pass: "#F44336", fail: "red"} pass = 'text-green-600'; accentToken: '#0af' """,
            "Both suites pass: `make check`",
            'token = os.environ["API_TOKEN"]',
            "API_KEY=<your-key> PASSWORD=$DB_PASSWORD PWD=/home/ann",
            "connect(user=user, password=db_password)",
            "password: required, at least 12 characters",
            '"password": "Password is too short"',
            "cache_key: 3f9a1c07be3f9a1c07be",
        ),
        also="=|:",
    ),
    Rule(
        "setting told in a sentence",
        NAME_WORDS,
        r"(?<![A-Za-z\d_.-])([A-Za-z][A-Za-z\d_.-]{4,80}+)`?"
        r"(?: (?:is|to|should be|—|это|равен)(?: now| set to)? | ?(?:的值)?(?:是|为|改成|设置?为|：) ?)",
        _told,
        catches=("set DB_PASSWORD to ⟦hunter2⟧", f"the client_secret is ⟦{_KEY}⟧", f"小程序的appsecret是⟦{_KEY}⟧"),
        spares=("DB_PASSWORD is optional", "rename API_KEY to API_KEY_V2", "the cacheKey is user42"),
        also=" is | to | should be | — | это | равен |是|为|改成|：",
    ),
    Rule(
        "directive",
        NAME_WORDS,
        r"""(?am)^[ \t]*+(?:#define |\w{1,10}_header |(?:username \S{1,40}+ |enable )(?=secret|password))?"""
        r"([\w.-]{4,80}+)[ \t]++"
        r"""(?:\d )?(?=(?:"[^"\n]{1,200}+"|\S{1,200}+);?$)""",
        _directive,
        catches=("bindpw ⟦hunter2⟧", '#define WIFI_PASSWORD "⟦swordfish⟧"', "enable secret 0 ⟦hunter2⟧"),
        spares=("PasswordAuthentication no", "proxy_pass backend2;", "DB_PASSWORD missing"),
        also="_|-pass|pw |secret |password ",
    ),
    Rule(
        "key as an array of bytes",
        "key|secret",
        r"(?ai)(?:(?<!pub)(?<!public)(?<!public_)key|secret)(?:\[\w{0,30}\])? ?= ?[{\[]\s{0,40}+"
        r"((?:0x\w\w,\s{0,40}+){15,255}0x\w\w)",
        matched(lambda array: len(set(array.replace(",", " ").split())) > 4),
        catches=("uint8_t aes_key[16] = { ⟦" + ", ".join(f"0x{n}f" for n in "0123456789abcdef") + "⟧ };",),
        spares=("uint8_t key[16] = {" + "0x00, " * 15 + "0x00};",),
        also="=",
    ),
    Rule(
        "default of a Terraform variable",
        'variable "',
        r'variable "([\w-]{2,80}+)" \{[^{}]{0,300}?\bdefault *+= *+',
        named,
        catches=('variable "db_password" {\n  default = "⟦swordfish⟧"\n}',),
        spares=('variable "region" {\n  default = "eu-west-1"\n}',),
    ),
    Rule(
        "name and value as a pair",
        "value",
        r"""(?ai)\b(?:name|key)["']?[=:] ?["']?([\w.:-]{2,80}+)["']?,?\s{1,40}["']?value["']?[=:] ?""",
        named,
        catches=('<add key="SmtpPassword" value="⟦swordfish⟧"/>', "- name: DB_PASS\n  value: ⟦swordfish⟧"),
        spares=("- name: DB_HOST\n  value: db01",),
        also=NAME_WORDS,
    ),
    Rule(
        "XML element",
        "</",
        r"(?a)<([\w:.-]{2,60}+)(?: [^<>]{0,120}+)?>(?=[^<\s][^<\n]{0,4096}+</)",
        named,
        catches=("<password>⟦swordfish⟧</password>",),
        spares=("<password>${env.DB_PASSWORD}</password>", "<key>CFBundleName</key>"),
        also=NAME_WORDS,
    ),
    Rule(
        "YAML block",
        ": >|-\n |\n  ",
        r"(?a)(?<![\w.-])([\w.-]{2,80}+): [>|]-?\n +",
        named,
        catches=("password: >-\n  ⟦swordfish⟧\nport: 1",),
        spares=("script: |\n  make",),
        also=NAME_WORDS,
    ),
)
