"""Secrets that are known by their place in a setting, a header or a URL."""

from __future__ import annotations

from passalong.core.patterns import lazy
from passalong.filters.secrets.rule import Rule, following, matched, quoted_at, value_at
from passalong.filters.secrets.triggers import NAME_WORDS
from passalong.filters.secrets.values import is_key, is_literal, is_password, is_random, stands_out, words_of
from passalong.filters.secrets.words import is_identifier, is_quoted_secret, stated_password

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

    from passalong.filters.secrets.rule import Span

_KEY = "a1B2c3D4e5" * 2
_SUFFIXES = " prod production dev staging test live old new value b base hex raw plain data id confirmation "
_PASSWORDS = ("password", "passwd", "passphrase", "passcode", "requirepass", "dbpass", "storepass", "keypass")
_SHORT_PASSWORDS = ("pass", "pwd", "pw", "psk", "sshpass")
_TOKENS = ("secret", "token", "apikey", "secretkey", "accesskey", "authkey", "privatekey", "sessionid")
_SECRET_KEYS = (
    " api access secret private auth signing encryption master license licence app account client admin"
    " service subscription shared preshared session hmac jwt aes deploy write "
)
_OPEN_KEYS = (
    " primary foreign cache public pub partition sort idempotency row object publishable host gpg unique"
    " page next continuation eos bos pad design max input output "
)


def value_named(name: str, text: str, start: int, *, certain: bool) -> list[Span]:
    """The secret at `start` if the name calls for one; `certain` when a bare word there cannot be prose."""
    words = words_of(name)
    while len(words) > 1 and (words[-1].isdigit() or f" {words[-1]} " in _SUFFIXES):
        if words.pop() == "id" and words[-1] not in ("session", "secret"):
            return []
    qualifier, last = ["", "", *words][-2:]
    environment = name.isupper()
    certain = certain or bool(quoted_at(text, start))
    if last.endswith(_PASSWORDS) or (last in _SHORT_PASSWORDS and (environment or certain)):
        found = _assigned(text, start, environment) if certain else stated_password(text, start)
        return [(begin, end) for begin, end in found if last != "pass" or not _is_count(text[begin:end])]
    if last in _SHORT_PASSWORDS:
        return value_at(text, start, stands_out)
    if last == "pin":
        return value_at(text, start, lambda value: value.isdigit() and 4 <= len(value) <= 8)
    if f" {qualifier} " in _OPEN_KEYS:
        return []
    if last.endswith(_TOKENS) or (last == "key" and f" {qualifier} " in _SECRET_KEYS):
        if certain and (environment or last == "secret" or qualifier == "secret"):
            return [(begin, end) for begin, end in _assigned(text, start, environment) if end - begin > 5]
        return value_at(text, start, lambda value: is_key(value) or is_password(value))
    if last in ("key", "auth", "credential", "credentials", "salt", "session") or "secret" in words[:1]:
        named = environment or last != "key"
        return value_at(text, start, lambda value: is_key(value) and (named or _is_no_id(value)))
    return []


def _is_count(value: str) -> bool:
    return value.isdigit() and len(value) < 4


def _is_no_id(value: str) -> bool:
    return stands_out(value) and ":" not in value


def _assigned(text: str, start: int, environment: bool) -> list[Span]:
    if quoted_at(text, start):
        return value_at(text, start, is_quoted_secret)
    # In NAME=value, as a shell has it, a word that reads like a name in code is still the value.
    shell = environment and text[start - 1] == "="
    return value_at(text, start, lambda value: is_literal(value) and (shell or not is_identifier(value)))


def _assignment(match: re.Match[str]) -> list[Span]:
    name, sign = match[1], match[2]
    if name == "PASS" and ":" in sign:
        return []  # A test runner's verdict.
    certain = sign == "=" or (name.isupper() and "_" in name)
    return value_named(name, match.string, match.end(), certain=certain)


def _named(match: re.Match[str]) -> list[Span]:
    return value_named(match[1], match.string, match.end(), certain=True)


def _is_credential(value: str) -> bool:
    return is_key(value) or is_password(value) or (len(value) > 7 and value.endswith("=") and is_literal(value))


RULES = (
    Rule(
        "assignment",
        NAME_WORDS,
        lazy(
            r"""(?a)(?<![\w.-])([\w.-]{2,80}+)[\\"'\]*]{0,3}+"""
            r"""((?:: ?&?[sS]\w{2,8})?[ \t]*+(?::=|=>|\??=(?!=)|:(?!:))(?:\*\* )?[ \t]*+)(?:[br@](?=["']))?"""
        ),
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
        "name and value as a pair",
        "value",
        lazy(r"""(?ai)\b(?:name|key)["']?[=:] ?["']?([\w.:-]{2,80}+)["']?,?\s{1,40}["']?value["']?[=:] ?"""),
        _named,
        catches=('<add key="SmtpPassword" value="⟦swordfish⟧"/>', "- name: DB_PASS\n  value: ⟦swordfish⟧"),
        spares=("- name: DB_HOST\n  value: db01",),
        also=NAME_WORDS,
    ),
    Rule(
        "XML element",
        "</",
        lazy(r"(?a)<([\w:.-]{2,60}+)(?: [^<>]{0,120}+)?>(?=[^<\s][^<\n]{0,4096}+</)"),
        _named,
        catches=("<password>⟦swordfish⟧</password>",),
        spares=("<password>${env.DB_PASSWORD}</password>", "<key>CFBundleName</key>"),
        also=NAME_WORDS,
    ),
    Rule(
        "name and value as arguments",
        "', |\", |',\"|\",\"|','",
        lazy(r"""(?a)\(["']([\w.#-]{2,80}+)["'], ?(?=["'])"""),
        _named,
        catches=("define('DB_PASSWORD', '⟦swordfish⟧');",),
        spares=("fields = ('password', 'user_password')",),
        also=NAME_WORDS,
    ),
    Rule(
        "password as an argument",
        "password(|connection(|auth=(|login(|auth(|credential(|credentials(",
        lazy(
            r"""(?i)\b(?:set_?password\((?=[^,)]{1,99}\))|(?:(?:auth=?|login|\w{0,20}(?:basicauth"""
            r"""|credentials?))\(|getConnection\([^(),\n]{1,200}+,)[^(),\n]{1,80}+, ?)(?=["'])"""
        ),
        following(is_quoted_secret),
        catches=("get(url, auth=('bob', '⟦swordfish⟧'))", 'user.set_password("⟦hunter2⟧")'),
        spares=("get(url, auth=(user, password))",),
    ),
    Rule(
        "YAML block",
        ": >|-\n |\n  ",
        lazy(r"(?a)(?<![\w.-])([\w.-]{2,80}+): [>|]-?\n +"),
        _named,
        catches=("password: >-\n  ⟦swordfish⟧\nport: 1",),
        spares=("script: |\n  make",),
        also=NAME_WORDS,
    ),
    Rule(
        "Authorization header",
        "authorization|bearer|basic ",
        lazy(
            r"""(?ai)authorization["'\]]{0,2} ?[:=,] ?["']?(?:[a-z-]{3,12} )?|\b(?:bearer|basic"""
            r"""(?= \S{6,99}=)) """
        ),
        following(_is_credential),
        catches=(f'-H "Authorization: Bearer ⟦{_KEY}⟧" -v', "Authorization: Basic ⟦Ym9iOnB3ZA==⟧"),
        spares=("Authorization: Bearer $TOKEN", "it takes a bearer token", "Authorization: handled upstream"),
    ),
    Rule(
        "Cookie header",
        "cookie",
        lazy(r"""(?i)cookie["']?[: ] ?["']?([\w.-]{1,80}+=[^\s;"']++(?:; ?[\w.-]{1,80}+=[^\s;"']++)*+)"""),
        matched(lambda jar: any(_is_credential(pair.partition("=")[2]) for pair in jar.split(";"))),
        catches=(f"Cookie: ⟦theme=dark; sid={_KEY}⟧\nHost: a",),
        spares=("Cookie: theme=dark", "Cookie: sid=$SID"),
    ),
    Rule(
        "password in a URL",
        "://",
        lazy(r"""://[^\s:/"']{0,100}+:(?!\d{1,5}[/?,])((?:(?!://)[^\s"]){1,400})@(?=[\w\[$<{/])"""),
        matched(is_literal),
        catches=("postgres://app:⟦p@ss/w0rd⟧@db:5432/app", "redis://:⟦swordfish⟧@cache"),
        spares=("postgres://app:${PASSWORD}@db", "http://localhost:3000/@ann", "ssh://git@host:22/a.git"),
        also="@",
    ),
    Rule(
        "token as the user of a URL",
        "://",
        lazy(r"://([\w%.~-]{16,}+)(?::|:x-oauth-basic)?@"),
        matched(is_random),
        catches=(f"https://⟦{_KEY}⟧@git.example.com/a/b.git",),
        spares=("https://first.lastname-work@git.example.com/a/b.git",),
        also="@",
    ),
    Rule(
        "password in a connection string without a scheme",
        "@tcp(|@unix(|jdbc:oracle|sqlplus",
        lazy(r"(?:\w:(?=\S{1,99}@(?:tcp|unix)\()|(?:thin:|sqlplus )\w{1,40}/)([^\s:]{1,99})@"),
        matched(is_literal),
        catches=("app:⟦swordfish⟧@tcp(db:3306)/app", "jdbc:oracle:thin:scott/⟦tiger⟧@db:1521"),
        spares=("app@tcp(db:3306)/app",),
    ),
    Rule(
        "pgpass entry",
        ":5432:|:*:",
        lazy(r":(?:5432|\*):[\w*-]{1,64}+:[\w*.-]{1,64}+:"),
        following(is_literal),
        catches=("db:5432:*:app:⟦swordfish⟧",),
        spares=("hostname:5432:database:username:password",),
    ),
    Rule(
        "signature in a URL",
        "sig=|signature=|code=|key=",
        lazy(r"(?i)[?&](?:sig|[\w-]{0,8}signature|code|key)=([\w%+/=.~-]++)(?<!\.)"),
        matched(is_random),
        catches=(f"https://example.com/a.zip?sv=2024&sig=⟦{_KEY}%3D⟧&sp=r",),
        spares=("https://example.com/?code=404&key=name",),
    ),
)
