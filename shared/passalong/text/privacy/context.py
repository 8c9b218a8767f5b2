"""Weigh what stands around a clause that fits a rule: is it said to the agent, and clearly enough to erase?"""

from dataclasses import replace

from passalong.core.memory import NO_CAPTURE
from passalong.text.machine_text import approved_plan, own_words
from passalong.text.privacy.command import Command
from passalong.text.privacy.cues import has_cue
from passalong.text.privacy.layout import COMMENT_MARKS, LIST_MARKS, is_laid_out, spoken_sentences
from passalong.text.privacy.reading import Clause, Reader
from passalong.text.privacy.rules import Rule, rule_for
from passalong.text.privacy.run_ons import parted

_LONGEST_BARE_COMMAND = 300
_LONGEST_TYPED_LINE = 1_000
_LONGEST_PHRASE = 60
_SHOP_TALK = frozenset(("CODE", "STORAGE", "RAM", "UI", "MENTION", "IF", "WH"))
_TOPICS = ("MEMORIES", "CHAT", "SAID")
_THIS_CHAT = (("THIS", "CHAT"), ("THIS", "SESSION"))
_CONDITIONS = frozenset(("RAM", "UI", "MENTION", "IF", "NOT", "LATER", "AFTER", "RETRACT"))


def commands(typed: str) -> list[Command]:
    """Every command in a prompt, in order."""
    reader = Reader(typed)
    return _in_own_words(typed, reader) or ([] if approved_plan(typed) else _after_a_paste(typed, reader))


def _in_own_words(typed: str, reader: Reader) -> list[Command]:
    own = own_words(typed)
    parts, copied = spoken_sentences(own)
    short = own == typed and len(own) < _LONGEST_BARE_COMMAND
    heard = []
    introduced: frozenset[str] = frozenset()  # The concepts of a line such as "Translate these:".
    after_mention = False
    for index, sentence in enumerate(parts):
        cued = not sentence.startswith(COMMENT_MARKS) and has_cue(sentence)
        clauses = [part for clause in reader.read(sentence) for part in parted(clause)] if cued else []
        found = _matches(clauses)
        if found and not introduced & {"MENTION", "UI", "IF"}:
            previous = _concepts(reader.read(parts[index - 1])) if index else frozenset()
            nearby = previous.union(*(_concepts(reader.read(part)) for part in parts[index + 1 : index + 2]))
            plain = not (after_mention or introduced - {"MY", "SENSITIVE"})
            plain = plain and not previous & {"MENTION", "UI", "IF"}
            bare = short and all(_is_bare(reader.read(part)) for part in parts)
            weighed = _weigh(clauses, found, nearby, plain=plain, bare=bare)
            doubtful = copied or (any(c.certain for c in weighed) and _may_be_material(parts, index, reader))
            heard += [replace(command, certain=False) for command in weighed] if doubtful else weighed
        if sentence.endswith(":"):
            introduced = _concepts(reader.read(sentence[-_LONGEST_BARE_COMMAND:]))
            # Unless a fence or a log shows where the quoted text ends, all the rest may be part of it.
            after_mention |= "MENTION" in introduced and any(parts[index + 1 : index + 2])
        elif not sentence.startswith(LIST_MARKS):
            introduced = frozenset()
    return heard


def _may_be_material(parts: list[str], index: int, reader: Reader) -> bool:
    """Whether a sentence could be a step, a menu item or a comment, be about another chat, or be taken back."""
    if is_laid_out(parts, index):
        return True
    before, after = parts[max(0, index - 2) : index], parts[index + 1 : index + 3]
    earlier = [set(clause.concepts) for part in before for clause in reader.read(part)]
    if any(concepts & {"CHAT", "SESSION"} and "THIS" not in concepts for concepts in earlier):
        return True
    later = [clause for part in after for clause in reader.read(part)]
    return any("RETRACT" in clause.concepts or (clause.asks and "UI" in clause.concepts) for clause in later)


def _matches(clauses: list[Clause]) -> list[tuple[int, Rule]]:
    """The clauses that fit a rule, as they stand or with a topic that a neighbour lends."""
    found: list[tuple[int, Rule]] = []
    for place, clause in enumerate(clauses):
        rule = rule_for(clause)
        if not rule and not clause.asks:
            topic = _lent_topic(clauses, place)
            if topic and _concepts(clauses).isdisjoint(_SHOP_TALK) and not (found and found[-1][0] == place - 1):
                clause = clauses[place] = replace(clause, concepts=(*clause.concepts, *topic), vague=True)
                rule = rule_for(clause)
        if rule:
            found.append((place, rule))
    return found


def _lent_topic(clauses: list[Clause], place: int) -> tuple[str, ...]:
    """What "it" means in "make it private, this chat", or "them" in "your memories are stale, don't use them"."""
    for neighbour in clauses[max(0, place - 1) : place] + clauses[place + 1 : place + 2]:
        if neighbour.concepts in _THIS_CHAT:
            return neighbour.concepts
    if place and "THIS" in clauses[place].concepts:
        return tuple(concept for concept in clauses[place - 1].concepts if concept in _TOPICS)
    return ()


def _weigh(
    clauses: list[Clause], found: list[tuple[int, Rule]], nearby: frozenset[str], *, plain: bool, bare: bool
) -> list[Command]:
    """The commands among a sentence's matching clauses, given the rest of it and the sentences `nearby`."""
    matched = {place for place, _ in found}
    rest = _concepts([clause for place, clause in enumerate(clauses) if place not in matched])
    whole = _concepts(clauses)
    end = _start_of_reported_speech(clauses, matched)
    heard = []
    label = next((at for at, clause in enumerate(clauses) if _is_label(clause) and at not in matched), end)
    around = rest | (nearby - {"CODE", "TRACKER"})
    for place, rule in found:
        concepts = clauses[place].concepts
        context = around if rule.weak else rest
        if place >= end or (not context.isdisjoint(rule.unless) and "SENSITIVE" not in context):
            continue
        if _is_about_the_work(clauses[place], rule, around) or _cannot_recall(clauses[place], around):
            continue
        if rule.lift:
            wonders = clauses[place].asks and "ASK" not in concepts
            # A lift that opens its sentence may go on to the next task; one that follows shop talk belongs to it.
            against = _CONDITIONS | _SHOP_TALK | {"DONT"} if place else _CONDITIONS
            if plain and not (wonders or rest & against or nearby & {"RAM", "SAYS"}):
                heard.append(Command(rule.flag, lift=True))
            continue
        doubted = rest & (_SHOP_TALK | {"RETRACT"}) or nearby & {"MENTION", "RAM"} or clauses[-1].asks
        certain = rule.certain and plain and not (doubted or place > label or clauses[place].vague)
        alone = "BACK" in concepts or (bare and "NEXT" not in whole)
        heard.append(Command(rule.flag, certain=certain, alone=alone))
        if rule.switches_off:
            heard.append(Command(NO_CAPTURE))
    return heard


def _is_about_the_work(clause: Clause, rule: Rule, around: frozenset[str]) -> bool:
    """Whether a loose wording means the program's memory ("it is huge, don't keep it in memory") or its output."""
    concepts = set(clause.concepts)
    if rule.certain or rule.lift or "SENSITIVE" in concepts | around or concepts & {"CHAT", "SAID", "BACK"}:
        return False
    if "MEMORY" in concepts:
        return bool(concepts & {"SAVE", "KEEP"} and around & {"RAM", "BULK"})
    return rule.weak and clause.topics == {"OUTPUT"} and concepts.isdisjoint(("THIS", "MY", "NEXT"))


def _cannot_recall(clause: Clause, around: frozenset[str]) -> bool:
    """Whether "dont remember", with no object, is an answer that has lost its "I", as it is beside "no idea"."""
    return clause.concepts == ("DONT", "REMEMBER") and "UNSURE" in around | clause.topics and "SENSITIVE" not in around


def _start_of_reported_speech(clauses: list[Clause], matched: set[int]) -> int:
    """Where a sentence stops addressing the agent, as after "when the user says," or "label it:"."""
    for place, clause in enumerate(clauses):
        concepts = set(clause.concepts)
        if place in matched or "SENSITIVE" in concepts:
            continue
        if clause.introduces and concepts & {"MENTION", "UI"}:
            return place
        if "IF" in concepts and concepts & {"MENTION", "UI", "CODE", "STORAGE"}:
            return place
        if clause.concepts[-1] == "SAYS":
            return place
    return len(clauses)


def _after_a_paste(typed: str, reader: Reader) -> list[Command]:
    """A command typed straight after a long paste, on its last line: heard, but never certain."""
    if len(typed) < _LONGEST_TYPED_LINE or not has_cue(tail := typed.rstrip()[-_LONGEST_PHRASE:]):
        return []
    for start in range(1, len(tail)):
        opens = tail[start].isupper() or (tail[start - 1].isascii() and not tail[start].isascii())
        if opens and not any(mark in tail[:start][-2:] or mark in tail[start:] for mark in ':"“«`\n'):
            rules = [rule_for(clause) for clause in reader.read(tail[start:])]
            if heard := [Command(rule.flag) for rule in rules if rule and rule.certain]:
                return heard
    return []


def _is_label(clause: Clause) -> bool:
    return clause.introduces and not set(clause.concepts) <= {"ASK", "NOW", "WANT", "SENSITIVE", "THIS", "IS"}


def _concepts(clauses: list[Clause]) -> frozenset[str]:
    return frozenset(concept for clause in clauses for concept in (*clause.concepts, *clause.topics))


def _is_bare(clauses: list[Clause]) -> bool:
    return all(set(clause.concepts) <= {"ASK", "MAY", "NOW", "WANT"} or rule_for(clause) for clause in clauses)
