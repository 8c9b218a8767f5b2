"""Secrets that are known by their place in a header, a URL or a connection string."""

import re

from passalong.text.secrets.rule import Rule, Span, following, matched, value_at
from passalong.text.secrets.values import is_key, is_literal, is_password, is_random, is_syntax, stands_out

_KEY = "a1B2c3D4e5" * 2
_COOKIES = r"""([\w.-]{1,80}+=[^\s;"'`]++(?:; ?[\w.-]{1,80}+=[^\s;"'`]++)*+)"""
_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$"
_NAMED_RUN = r"(?:[a-z]+[-_])*\d{4}-\d\d-\d\d|(?:(?:[a-z]+\d{0,2}|\d+)[-_])+(?:[a-z]+\d{0,2}|\d+)$"
_COOKIE_VALUE = re.compile(r"=([^;]+)")
_SEGMENT = re.compile(r"[\w-]{16,}")
_HOOK, _HOOK_REACH = re.compile(r"(?i)hook|хук"), 40


def _is_credential(value: str) -> bool:
    if is_syntax(value):
        return False
    return is_key(value) or is_password(value) or (len(value) > 7 and value.endswith("=") and is_literal(value))


def _cookies(match: re.Match[str]) -> list[Span]:
    values = _COOKIE_VALUE.finditer(match.string, *match.span(1))
    return [value.span(1) for value in values if _is_credential(value[1]) or is_random(value[1])]


def _session(match: re.Match[str]) -> list[Span]:
    # Tools name their runs by UUID, in a flag or a variable. A cookie's name has neither shape.
    is_cookie = not match[1].startswith("-") and (not match[1].isupper() or "_" not in match[1])

    def accept(value: str) -> bool:
        generated = is_key(value) or (len(value) >= 16 and stands_out(value))
        return generated and not re.match(_NAMED_RUN, value) and (is_cookie or not re.match(_UUID, value))

    return value_at(match.string, match.end(), accept)


def _generated_segments(match: re.Match[str]) -> list[Span]:
    if not _HOOK.search(match.string, max(match.start() - _HOOK_REACH, 0), match.end()):
        return []  # A link to a document about webhooks has a generated part too.
    return [part.span() for part in _SEGMENT.finditer(match.string, *match.span(1)) if _is_generated(part[0])]


def _is_generated(segment: str) -> bool:
    both_cases = not (segment.islower() or segment.isupper())
    return both_cases and (is_key(segment) or (segment.isalnum() and is_password(segment)))


RULES = (
    Rule(
        "Authorization header",
        "authorization|bearer|basic ",
        r"""(?ai)authorization["'\]]{0,2} ?[:=,] ?["']?(?:[a-z-]{3,12} )?|\b(?:bearer|basic"""
        r"""(?= \S{6,99}=)) """,
        following(_is_credential),
        catches=(f'-H "Authorization: Bearer ⟦{_KEY}⟧" -v', "Authorization: Basic ⟦Ym9iOnB3ZA==⟧"),
        spares=("Authorization: Bearer $TOKEN", "it takes a bearer token", "Authorization: handled upstream"),
    ),
    Rule(
        "Cookie header",
        "cookie",
        rf"""(?i)cookie["'\]]{{0,2}}(?: ?[:=,]| ) ?["']?{_COOKIES}""",
        _cookies,
        catches=(f"Cookie: theme=dark; sid=⟦{_KEY}⟧\nHost: a",),
        spares=("Cookie: theme=dark", "Cookie: sid=$SID"),
    ),
    Rule(
        "cookie flag",
        "curl|wget|http ",
        rf"""\b(?:curl|wget|http) (?:[^\n|;&]|(?<=\\)\n){{0,400}}?(?<= )-b ?\$?["']?{_COOKIES}""",
        _cookies,
        catches=(f"curl -s -b 'theme=dark; login=⟦{_KEY}⟧' https://example.com",),
        spares=("curl -b cookies.txt https://example.com", 'curl -b "lang=en; login=$LOGIN" https://example.com'),
        also=" -b",
    ),
    Rule(
        "session cookie by its name",
        "session=|sess=|sid=",
        r"(?ai)(?<![\w.-])([\w.-]{0,60}?(?:session|sess|sessid|\.sid)|(?-i:sid))=",
        _session,
        catches=(f"_shop_session=⟦{_KEY}--{_KEY}⟧", f"connect.sid=⟦s%3A{_KEY}.{_KEY}⟧; Path=/", f"PHPSESSID=⟦{_KEY}⟧"),
        spares=(
            "tmux_session=build-2-linux-x64-v3",
            "run(session=db_session)",
            "agent --session=3f9a1c07-be3f-4a1c-87be-3f9a1c07be3f",
            "ORACLE_SID=ORCL19",
        ),
    ),
    Rule(
        "password in a URL",
        "://",
        r"""://[^\s:/"']{0,100}+:(?!\d{1,5}[/?,])((?:(?!://)[^\s"]){1,400})@(?=[\w\[$<{/])""",
        matched(is_literal),
        catches=("postgres://app:⟦p@ss/w0rd⟧@db:5432/app", "redis://:⟦swordfish⟧@cache"),
        spares=("postgres://app:${PASSWORD}@db", "http://localhost:3000/@ann", "ssh://git@host:22/a.git"),
        also="@",
    ),
    Rule(
        "token as the user of a URL",
        "://",
        r"://([\w%.~-]{16,}+)(?::|:x-oauth-basic)?@",
        matched(is_random),
        catches=(f"https://⟦{_KEY}⟧@git.example.com/a/b.git",),
        spares=("https://first.lastname-work@git.example.com/a/b.git",),
        also="@",
    ),
    Rule(
        "password in a connection string without a scheme",
        "@tcp(|@unix(|jdbc:oracle|sqlplus",
        r"(?:\w:(?=\S{1,99}@(?:tcp|unix)\()|(?:thin:|sqlplus )\w{1,40}/)([^\s:]{1,99})@",
        matched(is_literal),
        catches=("app:⟦swordfish⟧@tcp(db:3306)/app", "jdbc:oracle:thin:scott/⟦tiger⟧@db:1521"),
        spares=("app@tcp(db:3306)/app",),
    ),
    Rule(
        "pgpass entry",
        ":5432:|:*:",
        r":(?:5432|\*):[\w*-]{1,64}+:[\w*.-]{1,64}+:",
        following(is_literal),
        catches=("db:5432:*:app:⟦swordfish⟧",),
        spares=("hostname:5432:database:username:password",),
    ),
    Rule(
        "generated part of a webhook's address",
        "webhook|вебхук|/hooks.",
        r"https?://[^\s/]{1,200}+(/[\w/.-]{1,400}+)",
        _generated_segments,
        catches=(f"the webhook is https://example.com/rest/7/⟦{_KEY}⟧/deals.json",),
        spares=(
            "webhook docs: https://example.com/v2/webhooks/retry-policy-2024",
            f"Webhook retries follow the spec that the platform team keeps in https://example.com/d/{_KEY}/edit",
        ),
        also="://",
    ),
    Rule(
        "signature in a URL",
        "sig=|signature=|sign=|code=|key=|appid=",
        r"(?i)[?&](?:sig|[\w-]{0,8}signature|sign|code|key|appid(?==\w{32}))=([\w%+/=.~-]++)(?<!\.)",
        matched(is_random),
        catches=(f"https://example.com/a.zip?sv=2024&sig=⟦{_KEY}%3D⟧&sp=r",),
        spares=("https://example.com/?code=404&key=name",),
    ),
)
