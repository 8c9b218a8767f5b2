"""Tell a new value for one subject ("the timeout is 60") from a statement about another subject."""

from passalong.text.relations.pair import Pair, runs
from passalong.text.relations.reading import REJECTED, SCOPES, WANTED, Word
from passalong.text.relations.vocabulary import LABELS, PLACES, SETTINGS, UNITS

_LONGEST_VALUE = 4
_MOST_DIFFERENCES = 4


def revalued(pair: Pair) -> bool | None:
    """True if one value has clearly replaced another, False if it may have, and None if both can hold."""
    gone, come = (runs([word for word in words if not word.contrast]) for words in (pair.gone, pair.come))
    # With two differences on each side, the subjects differ as well as the values.
    if "ALSO" in pair.new.roles or min(len(gone), len(come)) != 1 or len(gone) + len(come) > _MOST_DIFFERENCES:
        return None
    if any(one.sign != other.sign and REJECTED in (one.sign, other.sign) for one, other in pair.shared):
        return None
    alone = len(gone) == len(come)
    verdicts = {_replaces(pair, old, new, alone=alone) for old in gone for new in come} - {None}
    return (alone and all(verdicts)) if verdicts else None


def _replaces(pair: Pair, old: list[Word], new: list[Word], *, alone: bool) -> bool | None:
    both = (*old, *new)
    if any(word.sign != WANTED or word.subject or word.is_in(PLACES) for word in both):
        return None
    if old[0].is_number() and new[0].is_number() and all(word.is_number() or word.is_in(UNITS) for word in both):
        return (_is_amount(old[0], pair.old.words) and _is_amount(new[0], pair.new.words)) or None
    changed = not pair.new.roles.isdisjoint(("CHANGE", "INSTEAD"))
    announced = changed or "NOW" in pair.new.roles
    setting = _names_a_setting(pair, old[0], new[0])
    for one, other in ((one, other) for one in old for other in new):
        exclusive = pair.rivalry(one, other)
        if exclusive is not None and is_choice(one, pair.old.words) and is_choice(other, pair.new.words):
            others = [[word for word in run if word not in (one, other) and not word.is_number()] for run in (old, new)]
            if all(others):
                return None
            governed = bool(other.lead) or run_of(other, pair.new.words)[0] is other
            return not any(others) and (exclusive or setting or (announced and governed))
    if max(len(old), len(new)) > _LONGEST_VALUE or not pair.shared:
        return None
    if setting:
        return True
    whole = old == run_of(old[0], pair.old.words) and new == run_of(new[0], pair.new.words)
    if not (alone and whole) or (pair.is_known(old) and pair.is_known(new)):
        return None
    if {old[0].lead, new[0].lead} <= {"USE", "WITH"}:
        return changed if announced or old[0].lead == "USE" else None
    placed = is_choice(old[0], pair.old.words) and is_choice(new[0], pair.new.words)
    if not (placed and announced and old[0].lead in ("IN", "IS", "TO") and new[0].lead in (old[0].lead, "USE")):
        return None
    return changed and all(word.is_name for word in both)


def run_of(word: Word, words: list[Word]) -> list[Word]:
    """A word with those that stand next to it."""
    return [other for other in words if other.run == word.run]


def is_choice(word: Word, words: list[Word]) -> bool:
    """Whether a word is what was chosen, as Redis is in "store it in Redis", and Go is not in "use tabs in Go"."""
    if word.lead not in SCOPES or word.term in ("before", "after"):
        return True
    last = run_of(word, words)[-1] is word
    return last and word.lead in ("IN", "TO") and all(other.lead not in ("USE", "ADD") for other in words)


def _is_amount(number: Word, words: list[Word]) -> bool:
    """Whether a number is a setting's value, and not the name of a ticket or part of a condition."""
    run = run_of(number, words)
    previous, following = run[: run.index(number)][-1:], run[run.index(number) + 1 :][:1]
    if number.term[0] == "#" or any(word.is_in(LABELS) for word in previous):
        return False
    if number.lead == "WHEN":  # "Tokens expire after 15 minutes", but not "after 15 minutes, page the owner".
        return run[0].term == "after" and run[1:-1] == [number] and run[-1].is_in(UNITS) and run[-1] is words[-1]
    if ":" in number.term or any(word.is_in(UNITS) or word.term == "port" for word in following):
        return number.lead not in SCOPES or all(word.lead != "USE" for word in words)
    if number.lead in SCOPES and not all(word.is_in(SETTINGS) for word in previous):
        return False
    if number.lead in ("IS", "USE"):
        return True
    return not following and any(word.is_in(SETTINGS) for word in words[: words.index(number)])


def _names_a_setting(pair: Pair, old: Word, new: Word) -> bool:
    """Whether both give the value of something that has only one, as "the default branch is main" does."""
    if old.lead != "IS" or new.lead not in ("IS", "USE"):
        return False
    if "ASSIGN" in pair.old.roles & pair.new.roles:
        return True
    subject = [word for word, _ in pair.shared if word.subject]
    if not any(word.is_in(SETTINGS) or "_" in word.term for word in subject):
        return False
    # "The URL is slow" and "the URL is public" describe it; a value looks like a name.
    return pair.rivalry(old, new) is not None or (new.is_name and (old.is_name or "CHANGE" in pair.new.roles))
