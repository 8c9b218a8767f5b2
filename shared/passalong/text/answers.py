"""How a short answer bears on the agent's reply: which option it names, and whether it is about the reply's content."""

import re

from passalong.core import words
from passalong.text import quotes

OPTION = re.compile(r"(?im)^[ \t#*|-]*(?:option |вариант |方案)?\(?([1-9a-e])(?:[.):、：]|\*\*| [-–—])(.*)")
ASKED = re.compile(r"(?:[^\n.!?。！？]|[.!?](?=\S))+[?？]")
LONGEST_CHOICE = 60

# An option is named at the start of its line. The rest weighs it up.
_OPTIONS_NAME = 40
_LABEL = re.compile(r"(?i)\W*(?:option |вариант |方案)?([1-9a-e])\W*")
_PADDING = re.compile(
    r"(?i)^(?:\W*\b(?:ok|okay|yeah|yes|ya|hm+|um+|let'?s|just|go with|go for|do|use|take|pick|the|number|давай)\b)+"
    r"|(?:\b(?:i guess|i think|pls|plz|please|then|thanks|thx|it is|is fine|is good|sounds good|one|option)\b\W*)+$"
)
_ORDINALS = {"last": -1} | {
    word: place
    for place, spellings in enumerate(("first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th"))
    for word in spellings.split()
}
_DECLINES = re.compile(
    r"(?i)\W*(?:no(?:pe|t)?|nah|never|neither|none|don'?t|do not|stop|wait|cancel|skip|wrong"
    r"|meh|idk|dunno|i don'?t know|(?:maybe )?later(?=\W*$|,)|unrelated|off topic"
    r"|нет|не|стоп|não|nein|non)\b"
    r"(?! (?:problem|worries|objection))|\W*(?:不|别|算了|いいえ|いや|やめ|아니)"
)
_CHORE = (
    r"(?:commit|push|merge|(?:open|create|make|raise) (?:an? |the )?(?:pr|pull request)|(?:re-?)?run (?:the )?tests)"
    r"(?: (?:it|this|that|them|these|the|changes|now|up|too|branch|to main|pls|please))*"
)
_OFFERS_A_CHORE = re.compile(
    rf"(?i)(?:\b(?:me to|(?:shall|should|can|may) i|ready to|ok to)|^\W*) ?{_CHORE}(?:,? (?:and|or) {_CHORE})?\W*$"
    r"|\banything else\b"
)
_THANKS_OR_A_CHORE = re.compile(rf"(?i)(?:\W*(?:thanks|thank you|thx|ty|cheers|and|now|{_CHORE})\b)+\W*")


def declines(answer: str) -> bool:
    """Whether an answer opens by refusing, shrugging or turning to another subject."""
    return bool(_DECLINES.match(answer))


def is_label(answer: str) -> bool:
    """Whether an answer is no more than a letter, a number or "the second"."""
    choice = _choice(answer)
    return bool(_LABEL.fullmatch(choice)) or choice in _ORDINALS


def named_option(reply: str, answer: str) -> re.Match[str] | None:
    """The line of the option that an answer picks: by its label, its place, or a name that only it has."""
    if len(answer) > LONGEST_CHOICE or declines(answer):
        return None
    choice, options = _choice(answer), list(OPTION.finditer(reply))
    if label := _LABEL.fullmatch(choice):
        return next((option for option in reversed(options) if option[1].lower() == label[1]), None)
    if len(options) < 2 or len({option[1] for option in options}) < len(options):  # One list, or it is unclear which.
        return None
    if choice in _ORDINALS:
        return options[_ORDINALS[choice]] if _ORDINALS[choice] < len(options) else None
    is_name = len(words.tokens(choice)) <= 2 and words.key_terms(choice)
    holding = [option for option in options if is_name and quotes.find(choice, option[2])]
    return holding[0] if len(holding) == 1 and quotes.find(choice, holding[0][2][:_OPTIONS_NAME]) else None


def is_passed_over(reply: str, place: int, answer: str) -> bool:
    """Whether a place lies on the line of another option than the one that the answer picks."""
    named, line = named_option(reply, answer), OPTION.match(reply, reply.rfind("\n", 0, place) + 1)
    return bool(named and line and line[1].lower() != named[1].lower())


def introduction(reply: str, place: int) -> str:
    """The sentence, ending in a colon, that introduces the option at a place."""
    if not OPTION.match(reply, reply.rfind("\n", 0, place) + 1):
        return ""
    first = max((one.start() for one in OPTION.finditer(reply) if one[1] in "1aA" and one.start() <= place), default=0)
    sentence = re.split(r"\n|(?<=[.!?]) |。", reply[:first].rstrip())[-1]
    return sentence if sentence.rstrip("*").endswith((":", "：")) else ""


def approves_only_a_chore(reply: str, answer: str) -> bool:
    """Whether an answer only thanks, or agrees to commit, push or the like. That says nothing of a report's lines."""
    asked = ASKED.findall(reply)
    if asked and len(answer) <= LONGEST_CHOICE and all(map(_OFFERS_A_CHORE.search, asked)):
        return not named_option(reply, answer)
    return len(answer) <= LONGEST_CHOICE and bool(_THANKS_OR_A_CHORE.fullmatch(answer))


def _choice(answer: str) -> str:
    return _PADDING.sub("", answer[:LONGEST_CHOICE]).strip(" .,!").lower()
