"""Reads the alternatives that a reply offers, and how a prompt refers to each."""

from __future__ import annotations

import re
from dataclasses import dataclass

from passalong.judge.features import terms, tokens

_LABEL = re.compile(
    r"(?m)^[ \t#*|-]*(?i:option|approach|вариант|方案|选项) ?(?P<named>[A-Ea-eА-Г1-5一二三四])(?![a-zа-я\d])"
    r"|(?:^|(?<=[\s：；，。]))[*(（]*(?P<plain>[A-EА-Г1-5]|[a-e](?=\)))\**(?:[)）、：]|[.:](?!\w))"
    r"|(?<=\s)(?:Option|Вариант) (?P<inline>[A-EА-Г1-5])\b|^(?P<bullet>[-*•]) "
)
# Grammar, not judgement: the ways to name a place in a list. Russian letters double as Latin look-alikes.
_PLACES = (
    r"\b(?:first|1st|former|перв\w+)|第[一1]|前者|方案一",
    r"\b(?:second|2nd|middle|втор\w+)|第[二2]|方案二",
    r"\b(?:third|3rd|трет\w+)|第[三3]|方案三",
    r"\b(?:fourth|4th|четв[её]рт\w+)|第[四4]|方案四",
)
_LAST = r"\b(?:last|latter|последн\w+)|后者|最后|后一|后面"
_LETTERS = ("aа", "bб", "cс", "dг", "e")


@dataclass(frozen=True)
class Option:
    """A stretch of a reply under one label or bullet."""

    start: int
    end: int
    label: str


def options(reply: str) -> list[Option]:
    """The reply's labelled alternatives or, without labels, its bullets; none unless there are two."""
    marks = list(_LABEL.finditer(reply))
    labelled = [mark for mark in marks if not mark["bullet"]]
    marks = labelled if len(labelled) > 1 else [mark for mark in marks if mark["bullet"]]
    if len(marks) < 2:
        return []
    gap = reply.find("\n\n", marks[-1].end() + 40)
    ends = [mark.start() for mark in marks[1:]] + [gap if gap > 0 else len(reply)]
    return [
        Option(mark.start(), end, (mark["named"] or mark["plain"] or mark["inline"] or "").lower())
        for mark, end in zip(marks, ends, strict=True)
    ]


def mentions(prompt: str, offered: list[Option]) -> list[list[str]]:
    """For each option, tags for every mention of its label or place, with the words on either side."""
    prompt = prompt.lower()
    found: list[tuple[int, int, str, int]] = []
    for place, option in enumerate(offered):
        forms = {"label": re.escape(option.label)} if option.label else {}
        if place < len(_PLACES):
            letters = "".join(set(_LETTERS[place]) | ({"в"} if option.label == "b" else set()))
            forms |= {"letter": f"[{letters}]", "number": str(place + 1)}
        patterns = {kind: rf"(?<![a-zа-я\d'.])(?:{form})(?![a-zа-я\d'])" for kind, form in forms.items()}
        patterns["place"] = "|".join([*_PLACES[place : place + 1], _LAST if option is offered[-1] else "(?!)"])
        for kind, pattern in patterns.items():
            if match := re.search(pattern, prompt):
                found.append((*match.span(), kind, place))
    tags: list[list[str]] = [[] for _ in offered]
    for start, end, kind, place in found:
        tags[place] += [f"by {kind}", "named", *_around(prompt, start, end)]
        if start == min(found)[0]:
            tags[place] += ["named first", f"by {kind} first"]
    return tags


def echoes(prompt: str, stretches: list[str]) -> list[tuple[float, list[str]]]:
    """For each stretch, how much the prompt repeats of the words that set it apart, and tags for where."""
    prompt = prompt.lower()
    said = terms(prompt)
    shared = [said & terms(stretch) for stretch in stretches]
    results = []
    for own in shared:
        weight = sum(min(len(term.encode()), 5) / 5 / sum(term in other for other in shared) ** 2 for term in own)
        tags = []
        if own:
            term = max(sorted(own), key=lambda term: (-sum(term in other for other in shared), len(term)))
            start = prompt.find(term)
            rest = re.match(r"[a-zа-я]*", prompt[start + len(term) :])
            tags = _around(prompt, start, start + len(term) + (rest.end() if rest else 0))
        results.append((min(weight, 3.0), tags))
    return results


def _around(prompt: str, start: int, end: int) -> list[str]:
    before, after = tokens(prompt[:start])[-2:], tokens(prompt[end:])[:2]
    return [f"after {before[-1:]}", f"before {after[:1]}", *(f"near {word}" for word in before + after)]
