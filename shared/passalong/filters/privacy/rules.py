"""Which concepts make a clause a privacy command, in any of the languages.

Commands draw on a small vocabulary, while a near miss nearly always brings a word from outside it: a subject, a
file, a function. So a rule lists what it needs and all else that it allows, and leaves most word order free.
"""

from __future__ import annotations

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from passalong.filters.privacy.reading import Clause

_LONGEST_CLAUSE = 20
_MOST_OTHER_WORDS = 4


class Rule:
    """`needs` holds terms such as `NOT<SAVE|REMEMBER`: NOT, and later either SAVE or REMEMBER.

    A rule that allows OTHER takes a few unknown words, but none first, where the subject would stand. It is void
    if the rest of the sentence has a concept of `unless`; a `weak` one also if a neighbouring sentence has.
    """

    def __init__(
        self,
        flag: str,
        needs: str,
        allows: str = "",
        *,
        unless: str = "",
        weak: bool = False,
        certain: bool = False,
        lift: bool = False,
    ) -> None:
        self.flag, self.weak, self.certain, self.lift = flag, weak, certain, lift
        self.unless = frozenset(unless.split())
        self._needs = needs
        self._vocabulary = f" {needs.replace('<', ' ').replace('|', ' ')} {allows} ASK WANT NOW "

    def fits(self, concepts: tuple[str, ...]) -> bool:
        """Whether a clause has all that the rule needs and nothing that it does not allow."""
        return all(f" {concept} " in self._vocabulary for concept in concepts) and all(
            _in_order(term, concepts) for term in self._needs.split()
        )


def _in_order(term: str, concepts: tuple[str, ...]) -> bool:
    remaining = iter(concepts)
    return all(not set(step.split("|")).isdisjoint(remaining) for step in term.split("<"))


_HERE = "THIS ALL CHAT SESSION TASK NEXT TO FROM YOU"
_CONTENT = f"{_HERE} SAID BACK MY SENSITIVE WHOLE IS AGAIN LATER AFTER"
_MEMORY = "MEMORY|MEMORIES"
_KEPT = "MEMORY MEMORIES HISTORY NOTES TRACE"
_EARLIER = f"{_HERE} {_KEPT} PAST KNOWN MY SAID USE FRESH IS ANSWER SAVED"
_DATA = "CODE STORAGE RAM UI"

RULES = (
    # Lifts are strict: no unknown word, and no negation beyond the one that they need.
    Rule(NO_CAPTURE, "ON|AGAIN REMEMBERING", f"{_HERE} MAY SAID", lift=True),
    Rule(NO_CAPTURE, "MAY|ON<REMEMBER AGAIN", f"{_HERE} SAID", lift=True),
    Rule(NO_CAPTURE, "AGAIN<REMEMBER", "MAY ON ALL CHAT THIS NEXT", lift=True),
    Rule(NO_CAPTURE, "MAY|ON<REMEMBER NOW|NEXT", "ALL CHAT", lift=True),
    Rule(NO_CAPTURE, "ON<REMEMBER", "MAY", lift=True),
    Rule(NO_CAPTURE, "ON|MAY<SAVE AGAIN MEMORIES|MEMORY|CHAT", _HERE, lift=True),
    Rule(NO_CAPTURE, "ONRECORD", "MAY IS AGAIN WE MAKE", lift=True),
    Rule(NO_RECALL, f"USE {_MEMORY} AGAIN", "ON MAY YOU THIS CHAT TO NEXT", lift=True),
    Rule(NO_RECALL, f"MAY|ON USE {_MEMORY} NOW|NEXT", "YOU", lift=True),
    Rule(NO_RECALL, f"ON {_MEMORY}|RECALL AGAIN", "MAY YOU THIS CHAT TO", lift=True),
    Rule(NO_RECALL, f"ON {_MEMORY}", "MAY YOU", lift=True),
    Rule(PRIVATE, "MAKE PUBLIC THIS CHAT", "AGAIN MAY", lift=True),
    Rule(PRIVATE, "THIS CHAT UNPRIVATE", "IS MAKE AGAIN", lift=True),
    Rule(PRIVATE, "OFF|LEAVE INCOGNITO", "MAY THIS CHAT FROM TO", lift=True),
    # The three phrases and their unmistakable variants.
    Rule(NO_CAPTURE, "DONT<REMEMBER THIS|BACK", "ALL SAID CHAT FROM", unless=_DATA, certain=True),
    Rule(NO_CAPTURE, "DONT<SAVE THIS|BACK TO<MEMORIES", "ALL SAID", certain=True),
    Rule(NO_CAPTURE, "DONT<SAVE BACK MY", "TO MEMORY", certain=True),
    Rule(NO_RECALL, "DONT<USE MEMORY", "THIS CHAT SESSION TO YOU", unless="RAM", certain=True),
    Rule(NO_RECALL, "DONT<USE MEMORIES", "THIS CHAT SESSION TO YOU ALL", certain=True),
    Rule(PRIVATE, "MAKE|KEEP THIS CHAT PRIVATE", "WHOLE ALL", unless="UI", certain=True),
    # Private.
    Rule(PRIVATE, "THIS|WHOLE CHAT PRIVATE|SECRET|OFFRECORD|INCOGNITO", f"{_CONTENT} MAKE KEEP WE ON MAY", unless="UI"),
    Rule(PRIVATE, "MAKE|KEEP|ON|IS CHAT PRIVATE|SECRET|OFFRECORD|INCOGNITO", f"{_CONTENT} WE", unless=_DATA),
    Rule(PRIVATE, "THIS SESSION PRIVATE|SECRET|OFFRECORD|INCOGNITO", f"{_CONTENT} MAKE KEEP WE ON", unless="UI"),
    Rule(PRIVATE, "INCOGNITO", f"{_HERE} MAKE KEEP ON GO WE IS USE", unless="UI CODE"),
    Rule(PRIVATE, "PRIVATE<CHAT|SESSION", "ON GO MAKE", unless=_DATA, weak=True),
    Rule(PRIVATE, "GO<PRIVATE", "WE TO THIS", unless=_DATA, weak=True),
    Rule(PRIVATE, "KEEP|IS SECRET", f"{_CONTENT} MAKE", unless=_DATA, weak=True),
    Rule(PRIVATE, "KEEP THIS|ALL|SAID PRIVATE", _CONTENT, unless=_DATA, weak=True),
    Rule(PRIVATE, "SAID PRIVATE|SECRET", f"{_CONTENT} MAKE KEEP"),
    Rule(PRIVATE, "BETWEENUS", f"{_CONTENT} KEEP MAKE"),
    Rule(PRIVATE, "FORGET|ERASE THIS|WHOLE CHAT", f"{_HERE} {_KEPT} SAID PAST", unless="UI CODE STORAGE"),
    # No recall.
    Rule(NO_RECALL, "DONT|NOT|OFF|IGNORE|WITHOUT MEMORY", f"{_HERE} USE ANSWER KEEP FRESH", unless="RAM"),
    Rule(NO_RECALL, "DONT|NOT|OFF|IGNORE|WITHOUT MEMORIES", f"{_HERE} USE ANSWER PAST MY FRESH SAVED"),
    Rule(NO_RECALL, "DONT|NOT|OFF|WITHOUT RECALL", f"{_EARLIER}", unless="CODE"),
    Rule(NO_RECALL, f"DONT|NOT|OFF|WITHOUT<USE {_MEMORY}", _EARLIER, unless="RAM"),
    Rule(NO_RECALL, "DONT|NOT|OFF|WITHOUT<USE|RECALL MEMORIES|KNOWN", f"{_EARLIER} OTHER"),
    Rule(NO_RECALL, "DONT|NOT|OFF|WITHOUT USE PAST|SAVED CHAT|SESSION|NOTES|HISTORY|SAID", _EARLIER),
    Rule(NO_RECALL, "IGNORE|WITHOUT MEMORIES|KNOWN", f"{_EARLIER} OTHER"),
    Rule(NO_RECALL, "IGNORE|WITHOUT|FORGET PAST|SAVED CHAT|SESSION|NOTES|MEMORY", _EARLIER, unless="STORAGE"),
    Rule(NO_RECALL, "FORGET KNOWN", _EARLIER),
    Rule(NO_RECALL, f"KEEP|LEAVE<{_MEMORY}|KNOWN<OUT", _EARLIER),
    Rule(NO_RECALL, "PRETEND NOT|DONT KNOWN|MEMORY|MEMORIES|REMEMBER", f"{_EARLIER} OTHER"),
    Rule(NO_RECALL, "FRESH NOT|WITHOUT PAST NOTES|CHAT|SESSION|HISTORY", _EARLIER),
    # No capture.
    Rule(NO_CAPTURE, "DONT|NOT|OFF<REMEMBER|REMEMBERING", f"{_CONTENT} {_KEPT} SAVE", unless=_DATA),
    Rule(NO_CAPTURE, "REMEMBER|REMEMBERING<DONT|OFF", _CONTENT, unless=_DATA),
    Rule(NO_CAPTURE, "DONT<REMEMBER THIS|MY|SAID|BACK|SENSITIVE", f"{_CONTENT} OTHER", unless=_DATA),
    Rule(NO_CAPTURE, "DONT|NOT|OFF<SAVE|KEEP|GO|MAKE MEMORIES", f"{_CONTENT} {_KEPT} SAVED OTHER"),
    Rule(NO_CAPTURE, "DONT|NOT|OFF<SAVE|KEEP|GO MEMORY THIS|ALL|SAID|BACK|MY", f"{_CONTENT} {_KEPT}", unless=_DATA),
    Rule(NO_CAPTURE, "DONT|NOT|OFF SAVE|KEEP|SAVED|TRACE CHAT|SAID|BACK", f"{_CONTENT} {_KEPT} MAKE LEAVE GO", unless="UI"),
    Rule(NO_CAPTURE, "DONT|NOT|OFF SAVE|SAVED THIS|ALL|NEXT|SENSITIVE", f"{_CONTENT} {_KEPT} KEEP", unless=_DATA, weak=True),
    Rule(NO_CAPTURE, "DONT|NOT TRACE|NOTES|HISTORY KEEP|LEAVE|MAKE|GO", _CONTENT, unless=_DATA, weak=True),
    Rule(NO_CAPTURE, "KEEP|LEAVE OUT<MEMORIES", f"{_CONTENT} {_KEPT} OTHER"),
    Rule(NO_CAPTURE, "KEEP|LEAVE OUT<MEMORY|HISTORY|NOTES", _CONTENT, unless=_DATA),
    Rule(NO_CAPTURE, "NOT TO<MEMORY|MEMORIES|HISTORY THIS IS", _CONTENT, unless=_DATA),
    Rule(NO_CAPTURE, "OFFRECORD", f"{_CONTENT} KEEP MAKE GO WE"),
    Rule(NO_CAPTURE, "FORGET BACK|SAID", f"{_CONTENT} {_KEPT}"),
    Rule(NO_CAPTURE, "FORGET<BACK", f"{_CONTENT} OTHER", unless=_DATA),
    Rule(NO_CAPTURE, "FORGET THIS|ALL|MY SENSITIVE|AFTER|WHOLE", _CONTENT),
    Rule(NO_CAPTURE, "FORGET THIS", "ALL", unless=f"{_DATA} OTHER", weak=True),
    Rule(NO_CAPTURE, f"ERASE|FORGET {_MEMORY} THIS|BACK|SAID", f"{_CONTENT} OUT", unless=_DATA),
)


def rule_for(clause: Clause) -> Rule | None:
    """The first rule that a clause fits. A question counts only when it is a polite request."""
    concepts = clause.concepts
    if len(concepts) > _LONGEST_CLAUSE or concepts[0] == "OTHER" or concepts.count("OTHER") > _MOST_OTHER_WORDS:
        return None
    if clause.asks and "ASK" not in concepts:
        return None
    if sum(concept in ("DONT", "OFF", "IGNORE") for concept in concepts) > 1:  # "Don't stop remembering."
        return None
    return next((rule for rule in RULES if rule.fits(concepts)), None)
