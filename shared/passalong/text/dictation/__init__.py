"""Hear explicit requests to remember. What is heard here is stored unjudged, so doubt means silence."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from passalong.text import languages
from passalong.text.dictation.phrases import LANGUAGES, Phrases, phrases_from
from passalong.text.languages.language import Language
from passalong.text.long_prompts import within_limit
from passalong.text.machine_text import own_words, unquoted

_LONGEST_ORDER, _LONGEST_LEAD_IN, _LONGEST_ITEM_MARK = 160, 16, 8
_INTRODUCES_PASTE = (
    r"article|blog|post\b|e-?mail|readme|says|said|wrote|translate|summari|proofread|paste|text\b|transcript"
    r"|label|tooltip|examples?\b|стать|письм|перевед|текст|пишет|文章|翻译|邮件|总结|写道"
    r"|tradu[cizr]|resum(?:e est|a )|articulo|artigo|artikel|correo|courriel|texto|texte|ubersetz|ejemplo|exempl[eo]"
    r"|beispiel|翻訳|要約|記事|メール|번역|요약|메일"
)
_SENTENCE = re.compile(r"\S(?:[^\n.!?。！？]+|[.!?](?!\s))*[.!?。！？]*")
_CLAUSE_START = re.compile(r"[,;，；] ?| [-—–] | (?=and |и )")
_PRIVATE = re.compile(r"<private>.*?(?:</private>|\Z)", re.IGNORECASE | re.DOTALL)
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,3}[.)])\s")
_QUESTION_ENDS = ("?", "？", "吗")
_FENCES = ("```", "~~~")
# A request's few words before its colon, which may be typed with more than one space between them.
_LOOSE_OPENING = r"\b\w{1,20}+(?:[ \t]++\w{1,20}+){1,5}:"


@dataclass(frozen=True)
class Dictation:
    """A statement in its original words, meant for every project if `everywhere`, for the team if `shared`."""

    text: str
    everywhere: bool = False
    shared: bool = False


class _Order(NamedTuple):
    """A request to remember, from `start` to `end`. It `leads` if its statement follows at once.

    A statement that comes before the request begins no earlier than `floor`.
    """

    phrases: Phrases
    start: int
    end: int
    leads: bool
    floor: int = 0


def dictated(typed: str) -> list[Dictation]:
    """Each statement that the person explicitly asks to have remembered, in order."""
    typed = within_limit(typed)
    lowered = " ".join(typed.split()).lower()
    tables = languages.cued(lowered)
    if not tables and not _cued(lowered):
        return []
    if "  " in typed or "\t" in typed:
        typed = re.sub(_LOOSE_OPENING, lambda opening: " ".join(opening[0].split()), typed)
    spoken = _spoken(typed)
    orders = _orders(spoken, tables)
    found: list[Dictation] = []
    taken = 0
    for index, order in enumerate(orders):
        limit = orders[index + 1].start if index + 1 < len(orders) else len(typed)
        text = "" if order.leads else _statement_before(typed, spoken, max(taken, order.floor), order)
        taken = order.end
        if not text and (order.leads or not found):
            taken = _end_of_statement(typed, spoken, order, limit)
            text = typed[order.end : taken].strip().rstrip(",;，；")
            if (
                order.phrases["polite"].search(spoken, order.start, order.end)
                and ":" not in spoken[order.start : order.end]
            ):
                text = text.rstrip("?？")  # The mark belongs to "Can you remember that ...".
        if any(map(str.isalnum, text)):
            words = spoken[order.start : order.end]
            everywhere, shared = (bool(order.phrases[name].search(words)) for name in ("everywhere", "team"))
            everywhere = everywhere or bool(order.phrases["all_of_mine"].search(spoken, order.end, taken))
            found.append(Dictation(text, everywhere, shared))
    return list(dict.fromkeys(found))


def asks_to_share(typed: str) -> bool:
    """Whether the person asks for something to be remembered for the team, or shared with it."""
    typed = within_limit(typed)
    spoken = _spoken(typed)
    for phrases in LANGUAGES[:1] if typed.isascii() else LANGUAGES:
        for request in phrases["share"].finditer(spoken):
            before = spoken[max(0, request.start() - _LONGEST_ORDER) : request.start()]
            for end in (". ", "! ", "? ", "\n", "。", "，"):
                before = before.rpartition(end)[2]
            if phrases["before_share"].search(before.lstrip()) and not phrases["negation"].search(before):
                return True
    return any(dictation.shared for dictation in dictated(typed))


def speaks_of_remembering(typed: str) -> bool:
    """Whether a prompt has a word for remembering, so that it may be a request that only a model understands."""
    lowered = within_limit(typed).lower()
    return bool(_cued(lowered) or languages.cued(lowered))


def _cued(lowered: str) -> list[Phrases]:
    return [phrases for phrases in LANGUAGES if any(cue in lowered for cue in phrases.cues)]


def _plainly_spaced(text: str) -> str:
    """Pasted text, and some keyboards, put other spaces between words."""
    for space in "\xa0\u2009\u202f\u3000":
        text = text.replace(space, " ")
    return text


def _spoken(typed: str) -> str:
    """The prompt at the same length, with all that is pasted, quoted or private masked, and no accents."""
    spoken = languages.unaccented(_plainly_spaced(unquoted(own_words(typed))))
    return _PRIVATE.sub(lambda span: "_" * len(span[0]), spoken) if "<" in spoken else spoken


def _orders(spoken: str, tables: list[Language]) -> list[_Order]:
    from_tables = [phrases_from(table) for table in tables]
    orders = []
    pasted = False
    for sentence in _SENTENCE.finditer(spoken):
        lowered = sentence[0].lower().rstrip()
        cued = [*_cued(lowered), *from_tables]
        order = next(filter(None, (_order_in(spoken, sentence, phrases) for phrases in cued)), None)
        # After "Summarise this article:" the words are someone else's, unless a fence marks where they end.
        if order and not pasted:
            orders.append(order)
        elif lowered.endswith((":", "：")) and re.search(_INTRODUCES_PASTE, lowered):
            pasted = pasted or not spoken[sentence.end() : sentence.end() + 6].isspace()
    return orders


def _order_in(spoken: str, sentence: re.Match[str], phrases: Phrases) -> _Order | None:
    start, end = sentence.span()
    item = _LIST_ITEM.match(spoken, start, end)
    start = item.end() if item else start + 2 * spoken.startswith("**", start) + spoken.startswith("/", start)
    marks = _CLAUSE_START.finditer(spoken, start, end)
    asks = sentence[0].rstrip().endswith(_QUESTION_ENDS)
    for position in (start, *(mark.end() for mark in marks)):
        order = phrases["order"].match(spoken, position, end)
        if not order or phrases["not_an_order"].search(order["order"]):
            continue
        if position > start and phrases["reported"].search(spoken, max(start, position - _LONGEST_ORDER), position):
            continue
        if order["colon"] is not None:
            return _Order(phrases, position, order.end(), leads=True)
        if order["joiner"] is None:
            if phrases["pointer"].search(order["order"]):
                return _Order(phrases, position, order.end(), leads=False)
            continue
        # "..., but remember that X" is a caution about the task, and "Remember that X?" a question.
        polite = phrases["polite"].search(order["order"])
        plain = not asks and _only_leads_in(spoken[start:position], phrases)
        if (polite or plain) and not phrases["not_a_statement"].match(spoken, order.end()):
            return _Order(phrases, position, order.end(), leads=True)
    closing = phrases["closing"].search(spoken, max(start, end - _LONGEST_ORDER), end)
    return _Order(phrases, closing.start("order"), end, leads=False, floor=start) if closing else None


def _only_leads_in(words: str, phrases: Phrases) -> bool:
    """Whether what stands before a request is nothing, or as little as "One more thing,"."""
    if len(words) > _LONGEST_LEAD_IN:
        return False
    return not words or (words.rstrip().endswith((",", "，")) and not phrases["not_a_lead_in"].match(words))


def _statement_before(typed: str, spoken: str, floor: int, order: _Order) -> str:
    """The sentences that "Remember this." points back to: its paragraph, after any request or question."""
    end = floor + len(typed[floor : order.start].rstrip())
    start = max(floor, typed.rfind("\n\n", floor, end), typed.rfind("\n\r\n", floor, end))
    for sentence in _SENTENCE.finditer(spoken, start, end):
        if _moves_on(sentence[0], order.phrases) or _is_task(sentence[0], order.phrases):
            start = sentence.end()
    return typed[start:end].strip().rstrip(",;，；-—– ") if spoken[start:end].strip() else ""


def _end_of_statement(typed: str, spoken: str, order: _Order, limit: int) -> int:
    start = limit - len(typed[order.end : limit].lstrip())
    end = start + _length_of_paragraph(typed[start:limit])
    sentences = [s for s in _SENTENCE.finditer(spoken, start, end) if any(map(str.isalpha, s[0]))][1:]
    prose = [s for s in sentences if not _opens_an_item(spoken, start, s.start())]
    end = next((s.start() for s in prose if _moves_on(s[0], order.phrases)), end)
    for sentence in reversed([s for s in prose if s.start() < end]):
        if typed[sentence.end() : end].strip() or not _is_task(sentence[0], order.phrases):
            break
        end = sentence.start()
    last = max((s.start() for s in sentences if s.start() < end), default=start)
    afterword = order.phrases["afterword"].search(spoken, last, end)
    # In "if the build is red, can you ping Tom" the request is the rule.
    return afterword.start() if afterword and not order.phrases["standing"].search(spoken, last, end) else end


def _opens_an_item(spoken: str, floor: int, start: int) -> bool:
    """Whether the sentence at `start` begins a list item, or follows the number of one."""
    near = max(floor, start - _LONGEST_ITEM_MARK)
    line = max(spoken.rfind("\n", near, start) + 1, floor if near == floor else 0)
    return _LIST_ITEM.match(spoken, line or start) is not None


def _length_of_paragraph(text: str) -> int:
    """Up to the first blank line, but through the list or code block that belongs to the paragraph."""
    length = position = 0
    fenced = after_blank = False
    previous = ""
    for line in text.split("\n"):
        position += len(line) + 1
        stripped = line.strip()
        if stripped and after_blank and not fenced:
            listed = _LIST_ITEM.match(line) and _LIST_ITEM.match(previous)
            if not (listed or previous.endswith((":", "："))):
                break
        fenced ^= stripped.startswith(_FENCES) and stripped.count(stripped[:3]) == 1
        after_blank = not stripped
        if stripped:
            length, previous = position - 1, stripped
    return length


def _moves_on(sentence: str, phrases: Phrases) -> bool:
    return sentence.rstrip().endswith(_QUESTION_ENDS) or phrases["request"].match(sentence) is not None


def _is_task(sentence: str, phrases: Phrases) -> bool:
    return phrases["task"].match(sentence) is not None and not phrases["standing"].search(sentence)
