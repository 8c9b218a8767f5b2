"""The options that an agent's reply lists, and which of them a user's answer picks."""

import re
from dataclasses import dataclass

from passalong.core import words
from passalong.text import quotes

_LINE = re.compile(
    r"(?im)^[ \t#*|-]*(?:option |вариант |方案)?\(?([1-9a-e])(?:[.):、：](?!\d|g\.)|\*\*| [-–—|]| \(recommended\))(.*)"
)
_BULLET = re.compile(r"(?m)^[-*•] ()(.*)")
_END_OF_ITEM = re.compile(r"\n\s*\n(?=[^\s*-])|\n(?=\S[^\n]*[?？]\s*\Z)|\Z")
_END_OF_SECTION = re.compile(r"(?i)\n\s*\n(?=[^\n]*(?:[?？]|\brecommend))|\Z")
_OFFERS_A_CHOICE = re.compile(
    r"(?i)\b(?:options|(?:two|three|four|few|\d) (?:ways|approaches|choices)|alternatives|either|your call|pick one)\b"
    r"|\b(?:know|me) which\b"
    r"|\b(?:which|prefer)\b[^.\n]*\?|(?:^|\W)option [1a]\b|вариант|какой|哪|方案|どちら|どれ"
)
_RECOMMENDS = re.compile(
    r"(?i)recommend|suggest|\bi(?:'d| would)\b|my pick|\bgo with|\blean|рекоменд|советую|推荐|建议"
)
_LABEL_IN_PROSE = re.compile(r"(?<![\w.'’-])(?:[1-9A-E]|(?<=\()[a-e]|(?<=ption )[a-e])(?![\w'’-]|\.\d)")
# An option is named at the start of its line. The rest weighs it up.
_NAME_LENGTH = 40
_ANSWER_READ, _LONGEST_REPLY, _MOST_OPTIONS = 300, 8_000, 60
_CLAUSE = re.compile(r"(?i)[,.;!\n，。、]|(?<=[?？])| - |\s(?=(?:but|with a|because|since|cuz|cause|for now|но)\b)")
_PADDING = re.compile(
    r"(?i)^(?:\W*\b(?:ok|okay|yeah|yes|yep|ya|hm+|um+|let'?s|just|go with|go w|go for|go|do|use|take|pick|the|number"
    r"|option|opt|def|definitely|prob|probably|so|and|actually"
    r"|i (?:like|prefer|want|think)|i'?d|we'?ll|давай|вариант)\b)+"
    r"|^\W*(?:就|选|用|方案)+"
    r"|(?:\b(?:i guess|i think|pls|plz|please|then|thanks|thx|it is"
    r"|(?:is|are|r) (?:fine|good|better|best)|sounds good|works"
    r"|makes (?:more |the most )?sense|is what (?:i|we) (?:want|need)"
    r"|obv|obviously|ofc|for sure|instead|one|option|approach)\b\W*)+$|(?:で|吧|にします|でお願いします)$"
)
_LABELS = re.compile(r"(?:(?:[1-9][a-e]?|[a-e])(?:[\s+&/]+(?:and |и )?|$))+")
_RANGE = re.compile(r"\b([1-9])(?:-| to )([1-9])\b")
_LABEL_AND_MORE = re.compile(r"([1-9a-e])\W+(.+)")
_TAKES_BACK = re.compile(
    r"(?i)(?:\W*\b(?:no|nope|nah|wait|actually|sorry|oops|skip(?: it)?|scratch that|i mean|нет"
    r"|way|ugh|lol|maybe|idk|not sure|never(?: again)?"
    r"|(?:let me|lemme) (?:think|check|ask \w+))\b)+(?:\W+([1-9a-e]))?\W*"
)
_LEAVES_OUT = re.compile(
    r"(?i)\b(?:except|skip|not|no|without|minus|drop|don'?t do|кроме|без)(?: for| step)?"
    r" #?([1-9](?:(?:\W+| and )[1-9])*)\b"
)
_ORDINALS = {"last": -1, "latter": -1, "последний": -1} | {
    word: place
    for place, spellings in enumerate(
        (
            "first 1st former первый 第一个",
            "second 2nd two второй 第二个",
            "third 3rd three третий 第三个",
            "fourth 4th",
            "fifth 5th",
        )
    )
    for word in spellings.split()
}


@dataclass(frozen=True)
class Option:
    """An item of a list: its label, the rest of its first line, and where it lies with the lines that describe it."""

    label: str
    line: str
    start: int
    end: int


def lists(reply: str) -> list[list[Option]]:
    """A reply's numbered and lettered lists. If it has none and offers a choice, its bullets are the list."""
    if len(reply) > _LONGEST_REPLY:
        return []
    lines = list(_LINE.finditer(reply))
    if not lines and _OFFERS_A_CHOICE.search(reply):
        lines = list(_BULLET.finditer(reply))
    lines = lines[-_MOST_OPTIONS:]
    found: list[list[Option]] = []
    for place, line in enumerate(lines, 1):
        ending = _END_OF_SECTION if re.match(r"#|\*\*", line[0]) else _END_OF_ITEM
        end = next(ending.finditer(reply, line.end())).start()
        label = line[1].lower() or str(place)
        option = Option(label, line[2], line.start(), min(end, lines[place].start()) if lines[place:] else end)
        continued = (one for one in reversed(found) if one[-1].label.isdigit() == label.isdigit())
        if label not in ("1", "a") and (earlier := next(continued, None)):
            earlier.append(option)
        else:
            found.append([option])
    return found


def within(found: list[list[Option]], spans: list[tuple[int, int]]) -> list[Option]:
    """The options in which these parts of the reply lie."""
    return [one for listed in found for one in listed if any(a < one.end and one.start < b for a, b in spans)]


def are_rivals(reply: str, listed: list[Option]) -> bool:
    """Whether a list offers a choice, and so is no plan to be agreed to as a whole."""
    around = f"{reply[: listed[0].start][-200:]}{listed[0].line}\n{reply[listed[-1].end :]}"
    return len(listed) > 1 and bool(listed[0].label == "a" or _OFFERS_A_CHOICE.search(around))


def recommended(reply: str, listed: list[Option]) -> list[Option]:
    """The option that the agent favours, if it favours one."""
    marked = [one for one in listed if re.search(r"(?i)(?<!not )recommended|推荐|рекоменд", one.line)]
    prose = f"{reply[: listed[0].start]}\n{reply[listed[-1].end :]}"
    for advice in () if marked else _RECOMMENDS.finditer(prose):
        said = re.split(r"[.,;?\n]| [-–—] | over | not ", prose[advice.end() :])[0]
        labels = {label.lower() for label in _LABEL_IN_PROSE.findall(said)}
        marked += [one for one in listed if one.label in labels or one.line.strip(" *").split(" ")[0] in said.split()]
    return marked[:1] if len(set(marked)) == 1 else []


def is_named(option: Option, text: str) -> bool:
    """Whether prose speaks of an option by its label."""
    return option.label in map(str.lower, _LABEL_IN_PROSE.findall(text))


def is_left_out(option: Option, answer: str) -> bool:
    """Whether an answer makes an exception of an option, as "yes, but skip 2" does."""
    return any(option.label in found[1].lower() for found in _LEAVES_OUT.finditer(answer[:_ANSWER_READ]))


def is_label(answer: str) -> bool:
    """Whether an answer is no more than letters, numbers or "the second"."""
    choice = _choice(answer)
    return bool(_LABELS.fullmatch(choice)) or choice in _ORDINALS


def picked(found: list[list[Option]], answer: str) -> list[Option]:
    """The options that an answer picks. A clause picks one only if it does nothing but name it."""
    choices: list[str] = []
    answer = _RANGE.sub(lambda ends: " ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))), answer[:_ANSWER_READ])
    for clause in _CLAUSE.split(answer):
        if back := _TAKES_BACK.fullmatch(clause):
            corrects = back[1] and re.search(r"(?i)wait|actually|mean|sorry|oops", clause)
            choices = [back[1].lower()] if corrects else []
        elif not clause.endswith(("?", "？")) and (choice := _choice(clause)):
            choices += re.findall(r"[1-9][a-e]?|\b[a-e]\b", choice) if _LABELS.fullmatch(choice) else [choice]
    lettered = [listed for listed in found if listed[0].label == "a"]
    if len(choices) == len(lettered) > 1 and all(len(choice) == 1 for choice in choices):  # One for each question.
        return [one for choice, listed in zip(choices, lettered, strict=True) for one in _named([listed], choice)]
    return [one for choice in choices for one in _named(found, choice)]


def heading(found: list[list[Option]], option: Option) -> Option | None:
    """The numbered question under which a lettered option stands."""
    first = next(listed[0] for listed in found if option in listed)
    above = (one for listed in found for one in listed if one.label.isdigit() and one.end == first.start)
    return next(above, None) if first.label == "a" else None


def introduction(reply: str, listed: list[Option]) -> str:
    """The sentence, ending in a colon, that introduces a list."""
    sentence = re.split(r"\n|(?<=[.!?]) |。", reply[: listed[0].start].rstrip())[-1]
    return sentence if sentence.rstrip("*").endswith((":", "：")) else ""


def _named(found: list[list[Option]], choice: str) -> list[Option]:
    """The option that a choice names: by its label, its place, or a name that only it has."""
    every = [one for listed in found for one in listed]
    if len(choice) == 1:
        return [one for one in every if one.label == choice][-1:]
    if re.fullmatch(r"[1-9][a-e]", choice):
        return [one for one in every if (above := heading(found, one)) and above.label + one.label == choice]
    if choice in _ORDINALS:
        return found[0][_ORDINALS[choice] :][:1] if len(found) == 1 else []
    if more := _LABEL_AND_MORE.fullmatch(choice):
        adds = more[2].startswith(("with ", "and ", "plus ", "pls ", "please ", "i need ", "we need "))
        return [one for one in _named(found, more[1]) if adds or quotes.find(more[2], one.line)]
    is_name = len(words.tokens(choice)) <= 4 and words.key_terms(choice)
    holding = [one for one in every if is_name and quotes.find(choice, one.line)]
    return holding if len(holding) == 1 and quotes.find(choice, holding[0].line[:_NAME_LENGTH]) else []


def _choice(clause: str) -> str:
    return _PADDING.sub("", clause[:80].strip()).strip(" .,!#()*/").lower()
