"""Reads on from the mention of a secret to the words in that sentence which could be its value."""

import re
from collections.abc import Callable

from passalong.text.secrets.rule import Finder, Span, value_at
from passalong.text.secrets.values import is_numbered_word

_REACH = 110
_WORD = re.compile(r"[!-~]+|[^\s!-~]+")
# A value is often pasted on a line of its own.
_LONE_VALUE = re.compile(r"(?m)\n{1,2}[^\s:]{6,200}+ ?$")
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
_CUES = (
    " is was it's its be now still use try type enter to from or : - — = это теперь будет на такой стал"
    " используй введи вводи поставь попробуй "
)


def nearby(accept: Callable[[str], bool]) -> Finder:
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
            start = found.end() - len(word.lstrip("(:=").removeprefix("admin:").removeprefix("root:"))
            if not (word.isalpha() and len(word) < 12) and (not previous or f" {previous} " not in _OWNERS):
                announced = not previous or f" {previous} " in _CUES or previous[-1] in ":：是为成填入输«“「"
                spans += [
                    (begin, end)
                    for begin, end in value_at(text, start, accept)
                    if announced or not is_numbered_word(text[begin:end])
                ]
            ends_line = text.startswith("\n", found.end()) and not _LONE_VALUE.match(text, found.end())
            if word.endswith(".") or (ends_line and not word.endswith(":")):
                break
            previous = word
        return spans

    return find
