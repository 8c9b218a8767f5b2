"""Text as search terms: English and Russian stems, Chinese characters and pairs, code identifiers."""

import re
import unicodedata
from collections.abc import Callable

import Stemmer

_TOKEN = re.compile(r"\w+(?:[-./\\:@']\w+)*(?:\+\+|#)?")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_CHINESE = re.compile(r"([\u3400-\u9fff]+)")
_LONGEST = 64
_stemmers: dict[str, Callable[[str], str]] = {}

STOP_WORDS = frozenset(
    """a about after again all also am an and any are as at be because been before being but by can cant
    could did didnt do does doesnt doing dont for from get got had has have he her here him his how i id if ill
    im in into is isnt it its ive just let lets me more my no not now of off ok okay on once one only or other
    our out over please pls same she should so some such than thank thanks that thats the their them then there
    these they this those to too up us very was we were what whats when where which while who why will with
    would yes you your
    а бы был была были было быть в вам вас во вот все вы да давай для до его ее если есть еще же за и из или им их
    к как какая какие какой когда кто ли мне мы на надо нам нас наш не нет но ну о об он она они от по пожалуйста
    при с со спасибо так там то тут ты у уже чем что чтобы эта эти это этот я
    的 了 是 在 我 你 他 们 这 那 个 吗 呢 吧 啊 和 就 都 也 把 请 帮 一 下 有 不 要 么 什 怎 好
    我们 这个 那个 一下 什么 怎么 可以 帮我 好的 谢谢""".split()  # noqa: SIM905
)


def terms(text: str) -> list[str]:
    """Every term in order. An identifier gives its parts and its joined form."""
    return [stem(word) for token in tokens(text) for word in _words(token)]


def key_terms(text: str) -> list[str]:
    """The distinct terms that are not stop words."""
    words = dict.fromkeys(word for token in dict.fromkeys(tokens(text)) for word in _words(token))
    return list(dict.fromkeys(stem(word) for word in words if word not in STOP_WORDS))


def identifiers(text: str) -> dict[str, str]:
    """Paths, snake_case, camelCase and the like, by their joined forms: terms that match only exactly."""
    return {stem(_words(token)[0]): token for token in dict.fromkeys(tokens(text)) if is_identifier(token)}


def tokens(text: str) -> list[str]:
    """Words, identifiers and runs of Chinese, in their own letter case."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("ё", "е").replace("Ё", "Е")
        if max(text) >= "\u3400":
            text = _CHINESE.sub(r" \1 ", text)
    return _TOKEN.findall(text)


def is_identifier(token: str) -> bool:
    """Whether a token is a name from code rather than a word or a number."""
    plain = token.replace("'", "").replace("-", "")
    if plain.isalpha():
        return plain.isascii() and not (plain[1:].islower() or plain.isupper() or len(plain) == 1)
    return any(character.isalpha() for character in plain)


def is_chinese(token: str) -> bool:
    """Whether a token is a run of Chinese characters."""
    return "\u3400" <= token[0] <= "\u9fff"


def stem(word: str) -> str:
    """The stem of a lower-case word."""
    if len(word) < 3 or is_chinese(word):
        return word
    language = "english" if word.isascii() else "russian"
    if language not in _stemmers:
        _stemmers[language] = Stemmer.Stemmer(language).stemWord
    root = _stemmers[language](word)
    # The vowel of веток and ошибок is missing from their other forms.
    return root[:-2] + "к" if len(root) > 4 and root.endswith(("ок", "ек")) else root


def _words(token: str) -> list[str]:
    if is_chinese(token):
        return [*token, *(token[i : i + 2] for i in range(len(token) - 1))]
    token = token[: _LONGEST * 4].removesuffix("'s").replace("'", "")
    if token.isalpha() and (token[1:].islower() or token.isupper() or len(token) == 1):
        return [token.lower()[:_LONGEST]]
    parts = [part.lower()[:_LONGEST] for part in _PART.findall(token)]
    joined = "".join(parts)[-_LONGEST:] + ("plusplus" if token[-1] == "+" else "sharp" * (token[-1] == "#"))
    if len(parts) < 2:
        return [joined] if joined else []
    file = "".join(_PART.findall(token.rpartition("/")[2])).lower()[-_LONGEST:] if "/" in token else ""
    return [joined, *parts, *([file] if file and file not in parts else [])]
