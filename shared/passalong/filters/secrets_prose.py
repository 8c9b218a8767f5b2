"""Secrets as people tell them in English, Russian and Chinese."""

from __future__ import annotations

from passalong.core.patterns import lazy
from passalong.filters.secrets_rule import Rule, following, matched, value_at
from passalong.filters.secrets_values import is_key, is_numbered_word, is_password, stands_out
from passalong.filters.secrets_words import ends_clause, is_ordinary, is_plain_password, stated_password

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Callable

    from passalong.filters.secrets_rule import Finder, Span

_KEY = "a1B2c3D4e5" * 2
_REACH = 110
_WORD = lazy(r"[!-~]+|[^\s!-~]+")
# After these, the sentence is about a feature: "the password reset fails on Pixel8".
_TOPICS = (
    " reset hash hashes hashing policy field form page screen manager managers validation validator strength"
    " length rules prompt input flow endpoint auth authentication file column bug test tests button service"
    " count limit budget usage refresh expiry rotation bucket id name fingerprint helper"
    " handler handling provider link "
)
# After these comes a place, an owner or a tool, and no secret.
_OWNERS = (
    " for of on in at by via into under inside the a an our my user username host server"
    " account branch commit"
    " sha id version table class call calls see uses от для к в на из у через логин коммит 账号 用户名 "
)
_RUSSIAN_PREDICATES = ("ый", "ий", "ой", "ен", "ан", "ся", "ть", "но", "ет", "ит", "же", "ше", "то", "строка")
_CUES = " is was it's its be now use try type to from or : - — = это теперь будет на "


def _nearby(accept: Callable[[str], bool]) -> Finder:
    """The secrets are the words that `accept` picks from the rest of the sentence."""

    def find(match: re.Match[str]) -> list[Span]:
        text, previous = match.string, ""
        spans: list[Span] = []
        # The next mention reads on from there, so no word is judged twice.
        following_mention = match.re.search(text, match.end(), match.end() + _REACH)
        limit = following_mention.start() if following_mention else match.end() + _REACH
        for found in _WORD.finditer(text, match.end(), limit):
            word = found[0].lower()
            if (not previous and f" {word} " in _TOPICS) or "。" in word:
                break
            start = found.end() - len(word.lstrip("(:="))
            if not (word.isalpha() and len(word) < 12) and (not previous or f" {previous} " not in _OWNERS):
                announced = not previous or f" {previous} " in _CUES or previous[-1] in ":：是为"
                spans += [
                    (begin, end)
                    for begin, end in value_at(text, start, accept)
                    if announced or not is_numbered_word(text[begin:end])
                ]
            if word.endswith(".") or (text.startswith("\n", found.end()) and not word.endswith(":")):
                break
            previous = word
        return spans

    return find


def _stated(match: re.Match[str]) -> list[Span]:
    return stated_password(match.string, match.end())


def _second_of_pair(match: re.Match[str]) -> list[Span]:
    user, sign = match[1], match[2]
    if is_ordinary(user) and user != "user":
        return []
    if sign.strip() != sign or user in ("admin", "root", "guest"):
        return _stated(match)
    if is_numbered_word(user) and user[0].isupper():
        return []  # React18/Next14
    return value_at(match.string, match.end(), lambda value: stands_out(value) and "/" not in value)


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


def _is_unmistakable(value: str) -> bool:
    has_every_kind = not (value.islower() or value.isupper()) and any(map(str.isdigit, value))
    word = value.rstrip("!")
    exclaimed = word.isalnum() and (sum(map(str.isdigit, word)) < 3 or word == value)
    return has_every_kind and not exclaimed and "&&" not in value and is_password(value)


def _handed_over(match: re.Match[str]) -> list[Span]:
    return [span for span in following(_is_pin)(match) if ends_clause(match.string, span[1])]


def _is_pin(value: str) -> bool:
    digits = value.replace("-", "").replace(" ", "")
    return digits.isdigit() and 4 <= len(digits) <= 12


def _offered(match: re.Match[str]) -> list[Span]:
    word = match[1]
    plain = f"{word} as the pass" in match[0] and word.islower() and is_plain_password(word)
    told_to = match.string.endswith(("se ", "ry ", "ter ", "ype "), 0, match.start())  # use, try, enter, type
    return [match.span(1)] if _is_named_before(word) or (plain and told_to) else []


def _is_named_before(value: str) -> bool:
    return stands_out(value) or _is_pin(value)


RULES = (
    Rule(
        "English statement",
        "password|passwd|passphrase|passcode|pw",
        lazy(
            r"(?ai)\b(?:pass(?:word|wd|phrase|code)|pwd?)(?: here| (?:for|of|on|to|at|in|we|i|you"
            r"|they)(?: [\w.@'-]{1,40}+){1,5}?)?"
            r"(?:'s| is| was| will be| should be| remains| -+>?|:|(?: \w{2,4}){0,2} (?:set|changed|reset) to)"
            r"(?: now| still| just| simply| currently| literally| always| set to)*+:?\s++"
        ),
        _stated,
        catches=(
            "the password for staging is ⟦swordfish⟧.",
            "The passphrase is ⟦correct horse battery staple⟧, keep it safe",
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
        "password|passphrase",
        lazy(
            r"(?ai)\b(?:(?:set|changed?|reset|updated?|rotated?) (?:[\w'-]{1,30} ){0,3}pass(?:word|phrase)"
            r"(?: (?:for|of|on)(?: [\w.@'-]{1,40}+){1,3}?)? to"
            r"|(?:(?:with|using)(?: the)?|use|user(?:name)?:? \S{1,40}(?: and)?|(?<=, )"
            r"(?=pass)) ?pass(?:word|phrase)"
            r"(?! (?:auth|re[cs]|log|man|fi[el]|pro|pol|str|exp|len|ent|hint))"
            r"|pass(?:word|phrase),? (?:just )?(?:type|enter)(?: in)?) "
        ),
        _stated,
        catches=("I changed the root password to ⟦swordfish⟧.", "user bob, password ⟦swordfish⟧"),
        spares=("set the password to something stronger", "ssh with password authentication."),
    ),
    Rule(
        "password later in the sentence",
        "pass|pw|cred",
        lazy(r"(?ai)(?<![\w./$-])(?:pass(?:words?|wd|phrase|code)|pwd?|creds|credentials)\b(?![\w/.=(>@-])"),
        _nearby(stands_out),
        catches=("the password we agreed on yesterday, ⟦Tr0ub4dor&3⟧, still works", "pw ⟦hunter2⟧"),
        spares=("passwords use argon2id since v2.3.1", "the password reset fails with Pixel8pro"),
    ),
    Rule(
        "pass for password",
        "pass ",
        lazy(r"(?ai)\b(?:(?:user|login)\w{0,4}:? \S{1,40} (?:and |/ )?pass(?: is)?|pass(?: for \S{1,40})? is) "),
        following(stands_out),
        catches=("user bob pass ⟦hunter2⟧", "the db pass is ⟦hunter2⟧"),
        spares=("pass build42 to the script",),
    ),
    Rule(
        "value before its name",
        " as the | as a | as my | as your | as pass| is the | is my | is our | for the ",
        lazy(
            r"""(?ai)(?<!\S)["'`]?(\S{4,200}?)["'`]? (?:as|is|for) (?:the |a |my |your |our )?"""
            r"""(?:[\w-]{1,20} ){0,2}"""
            r"(?:pass(?:word|phrase|code)|pwd?|pin|api key|token|secret)(?= ?(?:[^\w ]|$)| (?:for|on"
            r"|to|when|and|if)\b)"
        ),
        _offered,
        catches=("use ⟦hunter2⟧ as the password", "`⟦Tr0ub4dor&3⟧` is the admin password for staging"),
        spares=("use argon2id for the password", "use Vault as the password store"),
        also="pass|pw|pin|api key|token|secret",
    ),
    Rule(
        "logging in",
        "log in|login|logged in|log on|sign in|signed in|ssh|connect|authenticat|unlock|protected|encrypted",
        lazy(
            r"(?ai)\b(?:(?:log|sign)(?:ged|ed)? ?[io]n(?:to)?|ssh|connect|authenticate|unlock"
            r"|protected|encrypted)\b"
            r"(?: [^\s.]\S{0,60}+(?<!\.)){0,7}? (?:with|using|by) (?:[a-z_.@-]{1,60} and )?"
        ),
        _logged_in_with,
        catches=("log in as admin with ⟦hunter2⟧ and open Settings",),
        spares=("log in with OAuth2", "connect to the cache with ioredis5"),
        also=" with | using | by ",
    ),
    Rule(
        "what to log in with",
        " to log| to sign",
        lazy(r"(?: and| /) `?([^\s`]{5,200}+)`? to (?:log|sign) ?[io]n"),
        matched(stands_out),
        catches=("use bob and ⟦hunter2⟧ to log in",),
        spares=("use Okta and OAuth2 to sign in",),
    ),
    Rule(
        "user and password as a pair",
        "cred|login|log in|sign in|account|/pass|логин|учетк|учётк|доступ|кред|账号|账户|登录",
        lazy(
            r"(?i)(?:\b(?:creds|credentials|log ?in|sign in|account|user/pass)|логин|уч[её]тк|доступ"
            r"|креды|账号|账户|登录)"
            r"[^\n.]{0,50}?(?<![!-9;-~])`?([a-z][\w.@+-]{1,60}+)`?( / |/|:(?!//| ))"
        ),
        _second_of_pair,
        catches=("creds are bob / ⟦swordfish⟧", "the login is admin:⟦hunter2⟧", "账号 admin/⟦hunter2⟧"),
        spares=("credentials live in config/prod2.yml", "the login and/or signup page", "login on db:5432"),
        also="/|:",
    ),
    Rule(
        "password after a well-known user",
        "admin|root",
        lazy(r"\b(?:admin|root)(?: / |:(?=\S)| p: ?)"),
        following(lambda value: stands_out(value) and not any(mark in value for mark in "/:")),
        catches=("Grafana takes admin / ⟦hunter2⟧",),
        spares=("chown root:root a", "admin / editor"),
        also=" / |:",
    ),
    Rule(
        "password by its shape alone",
        "!|@|#|$|%|^|&|*",
        # The first lookahead spares Repo#12 and Action@v4.
        lazy(
            r"(?a)(?<![!-~])(?![\w-]++(?:#|@v?)\d\d?\b|\w++#\d++\b)[^\W_][A-Za-z\d!@#$%^&*]{7,63}+"
            r"(?![\w/(=-]|\.\w)"
        ),
        matched(_is_unmistakable),
        catches=("it takes root and ⟦Tr0ub4dor&3⟧.",),
        spares=("see MyRepo#1234 and setupNode@v4", "We moved to React18!", "Ann2@Example.com"),
    ),
    Rule(
        "PIN or one-time code",
        "pin|code|otp|пин|код|验证码",
        lazy(
            r"(?:\bPIN|(?i:\b(?:(?:the|my|sim|card) pin|otp|passcode|pin ?code|пин(?:-?код)?|код "
            r"(?:доступа|от)"
            r"|(?:door|access|2fa|unlock|recovery|backup|verification|alarm) code))\b|PIN码|验证码)"
            r"(?:[^\d\n.,]{0,30}?(?: is| to|:|[—是为：])| (?:от|для|к) [а-я]{1,20})? ?"
        ),
        _handed_over,
        catches=("the PIN for the test card is ⟦4821⟧.", "пин-код ⟦4821⟧"),
        spares=("pin numpy to 2024", "the exit code is 1001"),
        also="0|1|2|3|4|5|6|7|8|9",
    ),
    Rule(
        "key or token later in the sentence",
        "token|key|secret|токен|ключ|секрет|密钥|秘钥|令牌",
        lazy(
            r"(?i)(?<![a-z_./$-])(?<!public )(?<!primary )(?<!cache )(?<!idempotency )"
            r"(?:(?:token|(?:api)?key|secret)(?![a-z_/.=(>-])|токен|ключ|секрет|密钥|秘钥|令牌)"
        ),
        _nearby(lambda value: len(value) >= 16 and is_key(value) and stands_out(value) and "/." not in value),
        catches=(f"the API key for billing is ⟦{_KEY}⟧.", f"токен бота ⟦{_KEY}⟧", f"密钥是⟦{_KEY}⟧。"),
        spares=("tokens expire after 15 minutes", "the token fix is commit " + "3f9a1c07be" * 4),
    ),
    Rule(
        "key or token stated",
        "token|key|secret",
        lazy(r"(?ai)\b(?:token|(?:api|access|secret|license) key|secret)(?: for(?: \S{1,40}+){1,3}?)? is:? "),
        following(lambda value: stands_out(value) or is_key(value)),
        catches=("the API key is ⟦3f9a1c07-be3f-4a1c-87be-3f9a1c07be3f⟧", "the JWT secret is ⟦hunter2⟧"),
        spares=("the primary key is user_id", "the token is base64-encoded"),
    ),
    Rule(
        "recovery phrase",
        "seed phrase|recovery phrase|mnemonic",
        lazy(r"(?i)(?:phrase|mnemonic)(?: is)?[:= ]{1,3}[\"']?((?-i:[a-z]{3,8}(?: [a-z]{3,8}){11,23}))\b"),
        matched(lambda phrase: " the " not in phrase),
        catches=("seed phrase: ⟦" + "apple river " * 5 + "lemon tiger⟧",),
        spares=("the seed phrase is never stored",),
    ),
    Rule(
        "Russian statement",
        "парол",
        lazy(
            r"(?i)парол(?:ь|ем|ьная фраза)(?:(?: (?:от|для|к) \S{1,40})?(?: [а-я]{1,20}){0,3}?"
            r"(?: [—–-]|:| это| теперь| будет)"
            r"| (?:рута|админа|администратора|базы)| (?:от|для|к) [а-я]{1,20})?\s++"
        ),
        _stated,
        catches=("пароль от базы ⟦swordfish⟧", "Пароль: «⟦два слова⟧»", "с паролем ⟦123456⟧"),
        spares=("пароль хешируется через bcrypt", "пароль от базы лежит в Vault"),
    ),
    Rule(
        "Russian password as one word",
        "парол",
        lazy(r"(?im)пароль(?: (?:от|для|к) \w{1,20})?(?: [—–-]|:) ([а-яё]{4,30})(?=\.? *$)"),
        matched(lambda word: not word.lower().endswith(_RUSSIAN_PREDICATES)),
        catches=("пароль от вайфая: ⟦ромашка⟧",),
        spares=("Пароль: обязателен", "пароль — неверный.", "пароль — секрет"),
    ),
    Rule(
        "Russian password in Cyrillic",
        "парол",
        lazy(r"(?i)парол(?:ь|ем)(?: \S{1,20}){0,3}?[ :—–-]{1,3}(?=[а-яё]{3,40}[\d_!])"),
        following(is_password),
        catches=("пароль от вайфая ⟦Ромашка2024⟧",),
        spares=("пароль неверный!",),
    ),
    Rule(
        "Russian or Chinese password later in the sentence",
        "парол|пасс|密码|密碼|口令",
        lazy(r"(?i)парол[а-я]*|\bпасс\b|密码|密碼|口令"),
        _nearby(stands_out),
        catches=(
            "поменял пароль админа на сервере, теперь ⟦hunter2⟧",
            "密码已经换了，新的是⟦hunter2⟧，别外传",
        ),
        spares=("пароли хешируем argon2id", "密码用sha256加盐"),
    ),
    Rule(
        "Russian change or login",
        "парол|под |как ",
        lazy(
            r"(?i)пароль(?: \S{1,30}){0,3}? на (?=\S{4,99}(?: *$|[,.]| и ))|\b(?:под"
            r"|как) [\w.@-]{1,40} (?:с|/) "
        ),
        following(stands_out),
        catches=("смени пароль на ⟦hunter2⟧", "зайди под admin с ⟦hunter2⟧"),
        spares=("смени пароль на сервере", "собери под linux с python3.12"),
        also="парол|зай|захо|вой|вхо|логин",
    ),
    Rule(
        "Chinese login",
        "登录|登陆",
        lazy(r"用 ?[!-~]{1,40}+ ?和 ?([!-~]{5,200}+) ?登[录陆]"),
        matched(stands_out),
        catches=("用admin和⟦hunter2⟧登录",),
        spares=("用GitHub和OAuth2登录",),
    ),
    Rule(
        "Chinese statement",
        "密码|密碼|口令",
        lazy(r"(?:密码|密碼|口令)(?:\w{0,4}?(?:是|为|為|成))?[ :：=]{0,3}+"),
        _stated,
        catches=("密码是⟦swordfish⟧。", "账号admin 密码⟦123456⟧", "把密码改成⟦hunter2⟧然后重启"),
        spares=("密码是用bcrypt加密的", "密码为8位以上"),
    ),
    Rule(
        "Russian or Chinese value before its name",
        "как пароль|качестве пароля|это пароль|作为密码|当密码|做密码",
        lazy(
            r"(?<![!-~])([!-~]{4,200}+) ?(?:как пароль|в качестве пароля|[—-]? ?это пароль|(?:作为|当"
            r"|做)密码)"
        ),
        matched(_is_named_before),
        catches=("используй ⟦hunter2⟧ как пароль", "用⟦hunter2⟧作为密码"),
        spares=("не используй email как пароль",),
    ),
)
