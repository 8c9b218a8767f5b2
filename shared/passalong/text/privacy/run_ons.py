"""Find a command that no punctuation parts from its neighbours: "fix the import dont remember this thanks"."""

from dataclasses import replace

from passalong.text.privacy.reading import Clause
from passalong.text.privacy.rules import rule_for

_OPENERS = frozenset(("DONT", "MAKE", "KEEP", "ASK", "WITHOUT"))
_DESCRIBES = frozenset(("UI", "MENTION", "IF", "WH", "RAM", "SAYS"))
# After one of these the verb has a subject or a governor, and gives no order.
_GOVERNS = frozenset(("TO", "MAY", "DONT", "NOT", "IS", "YOU", "WE", "CODE", "STORAGE"))
_SHORTEST = 3
_LONGEST_RUN_ON = 60


def parted(clause: Clause) -> list[Clause]:
    """A clause cut into what precedes a command, the command and what follows, or else the clause as it is."""
    concepts = clause.concepts
    if not _SHORTEST < len(concepts) <= _LONGEST_RUN_ON or rule_for(clause):
        return [clause]
    for start in (place for place in range(len(concepts)) if _may_open(clause, place)):
        for end in (*clause.seams, len(concepts)):
            said = concepts[start:end]
            # "Sort it without using memory" is about RAM.
            if len(said) < _SHORTEST or "OTHER" in said or (start and said[0] == "WITHOUT" and "MEMORY" in said):
                continue
            command = Clause(said, asks=clause.asks and end == len(concepts), vague=True)
            rule = rule_for(command)
            if rule and not (rule.weak or rule.lift):
                parts = (Clause(concepts[:start]), command, replace(clause, concepts=concepts[end:], vague=True))
                return [part for part in parts if part.concepts]
    return [clause]


def _may_open(clause: Clause, place: int) -> bool:
    concepts = clause.concepts
    if not place:
        return True
    if concepts[place] not in _OPENERS or not _DESCRIBES.isdisjoint(concepts[:place]):
        return False
    if concepts[place - 2 : place] == ("OTHER", "SAID"):  # "The client said make this chat private."
        return False
    # A word or two before the verb are its subject, unless they are a request of their own.
    earliest = _SHORTEST - (0 in clause.seams)
    return concepts[place] == "WITHOUT" or (place >= earliest and concepts[place - 1] not in _GOVERNS)
