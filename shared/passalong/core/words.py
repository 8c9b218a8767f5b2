"""Text as search terms: English and Russian stems, pairs of Chinese, Japanese and Korean letters, identifiers."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

try:
    import Stemmer
except ImportError:  # It has no wheel for the newest Python.
    import snowballstemmer

    Stemmer = None

_TOKEN = re.compile(r"\w+(?:[-./\\:@']\w+)*(?:\+\+|#)?")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_CHINESE = re.compile(r"([\u3400-\u9fff]+)")
# A run of hiragana, of katakana or of hangul. Particles are written without a space, also after a Latin word.
_SYLLABLES = re.compile(r"([ぁ-ゖ]+|[ァ-ヺー]+|[가-힣]+)")
_KOREAN_ENDINGS = re.compile(
    r"(?:[은는이가을를의에도만로와과들]|에서|에게|으로|부터|까지|보다|처럼|마다|이다|입니다"
    r"|[하한할함해했된될됨돼]|[하한했된됐]다|합니다|됩니다|하[고기면지자여]|해[요서야줘]|[하주]세요|하나요|되[는고면지])+$"
)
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
    我们 这个 那个 一下 什么 怎么 可以 帮我 好的 谢谢
    은 는 이 가 을 를 의 에 도 만 로 와 과 에서 으로 그 것 수 좀 안 때 왜 뭐 네
    우리 이거 그거 언제 어디 한다 하는 해줘 해요
    어떻게 합니다 하나요 하세요 주세요""".split()  # noqa: SIM905
)


def terms(text: str) -> list[str]:
    """Every term in order. An identifier gives its parts and its joined form."""
    return [stem(word) for token in _by_script(text) for word in _words(token)]


def key_terms(text: str) -> list[str]:
    """The distinct terms that are not stop words. Hiragana, which mostly spells grammar, counts among those."""
    return list(dict.fromkeys(map(stem, filter(_is_key, _distinct_words(text)))))


def typed_words(text: str) -> list[str]:
    """The distinct words of a search, not stemmed. Stop words count only if there are no others."""
    found = _distinct_words(text)
    return list(filter(_is_key, found)) or found


def identifiers(text: str) -> dict[str, str]:
    """Paths, snake_case, camelCase and the like, by their joined forms: terms that match only exactly."""
    return {stem(_words(token)[0]): token for token in dict.fromkeys(_by_script(text)) if is_identifier(token)}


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
        _stemmers[language] = _stemmer(language)
    root = _stemmers[language](word)
    # The vowel of веток and ошибок is missing from their other forms.
    return root[:-2] + "к" if len(root) > 4 and root.endswith(("ок", "ек")) else root


def _stemmer(language: str) -> Callable[[str], str]:
    compiled: Callable[[str], str] | None = Stemmer and Stemmer.Stemmer(language).stemWord
    # The one in plain Python keeps the word that it works on, so threads cannot share it.
    return compiled or lru_cache(10_000)(lambda word: snowballstemmer.stemmer(language).stemWord(word))


def _by_script(text: str) -> list[str]:
    """As `tokens`, split further where kana or hangul begins or ends. Stored digests rely on `tokens` as it is."""
    found = tokens(text)
    return found if text.isascii() else _TOKEN.findall(_SYLLABLES.sub(r" \1 ", " ".join(found)))


def _distinct_words(text: str) -> list[str]:
    return list(dict.fromkeys(word for token in dict.fromkeys(_by_script(text)) for word in _words(token)))


def _is_key(word: str) -> bool:
    return word not in STOP_WORDS and not "ぁ" <= word[0] <= "ゖ"


def _pairs(run: str) -> list[str]:
    return [run[i : i + 2] for i in range(len(run) - 1)]


def _syllable_words(run: str) -> list[str]:
    """Pairs of syllables, which match within compounds. A Korean word first loses its particles and endings."""
    if run in STOP_WORDS:
        return [run]
    if run[0] < "가":
        run = run.rstrip("ー")  # サーバ and サーバー are one word.
    elif len(run) == 2 and _KOREAN_ENDINGS.match(run, 1):
        return [run, run[0]]  # 키는 is a short word with a particle, but 결과 is one word.
    elif ending := _KOREAN_ENDINGS.search(run, 2):
        run = run[: ending.start()]
    return _pairs(run) or list(run)


def _words(token: str) -> list[str]:
    if token[0] >= "ぁ":
        if is_chinese(token):
            return [*token, *_pairs(token)]
        if _SYLLABLES.match(token):
            return _syllable_words(token[:_LONGEST])
    token = token[: _LONGEST * 4].removesuffix("'s").replace("'", "")
    if token.isalpha() and (token[1:].islower() or token.isupper() or len(token) == 1):
        return [token.lower()[:_LONGEST]]
    parts = [part.lower()[:_LONGEST] for part in _PART.findall(token)]
    joined = "".join(parts)[-_LONGEST:] + ("plusplus" if token[-1] == "+" else "sharp" * (token[-1] == "#"))
    if len(parts) < 2:
        return [joined] if joined else []
    file = "".join(_PART.findall(token.rpartition("/")[2])).lower()[-_LONGEST:] if "/" in token else ""
    return [joined, *parts, *([file] if file and file not in parts else [])]
