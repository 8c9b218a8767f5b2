"""Two statements side by side: what they share, what is left over, and whether one says or denies the other."""

from itertools import groupby

from passalong.text.relations import rivals, vocabulary
from passalong.text.relations.reading import REJECTED, SCOPES, SETTING, VERBS, WANTED, Word, read

_ORDERING = frozenset(("before", "after", "than", "betterthan", ">", "<"))
_SHORT, _STRAY_SHARE = 2, 5


class Pair:
    """`gone` are the words that only the old statement has, and `come` those that only the new one has."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = read(old), read(new)
        before, after = ({word.term: word for word in one.words} for one in (self.old, self.new))
        self._families = rivals.families_of((*before, *after))
        self._implied = implied = rivals.implied_by((*before, *after))
        self.shared = [(word, after[term]) for term, word in before.items() if term in after]
        self.gone = [word for term, word in before.items() if term not in after and term not in implied]
        self.come = [word for term, word in after.items() if term not in before and term not in implied]
        self.flipped = [(one, other) for one, other in self.shared if one.sign * other.sign < 0]

    def repeats(self) -> bool:
        """Whether the new statement says what the old one does, and nothing more."""
        old, new = self.old, self.new
        chosen = [word for word, _ in self.shared if word.sign == WANTED]
        if not self.shared or self.flipped or not new.reasons <= old.reasons or self._swapped() or self._reordered():
            return False
        if not all(word.contrast or self._loses_to(word, chosen) for word in self.gone):
            return False
        if not all(self._loses_to(word, chosen) for word in self.come):
            return False
        if old.hedges != new.hedges or (old.hedges and old.reasons != new.reasons):
            return False
        rejects = [any(pair[side].sign == REJECTED for pair in self.shared) for side in (0, 1)]
        if rejects[0] != rejects[1] or ("MAY" in old.roles ^ new.roles and not rejects[0]):
            return False
        verbs = [{"USE" if role in ("ADD", "WRITE") else role for role in one.roles & VERBS} for one in (old, new)]
        # To keep diffs small is to like them small, but never to store passwords is not never to use them.
        other_verb = all(verbs) and verbs[0].isdisjoint(verbs[1]) and (rejects[0] or "USE" not in verbs[0] | verbs[1])
        if other_verb and not self._families:
            return False
        return all(_same_part(one, other) for one, other in self.shared if one.term not in self._implied)

    def negated(self) -> bool | None:
        """One statement rejects what the other wants: True on the same ground, False on part of it, else None."""
        turned = [word for word, _ in self.flipped]
        gone = [
            word
            for word in self.gone
            if not word.contrast and all(self.rivalry(word, other) is None for other in (*turned, *self.come))
        ]
        if any(word.contrast for word in turned) and len(runs(gone)) == 1 and not any(map(_is_ground, gone)):
            gone = []  # The old choice, which was made against the new one.
        leads = {word.lead for word in turned} - {"FOR", "WHEN"}
        come = [word for word in self.come if not word.contrast]
        ground = [
            word
            for word in come
            if word.sign != WANTED or (_is_ground(word) and (word.subject or _is_place(word) or word.lead not in leads))
        ]
        if (gone and ground) or any(word.sign == REJECTED for word in ground):
            return None
        if come and gone and all(word.sign == REJECTED for word in gone):
            return None
        if all(word.sign == REJECTED for word in turned):
            # Only to mention a banned thing, as "mocks are slow" does, lifts no ban.
            return not gone and all(word.is_number() for word in come)
        leading = runs([word for word in come if word.run < min(other.run for _, other in self.flipped)])
        return not (gone or ground or len(leading) > 1 or any(not run[0].lead and len(run) > 1 for run in leading))

    def barely_overlap(self) -> bool:
        """Whether two long statements have only a stray word in common."""
        sizes = [len({word.term for word in one.words}) for one in (self.old, self.new)]
        return min(sizes) > _SHORT and len(self.shared) * _STRAY_SHARE <= max(sizes)

    def rearranged(self) -> bool | None:
        """The same words in another order: True if two have changed over in a ranking, False if that may matter."""
        if swapped := self._swapped():
            one, other = (self.old.words[place] for place in swapped)
            between = {word.term for word in self.old.words[swapped[0] : swapped[1]]}
            if between & _ORDERING or (len(between) > 1 and self.rivalry(one, other) is not None):
                return True
            return False if one.lead != other.lead or one.run == other.run else None
        return False if self._reordered() and len(runs(self.old.words)) == 1 else None

    def rivalry(self, one: Word, other: Word) -> bool | None:
        """None unless two words answer one question; True if they exclude each other."""
        pair = {one.term, other.term}
        return next((family.exclusive for family in self._families if len(pair & family.members) == 2), None)

    def is_known(self, run: list[Word]) -> bool:
        """Whether we know which question these words answer."""
        return any(word.term in family.members for word in run for family in self._families)

    def _loses_to(self, word: Word, chosen: list[Word]) -> bool:
        return word.sign == REJECTED and any(self.rivalry(word, other) is not None for other in chosen)

    def _swapped(self) -> list[int]:
        """The two places whose words have changed over, if nothing else differs."""
        old, new = self.old.words, self.new.words
        places = [place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one.term != other.term]
        if len(old) != len(new) or len(places) != 2:
            return []
        crossed = [old[place].term for place in places] == [new[place].term for place in reversed(places)]
        in_place = all((old[place].lead, old[place].sign) == (new[place].lead, new[place].sign) for place in places)
        return places if crossed and in_place else []

    def _reordered(self) -> bool:
        """Whether three words come in the opposite order, or two numbers. A phrase moved whole does neither."""
        highest = middle = -1
        for _, word in self.shared:
            place = self.new.words.index(word)
            if place < middle:
                return True
            highest, middle = (place, middle) if place > highest else (highest, place)
        old, new = ([w.term for w in one.words if w.is_number() and not w.contrast] for one in (self.old, self.new))
        return old != new


def runs(words: list[Word]) -> list[list[Word]]:
    """Words grouped as they stood together."""
    return [list(run) for _, run in groupby(words, key=lambda word: word.run)]


def _same_part(one: Word, other: Word) -> bool:
    leads = {one.lead, other.lead}
    return len(leads) == 1 or not ("WHEN" in leads or ("FROM" in leads and leads <= SCOPES))


def _is_ground(word: Word) -> bool:
    """Whether a word says what or where a statement is about."""
    return word.subject or word.sign == SETTING or word.lead in SCOPES or _is_place(word)


def _is_place(word: Word) -> bool:
    return word.is_in(vocabulary.PLACES)
