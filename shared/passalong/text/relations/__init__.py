"""Whether a new statement repeats, reverses or may contradict an earlier one.

A wrong repeat or reversal loses a true memory. So both must account for every word of both statements, and a word
that is left over makes the answer a conflict at most. The exception is a change that the user announces, such as
"we no longer use X": the chatter around it does not count.
"""

from passalong.core.memory import DICTATED_LIMIT
from passalong.core.statement import text_digest
from passalong.text.relations import changes, reading, rivals
from passalong.text.relations.pair import Pair
from passalong.text.relations.values import revalued

REPEAT, REVERSAL, CONFLICT = "repeat", "reversal", "conflict"


def relation(old: str, new: str) -> str | None:
    """How `new` stands to `old`, or None if they are about different things."""
    if max(len(old), len(new)) > DICTATED_LIMIT:
        return REPEAT if text_digest(old) == text_digest(new) else None
    whole = _word_for_word(old, new)
    if whole == REPEAT:
        return whole
    is_discussion = changes.discusses_a_change(new)
    if whole == REVERSAL and not is_discussion:
        return CONFLICT if changes.is_limited(old, new) else REVERSAL
    if (clear := changes.overturns(old, new)) is not None:
        return REVERSAL if clear else CONFLICT
    if is_discussion:
        return None
    return (None if changes.announced(new) else _by_clause(old, new)) or whole


def sought_words(text: str) -> str:
    """The words that an earlier rule would hold if this text overturned it: what it gives up, and rivals."""
    said = {word.term for word in reading.read(text).words}
    given_up = [term for change in changes.announced(text) for term in sorted(change.old)]
    return " ".join((*given_up, *(family.spellings.replace("_", " ") for family in rivals.families_of(said))))


def _by_clause(old: str, new: str) -> str | None:
    """Compare with each clause that has a word of change, as in "heads up, the timeout is 60 now"."""
    for clause, doubtful in changes.clauses(new):
        said = reading.read(clause)
        is_plain = not said.roles.isdisjoint(("CHANGE", "NOW")) and "SWITCHING" not in said.roles
        if is_plain and _word_for_word(old, clause) == REVERSAL:
            return CONFLICT if doubtful else REVERSAL
    return None


def _word_for_word(old: str, new: str) -> str | None:
    pair = Pair(old, new)
    if pair.old.asks != pair.new.asks:
        return None
    if old.split() == new.split() or pair.repeats():
        return REPEAT
    if pair.flipped:
        clear = pair.negated()
    elif pair.gone or pair.come:
        clear = revalued(pair)
    else:
        clear = pair.rearranged()
    if clear is None or (not clear and pair.barely_overlap()):
        return None
    return REVERSAL if clear and not pair.new.hedges else CONFLICT
