"""Putting an original statement before later reports of it, which often match a query better."""

import re
from collections.abc import Sequence

from passalong.core import words

_SOURCE = r"(?:(?:the|my|our|your|an?) )?(?:(?:saved|shared|stored|project|team|personal) )+(?:memory|memories|notes?)"
_REPORT = (
    rf"\b(?:according to|checked|searched|(?:found|recalled|retrieved) .{{0,80}}(?:in|from)) (?:passalong|{_SOURCE})\b"
    r"|\b(?:according to (?:my |the )?|(?:checked|searched) (?:my |the )?|(?:recalled|retrieved) .{0,80}from )memory\b"
    r"|\b(?:passalong|memory|recall)`? (?:search |lookup |tool )?(?:says|said|returned|confirm)"
    r"|\b(?:i|we|successfully) (?:recalled|retrieved (?:\w+ ){0,3}(?:decision|memory|note))"
    rf"|(?:^|\. )from (?:memory|passalong|{_SOURCE})\b"
    r"|согласно памяти|наш(?:ел|ёл|ла) в памяти|из памяти:|根据记忆|从记忆中|记忆显示|记忆[里中](?:查|找)到"
)
# A report says so in its opening, and then repeats this much of the original.
_OPENING, _REPEATED, _FEWEST_TERMS = 400, 0.6, 3
_READ_CHARACTERS = 2_000
_WEIGHED = 12


def is_report(text: str) -> bool:
    """Whether a text says that it passes on something retrieved from memory."""
    return bool(re.search(_REPORT, text[:_OPENING].lower()))


def originals_first(said: Sequence[tuple[str, str, bool]]) -> list[int]:
    """A new order for (text, time, whether it may be second-hand), best first: an original moves before its echo."""
    order = list(range(len(said)))
    leading = said[:_WEIGHED]
    if len(leading) < 2 or not any(second_hand for _, _, second_hand in leading):
        return order
    terms = [set(words.key_terms(text[:_READ_CHARACTERS])) for text, _, _ in leading]
    for echo, (_, later, second_hand) in enumerate(leading):
        for original, (_, earlier, _) in enumerate(leading):
            repeated = len(terms[echo] & terms[original]) >= max(_REPEATED * len(terms[original]), _FEWEST_TERMS)
            if second_hand and repeated and earlier < later and order.index(original) > order.index(echo):
                order.remove(original)
                order.insert(order.index(echo), original)
    return order
