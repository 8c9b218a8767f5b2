"""Passwords that nothing calls a password: known by the user beside them, or by their shape."""

import re

from passalong.text.secrets.rule import DIGITS, Rule, Span, following, matched, value_at
from passalong.text.secrets.values import is_numbered_word, is_password, is_syntax, stands_out
from passalong.text.secrets.words import is_ordinary, stated

_ABOUT_ROUTES = (" route", " endpoint", " settings", "接口", "路由", "ручк", "эндпоинт")


def _second_of_pair(match: re.Match[str]) -> list[Span]:
    user, sign = match[1], match[2]
    if is_ordinary(user) and user != "user":
        return []
    if sign.strip() != sign or user in ("admin", "root", "guest"):
        return stated(match)
    if any(word in match[0].lower() for word in _ABOUT_ROUTES):
        return []
    if is_numbered_word(user) and user[0].isupper():
        return []  # React18/Next14
    return value_at(match.string, match.end(), lambda value: stands_out(value) and "/" not in value)


def _is_unmistakable(value: str) -> bool:
    has_every_kind = not (value.islower() or value.isupper()) and any(map(str.isdigit, value))
    word = value.rstrip("!")
    exclaimed = word.isalnum() and (sum(map(str.isdigit, word)) < 3 or word == value)
    return has_every_kind and not exclaimed and "&&" not in value and is_password(value) and not is_syntax(value)


RULES = (
    Rule(
        "user and password as a pair",
        "cred|login|log in|sign in|account|/pass|логин|учетк|учётк|доступ|кред|账号|账户|登录",
        r"(?i)(?:\b(?:creds|credentials|log ?in|sign in|account|user/pass)|логин|уч[её]тк|доступ"
        r"|креды|账号|账户|登录)"
        r"[^\n.]{0,50}?(?<![!-9;-~])`?([a-z][\w.@+-]{1,60}+)`?( / |/|:(?!//| ))",
        _second_of_pair,
        catches=("creds are bob / ⟦swordfish⟧", "the login is admin:⟦hunter2⟧", "账号 admin/⟦hunter2⟧"),
        spares=("credentials live in config/prod2.yml", "the login and/or signup page", "login on db:5432"),
        also="/|:",
    ),
    Rule(
        "login details as a list",
        "login:|creds:|credentials:|登录信息|账号信息",
        r"(?i)(?:\b(?:login|creds|credentials):|(?:登录|账号)信息[:：]) ?[a-z][a-z\d_.@+-]{1,60}+(?:, |，| )",
        following(lambda value: stands_out(value) and not is_numbered_word(value) and "/" not in value),
        catches=("login: ann@example.com, ⟦Sunrise#404⟧", "登录信息：admin，⟦Sunrise#404⟧"),
        spares=("login: Google, OAuth2", "login: fails Safari16"),
    ),
    Rule(
        "login details in a sentence",
        "login is |creds are |credentials are ",
        r"(?i)\b(?:login is|cred(?:ential)?s are) (?:admin|root|\S{1,60}@\S{1,60}+) and ",
        following(stands_out),
        catches=("the login is admin and ⟦hunter2⟧",),
        spares=("the login is slow and Safari16 hangs", "login is admin and nothing else"),
    ),
    Rule(
        "password after a well-known or labelled user",
        "admin:|admin/|admin / |root:|root/|root / |postgres/|postgres / | p:|\np:",
        r"\b(?:(?:admin|root):(?=\S)|(?:admin|root|postgres) / |(?<![/.-])(?:admin|root|postgres)/"
        r"(?=\S{0,40}?(?:[A-Za-z]\d+[a-z]|123))|[ul]: ?\S{1,60}+\s(?:/ )?p: ?)",
        following(lambda value: stands_out(value) and not any(mark in value for mark in "/:")),
        catches=("Grafana takes admin / ⟦hunter2⟧", "u: bob p: ⟦hunter2⟧"),
        spares=("chown root:root a", "admin / editor"),
    ),
    Rule(
        "password by its shape alone",
        "!|@|#|$|%|^|&|*",
        # The first lookahead spares Repo#12 and Action@v4.
        r"(?a)(?<![!-~])(?![\w-]++(?:#|@v?)\d\d?\b|\w++#\d++\b)[^\W_][A-Za-z\d!@#$%^&*]{7,63}+"
        r"(?![\w/(=-]|\.\w)",
        matched(_is_unmistakable),
        catches=("it takes root and ⟦Tr0ub4dor&3⟧.",),
        spares=("see MyRepo#1234 and setupNode@v4", "We moved to React18!", "Ann2@Example.com"),
        also=DIGITS,
    ),
)
