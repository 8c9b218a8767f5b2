"""Passwords as people tell them in Russian."""

from passalong.text.secrets.nearby import nearby
from passalong.text.secrets.rule import Rule, following, matched
from passalong.text.secrets.values import is_password, stands_out, stands_out_or_is_pin
from passalong.text.secrets.words import stated

_RUSSIAN_PREDICATES = ("ый", "ий", "ой", "ен", "ан", "ся", "ть", "но", "ет", "ит", "же", "ше", "то", "строка")


def _is_no_remark(phrase: str) -> bool:
    first, second, *_ = phrase.lower().split()
    return len(first) > 2 and not (first.endswith(_RUSSIAN_PREDICATES) or second.endswith(_RUSSIAN_PREDICATES))


RULES = (
    Rule(
        "Russian statement",
        "парол",
        r"(?i)парол(?:ь|ем|ьная фраза)(?:(?: (?:от|для|к) \S{1,40})?(?: [а-я]{1,20}){0,3}?"
        r"(?: [—–-]|:| это| теперь| будет| сейчас| стал| такой| там| тоже)"
        r"| (?:рута|админа|администратора|базы)"
        r"| (?:от|для|к|на(?= \w+ \d)) [а-я]{1,20})?\s++",
        stated,
        catches=("пароль от базы ⟦swordfish⟧", "Пароль: «⟦два слова⟧»", "с паролем ⟦123456⟧"),
        spares=("пароль хешируется через bcrypt", "пароль от базы лежит в Vault"),
    ),
    Rule(
        "Russian password as one word",
        "парол",
        r"(?im)пароль(?: (?:от|для|к) \w{1,20})?(?: [—–-]|:) ([а-яё]{4,30})(?=\.? *$)",
        matched(lambda word: not word.lower().endswith(_RUSSIAN_PREDICATES)),
        catches=("пароль от вайфая: ⟦ромашка⟧",),
        spares=("Пароль: обязателен", "пароль — неверный.", "пароль — секрет"),
    ),
    Rule(
        "Russian password in Cyrillic",
        "парол|кодовое слово",
        r"(?i)(?:парол(?:ь|ем)|кодовое слово)(?: \S{1,20}){0,3}?[ :—–-]{1,3}(?=[а-яё]{3,40}[\d_!])",
        following(is_password),
        catches=("пароль от вайфая ⟦Ромашка2024⟧",),
        spares=("пароль неверный!",),
    ),
    Rule(
        "Russian phrase for a key",
        "кодовая фраза|парольная фраза",
        r"(?im)(?:кодовая|парольная) фраза (?:от|для|к) \w{1,20}:? (?:— )?(\w{1,20}+(?: \w{1,20}+){1,7})(?=[,.]|$)",
        matched(_is_no_remark),
        catches=("кодовая фраза от ключа ⟦кот на крыше 7⟧, добавь его",),
        spares=("кодовая фраза от ключа лежит в сейфе.", "кодовая фраза для ключа не нужна"),
    ),
    Rule(
        "Russian change or login",
        "парол|под |как ",
        r"(?i)пароль(?: \S{1,30}){0,3}? на (?=\S{4,99}(?: *$|[,.]| и ))|\b(?:под"
        r"|как) [\w.@-]{1,40} (?:с|/) ",
        following(stands_out),
        catches=("смени пароль на ⟦hunter2⟧", "зайди под admin с ⟦hunter2⟧"),
        spares=("смени пароль на сервере", "собери под linux с python3.12"),
        also="парол|зай|захо|вой|вхо|логин",
    ),
    Rule(
        "Russian password later in the sentence",
        "парол|порол|парль|пароь|праоль|пасс|кодовое слово|кодовая фраза|для входа|судо|sudo",
        r"(?i)п[ао]рол(?!он)[а-я]*|\b(?:пасс(?:ворд)?|парль|пароь|праоль)\b|кодовое слово"
        r"|для входа(?=:| (?:использ|введ|ввод))|\b(?:судо|sudo)(?=(?: спросит| попросит)?,? (?:введи|вводи))",
        nearby(stands_out),
        catches=("поменял пароль админа на сервере, теперь ⟦hunter2⟧", "если sudo попросит, введи ⟦hunter2⟧"),
        spares=("пароли хешируем argon2id",),
    ),
    Rule(
        "Russian value before its name",
        "парол",
        r"(?<![!-~])([!-~]{4,200}+) ?(?:как пароль|в качестве пароля|[—-]? ?это (?:\w{1,12} )?пароль|[—-] пароль)",
        matched(stands_out_or_is_pin),
        catches=("используй ⟦hunter2⟧ как пароль", "⟦Zima2025!⟧ — пароль от архива"),
        spares=("не используй email как пароль",),
    ),
)
