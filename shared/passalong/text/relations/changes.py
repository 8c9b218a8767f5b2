"""Find a change of mind among chatter ("ok X was a mistake, switch to Y"), and say what it does to an earlier rule."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from passalong.text.relations import change_phrases as phrases
from passalong.text.relations import rivals, vocabulary
from passalong.text.relations.reading import REJECTED, SCOPES, WANTED, Statement, Word, read
from passalong.text.relations.values import is_choice, run_of

_LONGEST_CLAUSE = 160
_LONGEST_PLAIN_RULE = 8
_PATTERNS = (*phrases.REGRETTED, *phrases.BOTH, *phrases.GIVEN_UP, *phrases.TAKEN_UP)
_ENGLISH = tuple(filter(str.isascii, _PATTERNS))


@dataclass(frozen=True)
class Change:
    """The terms of what one clause gives up and takes up, and the other words that say where it does so."""

    old: frozenset[str]
    new: frozenset[str]
    scope: tuple[Word, ...] = ()
    doubtful: bool = False


@lru_cache(maxsize=64)
def announced(text: str) -> tuple[Change, ...]:
    """The changes that a text announces."""
    found = []
    earlier: list[str] = []
    for clause, doubtful in clauses(text):
        if change := _change(clause, earlier):
            found.append(replace(change, doubtful=doubtful))
        earlier.append(clause)
    return tuple(found)


@lru_cache(maxsize=64)
def clauses(text: str) -> tuple[tuple[str, bool], ...]:
    """Each clause that is no question, with the setting that leads up to it, and whether its sentence has doubts."""
    text = re.sub(r"['’`*\"]", "", unicodedata.normalize("NFKC", text).lower().replace("ё", "е"))
    text = re.sub(phrases.LABEL, r"in \1, ", text)
    narrowed = bool(re.search(phrases.NARROWING, text))
    return tuple(
        (clause, narrowed or bool(re.search(phrases.DOUBTING, sentence)))
        for sentence in re.split(phrases.SENTENCE_END, text)
        for clause in _clauses_of(sentence.strip())
        if len(clause) <= _LONGEST_CLAUSE
    )


def discusses_a_change(text: str) -> bool:
    """Whether a text blames, weighs or regrets a change, as "you used yarn instead of npm again" does."""
    remarks = (phrases.NO_DECISION, *phrases.REGRETTED)
    return any(
        any(re.search(remark, clause) for remark in remarks) and re.search(phrases.ANY_CHANGE, clause)
        for clause, _ in clauses(text)
    )


def is_limited(old: str, new: str) -> bool:
    """Whether each change that `new` announces is for a place or a subject that `old` does not name."""
    known = {word.term for word in read(old).words}
    known |= rivals.implied_by(known)
    changes = [change for change in announced(new) if not change.new or not change.new <= known]
    return bool(changes) and all(any(word.term not in known for word in change.scope) for change in changes)


def overturns(old: str, new: str) -> bool | None:
    """True if a change that `new` announces clearly ends `old`, False if it may, and None if it leaves it alone."""
    changes, before = announced(new), announced(old)
    # "ORM у нас Prisma" has no verb: the dash gives it one.
    rule = read(re.sub(r"(?<=\w) у нас (?=[A-Za-z])", " — ", old))
    given_up = frozenset().union(*(change.old for change in before))
    taken_up = frozenset().union(*(change.new for change in before))
    if not changes:
        readopted = any(word.term in given_up and _is_chosen(word, read(new)) for word in read(new).words)
        return False if readopted and any(_is_name(change.old) for change in before) else None
    wanted = ({word.term for word in rule.words if _is_wanted(word)} | taken_up) - given_up
    keeps_it = any(change.new and change.new <= wanted and not change.old & wanted for change in changes)
    if rule.asks or keeps_it:
        return None
    names_the_old = any(change.old for change in changes)
    verdicts = set()
    for change in changes:
        if change.old and change.old <= wanted:
            ended = change.old
        elif change.new and change.new <= given_up:
            ended = change.new
        else:
            ended = rivals.beaten_by(change.new, wanted, only_exclusive=names_the_old)
        if ended:
            plain = _is_only_about(ended, before, rule) and not change.new & wanted - ended - _scope_terms(rule)
            verdicts.add(_verdict(change, rule, ended, plain=plain))
    return True if True in verdicts else False if False in verdicts else None


def _verdict(change: Change, rule: Statement, ended: frozenset[str], *, plain: bool) -> bool | None:
    """Weigh a change that touches the words `ended` of a rule."""
    known = {word.term for word in rule.words} | rivals.implied_by(ended)
    elsewhere = [word for word in change.scope if word.term not in known]
    own_scope = [word for word in rule.words if word.term not in ended | rivals.implied_by(ended)]
    if any(map(_is_place, elsewhere)) and any(map(_is_place, own_scope)):
        return None
    same_subject = bool(change.scope) and not elsewhere
    if rivals.is_everyday(ended) and not same_subject:
        return None  # "Switch from main to my branch" is a task.
    if ended in (change.old, change.new):
        chosen = any(word.term in ended and _is_chosen(word, rule) for word in rule.words)
        if not (plain or chosen or _is_name(ended) or len(ended) > 1):
            return None
        if elsewhere and own_scope and not any(word.lead in SCOPES for word in elsewhere):
            return None  # "The image no longer needs curl" is about the image.
    elif not rivals.do_one_job(ended):
        # A project may well have two databases or two languages.
        if not same_subject:
            return False if plain and not elsewhere else None
    elif elsewhere and not any(word.lead in SCOPES for word in elsewhere):
        return None  # Somebody else has switched.
    return plain and not elsewhere and not change.doubtful


def _clauses_of(sentence: str) -> list[str]:
    """A setting such as "in the admin panel" joins the clause after it, or at the end the one before."""
    found: list[str] = []
    setting = ""
    for part in filter(None, (part.strip(" .!;。") for part in re.split(phrases.CLAUSE_END, sentence))):
        if part.endswith(("?", "吗")):
            return found
        if not setting and re.match(phrases.SETTING, part):
            setting = part
        else:
            found.append(" ".join(f"{setting} {part}".split()))
            setting = ""
    return [*found[:-1], " ".join((*found[-1:], setting))] if setting else found


def _change(clause: str, earlier: list[str]) -> Change | None:
    if re.search(phrases.BARE_GIVING_UP, clause):
        return Change(_topic(earlier), frozenset())
    patterns = _ENGLISH if clause.isascii() else _PATTERNS
    match = next(filter(None, (re.search(pattern, clause) for pattern in patterns)), None)
    if not match:
        return None
    parts, lead_in = match.groupdict(""), clause[: match.start()]
    if re.search(phrases.DENYING, lead_in) or _decides_nothing(clause):
        return None
    *chatter, subject = re.split(phrases.SPEAKER, lead_in)
    scope = [word for word in _words(" ".join(chatter)) if word.lead in SCOPES or word.subject]
    scope += [*_words(subject), *_words(parts.get("what", "")), *_words(clause[match.end() :])]
    old, new = (_named(parts.get(side, ""), scope) for side in ("old", "new"))
    if re.fullmatch(phrases.PRONOUN, parts.get("old", "").strip()):
        old = _topic(earlier)
    return Change(old, new, tuple(scope)) if old or new else None


def _decides_nothing(clause: str) -> bool:
    regrets = any(re.search(pattern, clause) for pattern in phrases.REGRETTED)
    return not regrets and bool(re.search(phrases.NO_DECISION, clause))


def _words(phrase: str) -> list[Word]:
    return Statement(re.sub(phrases.ASIDES, " ", phrase)).words


def _named(phrase: str, scope: list[Word]) -> frozenset[str]:
    """The terms of the thing that a phrase names. Its other words are added to `scope`."""
    words = _words(re.split(phrases.SPEAKER, phrase)[-1] or phrase)
    first = min((word for word in words if word.lead not in SCOPES), key=lambda word: not word.is_latin, default=None)
    name = run_of(first, words) if first else []
    if any(word.sign == REJECTED for word in name):
        return frozenset()
    # In Russian and Chinese, a name in Latin letters stands out from the words around it.
    name = [word for word in name if word.is_latin] or name
    scope += [word for word in words if word not in name]
    return frozenset(word.term for word in name)


def _topic(earlier: list[str]) -> frozenset[str]:
    """What the previous clause began with, as "Sentry" in "Sentry is too dear, drop it"."""
    words = _words(earlier[-1]) if earlier else []
    if not words or words[0].lead or not words[0].is_latin:
        return frozenset()
    stands_alone = len(run_of(words[0], words)) == 1 or not words[1].is_latin
    return frozenset([words[0].term] if stands_alone else [])


def _is_only_about(ended: frozenset[str], before: tuple[Change, ...], rule: Statement) -> bool:
    """Whether a rule does nothing but choose this thing, so that nothing else is lost with it."""
    if any(ended in (change.new, change.old) and not change.scope for change in before):
        return len(rule.words) <= _LONGEST_PLAIN_RULE
    said = [word for word in rule.words if not word.contrast]
    if len(said) > _LONGEST_PLAIN_RULE + sum(len(word.term) == 1 for word in said) // 2 or "AND" in rule.roles:
        return False
    if len({word.clause for word in said}) > 1 or any(word.sign != WANTED or word.lead == "WHEN" for word in said):
        return False
    return any(word.term in ended and _is_chosen(word, rule, ended) for word in said)


def _is_chosen(word: Word, rule: Statement, name: frozenset[str] = frozenset()) -> bool:
    """Whether a rule picks this word, as "use npm" does and "npm scripts are slow" does not."""
    run = run_of(word, rule.words)
    beside = [other for other in run if other is not word and other.term not in name and not other.is_number()]
    if any(other.is_latin for other in beside if word.lead or run[-1] is not word) or word.subject:
        return False
    if not word.lead:
        return run[-1] is word and not all(other.is_latin for other in run[:-1] or [word])
    return word.sign == WANTED and word.lead not in ("RUN", "ADD", "FOR") and is_choice(word, rule.words)


def _is_wanted(word: Word) -> bool:
    """In "use X and never do Y", X is read as the setting of the ban, but it is wanted all the same."""
    return word.sign == WANTED or (word.sign != REJECTED and word.lead == "USE")


def _scope_terms(rule: Statement) -> set[str]:
    return {word.term for word in rule.words if word.subject or word.lead in SCOPES}


def _is_name(terms: frozenset[str]) -> bool:
    return rivals.do_one_job(terms) or rivals.is_stack(terms) or any(not term.isalpha() for term in terms)


def _is_place(word: Word) -> bool:
    return word.is_in(vocabulary.PLACES) or not word.term.isalpha()
