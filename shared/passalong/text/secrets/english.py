"""Passwords as people tell them in English."""

import re

from passalong.text.secrets.nearby import nearby
from passalong.text.secrets.rule import Rule, Span, following, matched, value_at
from passalong.text.secrets.values import is_numbered_word, is_password, stands_out, stands_out_or_is_pin
from passalong.text.secrets.words import ends_clause, is_plain_password, stated

# After one of these, "pass" is a password.
_OWNER = "(?:my|db|admin|root|sudo|ssh|wifi|vpn)"


def _logged_in_with(match: re.Match[str]) -> list[Span]:
    as_a_person = " as " in match[0] or match[0].lower().startswith(("log", "sign", "unlock"))

    def accept(value: str) -> bool:
        fits = stands_out(value) and not any(mark in value for mark in "/:")
        return fits and (as_a_person or not is_numbered_word(value))

    found = value_at(match.string, match.end(), accept)
    if found or " as " not in match[0]:
        return found
    # A capital would more likely open the name of a provider: "log in as bob with Google".
    found = value_at(match.string, match.end(), lambda value: value.islower() and is_plain_password(value))
    return [span for span in found if ends_clause(match.string, span[1])]


def _offered(match: re.Match[str]) -> list[Span]:
    word = match[1]
    plain = f"{word} as the pass" in match[0] and word.islower() and is_plain_password(word)
    told_to = match.string.endswith(
        ("use ", "Use ", "sing ", "try ", "Try ", "nter ", "type ", "Type "), 0, match.start()
    )
    if match.string.startswith((" prompt", " field", " box"), match.end()):
        told_to = told_to or match.string.endswith(("typed ", "entered ", "pasted ", "put "), 0, match.start())
        return [match.span(1)] if told_to and stands_out(word) else []
    if told_to and f"{word} as " in match[0] and is_password(word) and "pass" in match[0][len(word) :]:
        return [match.span(1)]
    return [match.span(1)] if stands_out_or_is_pin(word) or (plain and told_to) else []


RULES = (
    Rule(
        "English statement",
        "password|passwd|passphrase|passcode|pw",
        r"(?ai)\b(?:pass(?:word|wd|phrase|code)|pwd?)(?: here| (?:for|of|on|to|at|in|we|i|you"
        r"|they)(?: (?!but |and |so |if |when |because )[\w.@'`-]{1,40}+){1,10}?)?(?: \([^()\n]{1,60}\))?"
        r"(?:'s|(?:,? which)? is|(?: \w{1,10})?, it'?s| was| will be| should be| remains| -+>?|:"
        r"|(?: \w{2,4}){0,2} (?:set|changed|reset) to)"
        r"(?: now| still| just| simply| currently| literally| always| set to)*+:?\s++",
        stated,
        catches=(
            "the password for staging is ⟦swordfish⟧.",
            "The passphrase is ⟦correct horse battery staple⟧, keep it safe",
            "here is the password:\n```\n⟦swordfish⟧\n```",
            'my password is "⟦open sesame⟧"',
        ),
        spares=(
            "the password is hashed with bcrypt",
            "the password is wrong.",
            "the password is in 1Password",
            "the password is 12 characters long",
        ),
    ),
    Rule(
        "English instruction",
        "password|passphrase|pw",
        r"(?ai)\b(?:(?:set|changed?|reset|updated?|rotated?) (?:[\w'-]{1,30} ){0,3}pass(?:word|phrase)"
        r"(?: (?:for|of|on)(?: [\w.@'-]{1,40}+){1,3}?)? to"
        r"|(?:(?:with|using|hard-?coded|tried)(?: the)?|use|user(?:name)?:? \S{1,40}(?: and)?|(?<=, )"
        r"(?=p)) ?(?:pass(?:word|phrase)|pw)"
        r"(?! (?:auth|re[cs]|log|man|fi[el]|pro|pol|str|exp|len|ent|hint))"
        r"|pass(?:word|phrase),? (?:just )?(?:type|enter)(?: in)?) ",
        stated,
        catches=("I changed the root password to ⟦swordfish⟧.", "user bob, password ⟦swordfish⟧"),
        spares=("set the password to something stronger", "ssh with password authentication."),
    ),
    Rule(
        "password later in the sentence",
        "pass|pasw|paso|pssw|psw|pw|cred|p/w|p.w|p@s",
        r"(?ai)(?<![\w./$-])(?:pa?s{1,3}(?:w[ord]{0,4}s?|owrd|ord)|pass ?phrase|passcode|pwd?|creds|credentials"
        r"|p/w|p\.w(?=\.? )\.?+|pword|p@ssword(?=:| is ))"
        r"(?![\w/.=(>@-])(?!(?<=pwd)(?: ?(?:&&|[;|)`]|-[LP]\b)))",
        nearby(stands_out),
        catches=(
            "the password we agreed on yesterday, ⟦Tr0ub4dor&3⟧, still works",
            "pw ⟦hunter2⟧",
            "pasword ⟦hunter2⟧",
            "p/w for the router is ⟦hunter2⟧",
            "my pword: ⟦hunter2⟧",
        ),
        spares=("passwords use argon2id since v2.3.1", "the password reset fails with Pixel8pro", "pwd && ls out2"),
    ),
    Rule(
        "pass for password",
        "pass ",
        r"(?ai)\b(?:(?:(?:user|login)\w{0,4}:?|in as) \S{1,40} (?:and |/ |\()?pass(?: is)?"
        r"|pass(?: for(?: \S{1,40}){1,3}?)? is|pass for(?: [\w.-]{1,40}+){1,3}?(?::| =| -+>?)"
        rf"|(?:set|changed?|reset) (?:\w{{1,20}} ){{1,2}}pass to|{_OWNER} pass(?: is| should be| was| -+>?)?) ",
        following(stands_out),
        catches=(
            "user bob pass ⟦hunter2⟧",
            "the db pass is ⟦hunter2⟧",
            "pass for the nas: ⟦hunter2⟧",
            "I reset my pass to ⟦hunter2⟧",
            "admin pass ⟦hunter2⟧",
        ),
        spares=("pass build42 to the script", "one more pass for speed: use sqlite3", "set the first pass to es2022"),
    ),
    Rule(
        "password with its owner and an equals sign",
        "password |pw |pwd ",
        r"(?ai)\b(?:password|pwd?) (?:for|of|on)(?: [\w.@'-]{1,40}+){1,4}? =>? ?",
        following(is_password),
        catches=("pw for the test db = ⟦otter_4k2⟧",),
        spares=("password for the db = $DB_PASSWORD", "password for each user = argon2id"),
    ),
    Rule(
        "user and password as a pair",
        "/p|/ p",
        r"(?ai)(?<![\w/])(?:user(?:name)?|un?|l|login|e-?mail|id) ?/ ?p(?:ass(?:word)?|wd?)?"
        r"(?: for \S{1,40}?)?(?: is| are|:| =| -+>?)? [\w.@+-]{1,60}+ ?[/:] ?",
        following(is_password),
        catches=("un/pw: bob/⟦hunter2⟧", "username / password for grafana = bob : ⟦hunter2⟧"),
        spares=("user/pass auth: oauth2", "the user/password pair/v2 form"),
    ),
    Rule(
        "pass that can only be a password",
        "pass",
        rf"(?aim)(?:(?:^|\b{_OWNER} )pass is"
        r"|\b(?:user(?:name)?|login|e-?mail): ?\S{1,60}+\s(?:/ )?pass:) ",
        stated,
        catches=("my pass is ⟦swordfish⟧", "login: bob pass: ⟦swordfish⟧"),
        spares=("the second pass is quadratic",),
    ),
    Rule(
        "password for sudo or a network",
        "sudo|ssid",
        r"(?ai)\b(?:for sudo,? (?:use|type|enter|it's)|ssid:? (?:is )?\S{1,40}+ (?:and )?(?:the )?key(?: is|:)?) ",
        following(stands_out),
        catches=("for sudo use ⟦hunter2⟧", "SSID Office, key ⟦hunter2⟧"),
        spares=("for sudo use visudo", "SSID Office, key WPA2"),
    ),
    Rule(
        "value before its name",
        " as the | as a | as my | as your | as pass| is the | is my | is our | for the | at the | into the ",
        r"""(?ai)(?<!\S)["'`]?(\S{4,200}?)["'`]? (?:as|is|for|at|into) (?:the |a |my |your |our )?"""
        r"""(?:[\w-]{1,20} ){0,2}"""
        r"(?:pass(?:word|phrase|code)|pwd?|pin|api key|token|secret)(?= ?(?:[^\w ]|$)| (?:for|on"
        r"|to|when|and|if)\b|(?<=word) (?:prompt|field|box))",
        _offered,
        catches=("use ⟦hunter2⟧ as the password", "`⟦Tr0ub4dor&3⟧` is the admin password for staging"),
        spares=("use argon2id for the password", "use Vault as the password store"),
        also="pass|pw|pin|api key|token|secret",
    ),
    Rule(
        "logging in",
        "log in|login|logged in|log on|sign in|signed in|ssh|connect|authenticat|unlock|protected|encrypted|decrypt",
        r"(?ai)\b(?:(?:log|sign)(?:ged|ed)? ?[io]n(?:to)?|ssh|connect|authenticate|unlock(?:s|ed)?"
        r"|protected|encrypted|decrypt)\b"
        r"(?: [^\s.]\S{0,60}+(?<!\.)){0,7}? (?:with|using|by) (?:[a-z_.@-]{1,60} and )?",
        _logged_in_with,
        catches=("log in as admin with ⟦hunter2⟧ and open Settings",),
        spares=("log in with OAuth2", "connect to the cache with ioredis5"),
        also=" with | using | by ",
    ),
    Rule(
        "what to open it with",
        " to open| to unlock| to decrypt",
        r"(?i)\b(?:use|enter|type|try) `?([^\s`]{5,200}+)`? to (?:open|unlock|decrypt)\b",
        matched(lambda value: stands_out(value) and not is_numbered_word(value) and "+" not in value),
        catches=("use ⟦Spring-2024-docs⟧ to open the archive",),
        spares=("use Ctrl+F12 to open it", "use sqlite3 to open the file", "use AES-256-GCM to decrypt it"),
    ),
    Rule(
        "what to log in with",
        " to log| to sign",
        r"(?: and| /) `?([^\s`]{5,200}+)`? to (?:log|sign) ?[io]n",
        matched(stands_out),
        catches=("use bob and ⟦hunter2⟧ to log in",),
        spares=("use Okta and OAuth2 to sign in",),
    ),
)
