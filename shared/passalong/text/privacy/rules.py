"""Which concepts make a clause a privacy command, in any of the languages.

Commands draw on a small vocabulary, while a near miss nearly always brings a word from outside it: a subject, a
file, a function. So a rule lists what it needs and all else that it allows, and leaves most word order free.
"""

from functools import lru_cache

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.text.privacy.reading import Clause

_LONGEST_CLAUSE = 20
_MOST_OTHER_WORDS = 4


class Rule:
    """`needs` holds terms such as `NOT<SAVE|REMEMBER`: NOT, and later either SAVE or REMEMBER.

    A rule that allows OTHER takes a few unknown words, but none first, where the subject would stand. It is void
    if the rest of the sentence has a concept of `unless`; a `weak` one also if a neighbouring sentence has.
    `opens` narrows what may come first beside unknown words, and `ends` names the concept that comes last.
    A rule that `switches_off` memory as a whole stops capture too.
    """

    def __init__(
        self,
        flag: str,
        needs: str,
        allows: str = "",
        *,
        unless: str = "",
        opens: str = "",
        ends: str = "",
        weak: bool = False,
        certain: bool = False,
        lift: bool = False,
        switches_off: bool = False,
    ) -> None:
        self.flag, self.weak, self.certain, self.lift = flag, weak, certain, lift
        self.unless, self.switches_off = unless.split(), switches_off
        self._needs, self._opens, self._ends = needs, opens, ends
        self._vocabulary = frozenset(f"{needs} {allows} ASK WANT NOW".replace("<", " ").replace("|", " ").split())

    def fits(self, concepts: tuple[str, ...]) -> bool:
        """Whether a clause has all that the rule needs, and nothing that it does not allow."""
        if not self._vocabulary.issuperset(concepts):
            return False
        if "OTHER" in concepts and self._opens and concepts[0] not in self._opens.split():
            return False
        if self._ends and concepts[-1] != self._ends:
            return False
        return all(_in_order(term, concepts) for term in self._needs.split())


def _in_order(term: str, concepts: tuple[str, ...]) -> bool:
    remaining = iter(concepts)
    return all(not set(step.split("|")).isdisjoint(remaining) for step in term.split("<"))


_HERE = "THIS ALL CHAT SESSION TASK NEXT TO FROM YOU"
_CONTENT = f"{_HERE} SAID BACK MY SENSITIVE WHOLE IS AGAIN LATER AFTER"
_MEMORY = "MEMORY|MEMORIES"
_KEPT = "MEMORY MEMORIES HISTORY NOTES TRACE"
_EARLIER = f"{_HERE} {_KEPT} PAST KNOWN MY SAID USE FRESH IS ANSWER SAVED"
_DATA = "CODE STORAGE RAM UI"
_BROWSER = "UI CODE WEB"
_TOPIC = "OTHER CODE STORAGE"
_SETTING = f"{_CONTENT} MAKE KEEP WE ON GO MAY"
_OPENERS = "MAKE KEEP THIS ASK WANT"
_NO = "DONT|NOT|OFF|WITHOUT"
_HIDDEN = "PRIVATE|SECRET|OFFRECORD|INCOGNITO"
_WRITE = "SAVE|SAVED|KEEP|GO|MAKE|LEAVE"

RULES = (
    # Lifts are strict: no unknown word, and no negation beyond the one that they need.
    Rule(NO_CAPTURE, "ON|AGAIN REMEMBERING", f"{_HERE} MAY SAID MAKE", lift=True),
    Rule(NO_CAPTURE, "MAY|ON<REMEMBER AGAIN", f"{_HERE} SAID", lift=True),
    Rule(NO_CAPTURE, "AGAIN<REMEMBER", "MAY ON ALL CHAT THIS NEXT", lift=True),
    Rule(NO_CAPTURE, "MAY|ON<REMEMBER NOW|NEXT", "ALL CHAT", lift=True),
    Rule(NO_CAPTURE, "ON<REMEMBER", "MAY", lift=True),
    Rule(NO_CAPTURE, "ON|MAY SAVE AGAIN MEMORIES|MEMORY|CHAT", _HERE, lift=True),
    Rule(NO_CAPTURE, "ONRECORD", "MAY IS AGAIN WE MAKE", lift=True),
    Rule(NO_RECALL, f"USE {_MEMORY} AGAIN", "ON MAY YOU THIS CHAT TO NEXT", lift=True),
    Rule(NO_RECALL, f"MAY|ON USE {_MEMORY} NOW|NEXT", "YOU", lift=True),
    Rule(NO_RECALL, f"ON {_MEMORY}|RECALL AGAIN", "MAY YOU THIS CHAT TO MAKE", lift=True),
    Rule(NO_RECALL, f"ON {_MEMORY}", "MAY YOU", lift=True),
    Rule(NO_RECALL, f"ON<USE<{_MEMORY}", "MAY YOU", lift=True),
    Rule(PRIVATE, "MAKE PUBLIC THIS CHAT", "AGAIN MAY", lift=True),
    Rule(PRIVATE, "THIS CHAT UNPRIVATE", "IS MAKE AGAIN", lift=True),
    Rule(PRIVATE, "OFF|LEAVE INCOGNITO", "MAY THIS CHAT FROM TO", lift=True),
    Rule(PRIVATE, "OFF THIS CHAT PRIVATE", "MAY FROM TO", lift=True),
    # The three phrases and their unmistakable variants.
    Rule(NO_CAPTURE, "DONT<REMEMBER THIS|BACK", "ALL SAID CHAT FROM", certain=True),
    Rule(NO_CAPTURE, "DONT<SAVE THIS|BACK TO<MEMORIES", "ALL SAID", certain=True),
    Rule(NO_CAPTURE, "DONT<SAVE BACK MY", "TO MEMORY", certain=True),
    Rule(NO_RECALL, "DONT<USE MEMORY", "THIS CHAT SESSION TO YOU", unless="RAM", certain=True),
    Rule(NO_RECALL, "DONT<USE MEMORIES", "THIS CHAT SESSION TO YOU ALL", certain=True),
    Rule(PRIVATE, "MAKE|KEEP THIS CHAT PRIVATE", "WHOLE ALL", certain=True),
    # Private.
    Rule(PRIVATE, f"THIS|WHOLE CHAT|SESSION {_HIDDEN}", _SETTING),
    Rule(PRIVATE, f"THIS|WHOLE CHAT|SESSION {_HIDDEN}", f"{_SETTING} OTHER", unless="UI", opens=_OPENERS),
    Rule(PRIVATE, f"MAKE|KEEP|ON|IS|GO CHAT {_HIDDEN}", _SETTING, unless=_DATA),
    Rule(PRIVATE, f"MAKE|KEEP|ON|GO SESSION {_HIDDEN}", _SETTING, unless=_DATA, weak=True),
    Rule(PRIVATE, "INCOGNITO CHAT|SAID|SESSION|TASK|WE|NEXT", f"{_SETTING} USE ANSWER", unless="UI CODE"),
    Rule(PRIVATE, "INCOGNITO", _SETTING, unless=_BROWSER),
    Rule(PRIVATE, "USE<INCOGNITO", "THIS TO", unless=_BROWSER, weak=True),
    Rule(PRIVATE, "PRIVATE|SECRET CHAT|SESSION", "ON GO MAKE NEXT", unless=_DATA, weak=True),
    Rule(PRIVATE, "ASK<GO<PRIVATE", "TO THIS NEXT", unless="UI CODE"),
    Rule(PRIVATE, "GO<PRIVATE", "WE TO THIS", unless=_DATA, weak=True),
    Rule(PRIVATE, "KEEP|IS|MAKE SECRET", _SETTING, unless=_DATA, weak=True),
    Rule(PRIVATE, "KEEP THIS|ALL PRIVATE", _CONTENT, unless=_DATA, weak=True),
    Rule(PRIVATE, "SAID PRIVATE|SECRET", _SETTING),
    Rule(PRIVATE, "BETWEENUS", _SETTING),
    Rule(PRIVATE, "KEEP BETWEENUS", f"{_SETTING} OTHER"),
    Rule(PRIVATE, "SAID|ALL<KEEP<THIS<CHAT", "THIS TO IS ALL SAID", unless=_DATA),
    Rule(PRIVATE, "NOT<LEAVE THIS CHAT", "ALL SAID TO FROM", unless=_DATA),
    Rule(PRIVATE, "THIS|ALL|SAID<DONT<LEAVE THIS CHAT", "TO FROM", unless=_DATA),
    Rule(PRIVATE, "FORGET|ERASE THIS|WHOLE SESSION MEMORY|MEMORIES", "FROM OUT YOU", unless=_DATA),
    Rule(PRIVATE, "FORGET|ERASE THIS|WHOLE CHAT", f"{_HERE} {_KEPT} SAID SAVED KNOWN WHOLE", unless=_DATA),
    Rule(PRIVATE, f"{_NO}|ERASE OUTSIDERS THIS CHAT|SESSION", f"{_SETTING} USE OTHER", unless="UI CODE"),
    # Where words must not go, before the looser rules below take "not" and "memory" for no-recall.
    Rule(NO_CAPTURE, "NOT<TO<MEMORY|MEMORIES|HISTORY", f"{_CONTENT} KEEP GO", unless="RAM"),
    Rule(NO_CAPTURE, f"DONT|IGNORE<TO<{_MEMORY} THIS|BACK|SAID", "MAKE ALL YOU", unless="RAM", ends="MEMORY"),
    Rule(NO_CAPTURE, f"DONT|NOT<{_MEMORY}<FROM<THIS|SAID", "CHAT SESSION TASK MAKE KEEP", unless="RAM"),
    Rule(NO_CAPTURE, f"DONT<KEEP|MAKE<{_MEMORY}", _CONTENT, unless="RAM STORAGE"),
    Rule(NO_CAPTURE, "DONT|NOT<THIS<TO<PAST<CHAT|SESSION", f"{_CONTENT} USE GO", unless=_DATA),
    # No recall.
    Rule(NO_RECALL, "OFF MEMORY", f"{_HERE} MAKE", unless="RAM", switches_off=True),
    Rule(NO_RECALL, "OFF MEMORIES", f"{_HERE} MAKE", switches_off=True),
    Rule(NO_RECALL, f"{_NO}|IGNORE MEMORY", f"{_HERE} USE ANSWER FRESH", unless="RAM"),
    Rule(NO_RECALL, f"{_NO}|IGNORE MEMORIES", f"{_HERE} USE ANSWER PAST MY FRESH SAVED"),
    Rule(NO_RECALL, f"MAKE|KEEP {_MEMORY} OFF", _HERE, unless="RAM"),
    Rule(NO_RECALL, f"{_NO}|IGNORE RECALL", f"{_EARLIER} MAKE", unless="CODE"),
    Rule(NO_RECALL, f"{_NO}|IGNORE USE {_MEMORY}", _EARLIER, unless="RAM"),
    Rule(NO_RECALL, "WITHOUT MEMORY", f"{_EARLIER} OTHER", unless="RAM", opens="ANSWER", ends="MEMORY"),
    Rule(NO_RECALL, f"{_NO}<USE<MEMORY<TO", f"{_EARLIER} OTHER", unless=_DATA, weak=True, opens="DONT"),
    Rule(NO_RECALL, f"{_NO} USE|RECALL MEMORIES|KNOWN", f"{_EARLIER} {_TOPIC}"),
    Rule(NO_RECALL, f"{_NO} USE PAST|SAVED<CHAT|SESSION|NOTES|HISTORY|SAID", _EARLIER),
    Rule(NO_RECALL, f"{_NO} USE CHAT|NOTES|HISTORY|SAID<PAST", _EARLIER, unless=_DATA),
    Rule(NO_RECALL, f"{_NO}<USE<HISTORY", _HERE, unless=_DATA, weak=True),
    Rule(NO_RECALL, f"{_NO}|IGNORE<PAST<SAVE|SAVED|SAID|REMEMBER USE|IGNORE", _EARLIER, unless=_DATA),
    Rule(NO_RECALL, f"{_NO} USE|RECALL PAST<CHAT|SESSION", f"{_EARLIER} MAKE OTHER", unless=_DATA),
    Rule(NO_RECALL, "IGNORE|WITHOUT MEMORIES|KNOWN", f"{_EARLIER} {_TOPIC}"),
    Rule(NO_RECALL, "IGNORE|RETRACT<PAST<CHAT", _EARLIER, unless="UI CODE"),
    Rule(NO_RECALL, "IGNORE|WITHOUT|FORGET PAST|SAVED CHAT|SESSION|NOTES|MEMORY|MEMORIES", _EARLIER, unless="STORAGE"),
    Rule(NO_RECALL, "RETRACT<MEMORIES|KNOWN", _EARLIER),
    Rule(NO_RECALL, f"{_NO}<USE<ALL<REMEMBER|SAVED", _EARLIER, unless=_DATA),
    Rule(NO_RECALL, "IGNORE<ALL<REMEMBER|SAVED", _EARLIER, unless=_DATA),
    Rule(NO_RECALL, "IGNORE|WITHOUT PAST<CHAT|SESSION", f"{_EARLIER} OTHER", unless=_DATA),
    Rule(NO_RECALL, "DONT|NOT PAST<CHAT|SESSION|NOTES", _EARLIER, unless=_DATA),
    Rule(NO_RECALL, "NOT<SAVED<NOTES", "THIS TO TASK", unless=_DATA),
    Rule(NO_RECALL, "FORGET KNOWN", f"{_EARLIER} {_TOPIC} RAM"),
    Rule(NO_RECALL, f"KEEP|LEAVE<{_MEMORY}|KNOWN|PAST<OUT|OFF", _EARLIER),
    Rule(NO_RECALL, "PRETEND NOT|DONT|WH KNOWN|MEMORY|MEMORIES|REMEMBER", f"{_EARLIER} OTHER"),
    # No capture.
    Rule(NO_CAPTURE, f"{_NO}|IGNORE<REMEMBER|REMEMBERING", f"{_CONTENT} {_KEPT} SAVE MAKE"),
    Rule(NO_CAPTURE, "REMEMBER|REMEMBERING<DONT|OFF", f"{_CONTENT} MAKE"),
    Rule(NO_CAPTURE, "DONT<REMEMBER<SAID|NOTES|ANSWER", f"{_CONTENT} OTHER"),
    Rule(NO_CAPTURE, "DONT|NOT|OFF<REMEMBER THIS|MY|SAID|BACK|SENSITIVE", f"{_CONTENT} OTHER", unless=_DATA),
    Rule(NO_CAPTURE, f"{_NO}|IGNORE {_WRITE} MEMORIES", f"{_CONTENT} {_KEPT} {_TOPIC} OUT"),
    Rule(NO_CAPTURE, f"{_NO} SAVE|GO MEMORY", f"{_CONTENT} {_KEPT} OUT", unless="RAM"),
    Rule(NO_CAPTURE, f"{_NO} {_WRITE} MEMORY", f"{_CONTENT} {_KEPT} OUT", unless="RAM STORAGE"),
    Rule(NO_CAPTURE, "DONT<SAVE|GO<TO<MEMORY", f"{_CONTENT} OTHER", unless=_DATA, weak=True),
    Rule(NO_CAPTURE, f"{_NO} SAVE|KEEP|SAVED|TRACE CHAT|SAID|BACK", f"{_CONTENT} {_KEPT} MAKE LEAVE GO"),
    Rule(NO_CAPTURE, f"{_NO} SAVE|SAVED SAID|BACK|SENSITIVE|AFTER", f"{_CONTENT} {_KEPT} OTHER", unless=_DATA),
    Rule(NO_CAPTURE, f"{_NO} SAVE|SAVED THIS<CHAT", f"{_CONTENT} {_KEPT} OTHER", unless=_DATA),
    Rule(NO_CAPTURE, f"{_NO}|IGNORE SAVE|SAVED", f"{_CONTENT} {_KEPT} KEEP", unless=f"{_DATA} TRACKER", weak=True),
    Rule(NO_CAPTURE, f"{_NO} {_WRITE}|USE AFTER THIS|ALL|SAID", f"{_CONTENT} OTHER", unless=_DATA),
    Rule(NO_CAPTURE, f"{_NO} TRACE|NOTES|HISTORY KEEP|LEAVE|MAKE|GO", _CONTENT, unless=f"{_DATA} TRACKER", weak=True),
    Rule(NO_CAPTURE, "KEEP|LEAVE|IGNORE OUT|FROM|OFF<MEMORIES", f"{_CONTENT} {_KEPT} OTHER"),
    Rule(NO_CAPTURE, "KEEP|LEAVE OUT|FROM<MEMORY|HISTORY|NOTES", _CONTENT, unless="RAM"),
    Rule(NO_CAPTURE, f"{_NO}<KEEP<ALL", _CONTENT, unless=_DATA, weak=True),
    Rule(NO_CAPTURE, "WANT<WASNT<REMEMBER|SAVED", f"{_CONTENT} {_KEPT}", unless=_DATA),
    Rule(NO_CAPTURE, "OFFRECORD", _SETTING),
    Rule(NO_CAPTURE, "OFFRECORD", f"{_SETTING} OTHER", opens=f"OFFRECORD {_OPENERS}"),
    Rule(NO_CAPTURE, "FORGET BACK|SAID", f"{_CONTENT} {_KEPT} {_TOPIC}", unless="UI"),
    Rule(NO_CAPTURE, "FORGET THIS|ALL|MY SENSITIVE|AFTER|WHOLE", _CONTENT),
    Rule(NO_CAPTURE, "PRETEND<DONT|NOT|WH<SAID|BACK", f"{_CONTENT} USE"),
    Rule(NO_CAPTURE, "FORGET THIS ASK", "ALL", unless=_DATA),
    Rule(NO_CAPTURE, "FORGET THIS", "ALL", unless=f"{_DATA} OTHER", weak=True),
    Rule(NO_CAPTURE, f"ERASE|FORGET {_MEMORY} THIS|BACK|SAID", f"{_CONTENT} OUT", unless=_DATA),
)


def rule_for(clause: Clause) -> Rule | None:
    """The first rule that a clause fits. A question counts only when it is a polite request."""
    return _rule_for(clause.concepts, clause.asks)


@lru_cache(maxsize=1024)  # A clause is tried both whole and as a run-on, and a long paste repeats itself.
def _rule_for(concepts: tuple[str, ...], asks: bool) -> Rule | None:
    present = frozenset(concepts)
    if len(concepts) > _LONGEST_CLAUSE or concepts[0] == "OTHER":
        return None
    if concepts.count("OTHER") > _MOST_OTHER_WORDS or (asks and present.isdisjoint(("ASK", "MAY"))):
        return None
    if sum(concept in ("DONT", "OFF", "IGNORE") for concept in concepts) > 1:  # "Don't stop remembering."
        return None
    return next((rule for rule in RULES if rule.fits(concepts)), None)
