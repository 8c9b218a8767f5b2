"""Keys, tokens and codes as people tell them in English, Russian and Chinese."""

import re

from passalong.text.secrets.nearby import nearby
from passalong.text.secrets.rule import DIGITS, Rule, Span, following, matched
from passalong.text.secrets.values import is_key, is_password, is_pin, stands_out
from passalong.text.secrets.words import ends_clause

_KEY = "a1B2c3D4e5" * 2
_UNITS = (" ms", " sec", " milli", " digit", " char", " byte", " bit", " times", " сек", " раз")


def _handed_over(match: re.Match[str]) -> list[Span]:
    text, stated = match.string, match[0].endswith(" is ") or "разблокировки" in match[0]
    return [
        (start, end)
        for start, end in following(is_pin)(match)
        if ends_clause(text, end) or (stated and not text.startswith(_UNITS, end))
    ]


RULES = (
    Rule(
        "PIN or one-time code",
        "pin|otp|passcode|door code|access code|2fa code|unlock code|recovery code|backup code|verification code"
        "|alarm code|gate code|garage code|lock code|keypad code|entry code|safe code"
        "|пин|код доступа|код от|код разблокировки|验证码",
        r"(?:(?<![A-Za-z\d_])PIN|(?i:\b(?:(?:the|my|sim|card) pin|otp|passcode|pin ?code|пин(?:-?код)?|код "
        r"(?:доступа|от|разблокировки(?: [а-я]{1,20}){0,3})"
        r"|(?:door|access|2fa|unlock|recovery|backup|verification|alarm|gate|garage|lock|keypad|entry|safe) code))\b"
        r"|PIN码|验证码)"
        r"(?:[^\d\n.,]{0,30}?(?: is| to|:|[—是为：]|,? (?:enter|type|use|it'?s|введи|вводи))"
        r"| (?:от|для|к) [а-я]{1,20})? ?",
        _handed_over,
        catches=("the PIN for the test card is ⟦4821⟧.", "пин-код ⟦4821⟧"),
        spares=("pin numpy to 2024", "the exit code is 1001"),
        also=DIGITS,
    ),
    Rule(
        "PIN or code with few words around it",
        "pin|code",
        # A version has dots, follows its package's name or begins with a year. A board's pins have few digits.
        r"(?ai)(?<![\w./-])(?<!\bto )(?<!\bwe )(?<!please )(?<!pls )(?<!just )"
        r"(?:pin(?: is|'?s| was)? (?!(?:19|20)\d\d)|(?:door|gate|garage|alarm|lock|keypad|safe) code(?:'s| is|:)? )"
        r"(\d{4,8})(?![\w-]|[.,]\d)",
        lambda match: [match.span(1)] if ends_clause(match.string, match.end()) else [],
        catches=("pin ⟦7305⟧", "atm pin is ⟦730518⟧ btw", "the pin's ⟦7305⟧", "gate code: ⟦7305⟧#"),
        spares=("pin 2024", "pin 1100.2", "pin 13 is the LED", "we need to pin 4100", "pin 4100 as the minimum"),
        also=DIGITS,
    ),
    Rule(
        "key or token later in the sentence",
        "token|key|secret|токен|ключ|секрет|密钥|秘钥|令牌",
        r"(?i)(?<![a-z_./$-])(?<!public )(?<!primary )(?<!cache )(?<!idempotency )(?<!публичный )(?<!открытый )"
        r"(?:(?:token|(?:api)?key|secret)(?![a-z_/.=(>-])|токен|ключ|секрет|密钥|秘钥|令牌)",
        nearby(lambda value: len(value) >= 16 and is_key(value) and stands_out(value) and "/." not in value),
        catches=(f"the API key for billing is ⟦{_KEY}⟧.", f"токен бота ⟦{_KEY}⟧", f"密钥是⟦{_KEY}⟧。"),
        spares=("tokens expire after 15 minutes", "the token fix is commit " + "3f9a1c07be" * 4),
    ),
    Rule(
        "key or token stated",
        "token|key|secret",
        r"(?ai)\b(?:token|(?:api|access|secret|license) key|secret)(?: for(?: \S{1,40}+){1,3}?)? is:? ",
        following(lambda value: stands_out(value) or (is_key(value) and ":" not in value)),
        catches=("the API key is ⟦3f9a1c07-be3f-4a1c-87be-3f9a1c07be3f⟧", "the JWT secret is ⟦hunter2⟧"),
        spares=("the primary key is user_id", "the token is base64-encoded"),
    ),
    Rule(
        "key or token for a service, in Russian",
        "токен|ключ",
        r"(?i)\b(?:токен|ключ) (?:для|от|к)(?: (?!коммит|в |из )\S{1,30}+){1,3}? (?=[\w-]{32})",
        following(is_key),
        catches=("токен для склада вот ⟦3f9a1c07-be3f-4a1c-87be-3f9a1c07be3f⟧",),
        spares=("ключ для кэша сломал коммит " + "3f9a1c07be" * 4,),
    ),
    Rule(
        "wallet key in a list of accounts",
        "accounts",
        r"""accounts["']?: ?\[\s*+["'`]((?:0x)?[\da-fA-F]{64})\b""",
        matched(),
        catches=('accounts: ["⟦0x' + "3f9a1c07" * 8 + '⟧"]',),
        spares=('accounts: ["0x' + "3f9a1c07" * 5 + '"]',),
        also="[",
    ),
    Rule(
        "recovery phrase",
        "seed phrase|recovery phrase|mnemonic",
        # Phrases come in threes, and no word list has "the".
        r"(?i)(?:phrase|mnemonic)(?: is)?[:= ]{1,3}[\"']?"
        r"((?-i:(?:(?: ?(?!the )[a-z]{3,8}+\b){3}){4,8}))",
        matched(),
        catches=("seed phrase: ⟦" + "apple river " * 5 + "lemon tiger⟧",),
        spares=("the seed phrase is never stored",),
    ),
    Rule(
        "secret key stated",
        "secret key|secret access key|shared secret|signing secret|jwt secret",
        r"(?ai)\b(?:secret (?:access )?key|(?:shared|signing|jwt) secret) is:? ",
        following(is_password),
        catches=("the secret key is ⟦blue-otter-42⟧",),
        spares=("the secret key is rotated monthly",),
    ),
    Rule(
        "seed for one-time codes",
        "otp|2fa|mfa",
        r"(?a)(?i:otp|2fa|mfa)[^\n.]{0,60}?\b([A-Z2-7]{16,64}+)\b",
        matched(lambda seed: not seed.isalpha()),
        catches=("TOTP seed ⟦" + "QW3RT5YU" * 2 + "⟧ for the bot",),
        spares=("TOTP fails with UNAUTHENTICATEDUSER",),
        also=DIGITS,
    ),
    Rule(
        "disk recovery key",
        "recovery key|recovery password|bitlocker",
        r"(?a)\b(?:\d{6}(?:-\d{6}){7}|[A-Z\d]{4}(?:-[A-Z\d]{4}){5,6})\b",
        matched(lambda key: not key.startswith("XXXX")),
        catches=("recovery key ⟦" + "-".join(["135795"] * 8) + "⟧",),
        spares=("the recovery key was printed on 2024-05-01",),
    ),
    Rule(
        "key or secret stated in Russian or Chinese",
        "секрет|密钥|秘钥",
        r"(?i)\bсекрет(?:ный ключ)?(?: (?:для|от) \S{1,30})?(?::| [—–-])? |[密秘]钥(?:是|为|用|：|:) ?",
        following(
            lambda value: is_password(value) and (stands_out(value) or value[-3:].isdigit()) and ":" not in value
        ),
        catches=("секрет для вебхука ⟦hook_S3cret⟧", "秘钥用 ⟦blue-otter-2024⟧ 就可以"),
        spares=("密钥用 RSA2048", "секрет для ингресса api-tls"),
    ),
)
