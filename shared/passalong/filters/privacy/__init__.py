"""Hear the three privacy commands, and their lifts, in English, Russian and Chinese.

`reading` turns words into concepts with one lexicon per language, `rules` says which concepts make a clause a
command, and this module weighs what stands around the clause.
"""

from __future__ import annotations

from passalong.core.record import Record
from passalong.filters.machine_text import own_words, unquoted
from passalong.filters.privacy.reading import Clause, Reader, sentences
from passalong.filters.privacy.rules import Rule, rule_for

__all__ = ["Command", "hear"]

_LONGEST_BARE_COMMAND = 300
_LONGEST_TYPED_LINE = 1_000
_LONGEST_PHRASE = 60
_LIST_MARKS = tuple("-*•123456789")
_SHOP_TALK = frozenset(("CODE", "STORAGE", "RAM", "UI", "MENTION", "IF", "WH"))
_AGAINST_A_LIFT = _SHOP_TALK | {"NOT", "DONT", "LATER", "AFTER"}


class Command(Record):
    """A request to set a privacy flag, or to `lift` it.

    `certain` is clear enough to erase for good. `alone` is about the previous turn too: the prompt holds
    nothing else, or it points back.
    """

    flag: str
    lift: bool = False
    certain: bool = False
    alone: bool = False


def hear(typed: str) -> list[Command]:
    """The commands in what a person typed, in order, one for each flag. Setting a flag outranks lifting it."""
    reader = Reader(typed)
    if not reader.has_cue(typed):
        return []
    heard: dict[str, Command] = {}
    for command in _commands(typed, reader) or _after_a_paste(typed, reader):
        earlier = heard.get(command.flag)
        if earlier is None or earlier.lift:
            heard[command.flag] = command
        elif not command.lift:
            heard[command.flag] = earlier.replace(
                certain=earlier.certain or command.certain, alone=earlier.alone or command.alone
            )
    return list(heard.values())


def _commands(typed: str, reader: Reader) -> list[Command]:
    own = own_words(typed)
    spoken = unquoted(own)
    # Our notices quote the phrases, and people copy them with the quotation marks.
    copied = len(own) < _LONGEST_PHRASE and not spoken.strip("_.!。！ \n") and "`" not in own
    parts = sentences(own if copied else spoken)
    bare = own == typed and len(own) < _LONGEST_BARE_COMMAND and all(_is_bare(reader.read(p)) for p in parts)
    commands = []
    introduced: frozenset[str] = frozenset()  # The concepts of a line such as "Translate these:".
    after_mention = False
    for index, sentence in enumerate(parts):
        clauses = reader.read(sentence) if reader.has_cue(sentence) else []
        found = [(place, rule) for place, clause in enumerate(clauses) if (rule := rule_for(clause))]
        if found and not introduced & {"MENTION", "UI", "IF"}:
            previous = _concepts(reader.read(parts[index - 1])) if index else frozenset()
            nearby = previous.union(*(_concepts(reader.read(part)) for part in parts[index + 1 : index + 2]))
            plain = not (after_mention or introduced - {"MY", "SENSITIVE"})
            plain = plain and not previous & {"MENTION", "UI", "IF"}
            commands += _weigh(clauses, found, nearby, plain=plain, bare=bare)
        if sentence.endswith(":"):
            introduced = _concepts(reader.read(sentence[-_LONGEST_BARE_COMMAND:]))
            # Unless a fence or a log shows where the quoted text ends, all the rest may be part of it.
            after_mention |= "MENTION" in introduced and any(parts[index + 1 : index + 2])
        elif not sentence.startswith(_LIST_MARKS):
            introduced = frozenset()
    return [command.replace(certain=False) for command in commands] if copied else commands


def _weigh(
    clauses: list[Clause], found: list[tuple[int, Rule]], nearby: frozenset[str], *, plain: bool, bare: bool
) -> list[Command]:
    """The commands among a sentence's matching clauses, given the rest of it and the sentences `nearby`."""
    matched = {place for place, _ in found}
    rest = _concepts([clause for place, clause in enumerate(clauses) if place not in matched])
    whole = _concepts(clauses)
    end = _start_of_reported_speech(clauses, matched)
    commands = []
    label = next((at for at, clause in enumerate(clauses) if clause.introduces and "OTHER" in clause.concepts), end)
    around = rest | (nearby - {"CODE"})
    for place, rule in found:
        concepts = clauses[place].concepts
        context = around if rule.weak else rest
        if place >= end or (not context.isdisjoint(rule.unless) and "SENSITIVE" not in context):
            continue
        if rule.lift:
            wonders = clauses[place].asks and "ASK" not in concepts
            if plain and not (wonders or rest & _AGAINST_A_LIFT or nearby & {"RAM", "SAYS"}):
                commands.append(Command(rule.flag, lift=True))
            continue
        doubted = rest & _SHOP_TALK or nearby & {"MENTION", "RAM"} or clauses[-1].asks
        certain = rule.certain and plain and not (doubted or place > label or clauses[place].vague)
        alone = "BACK" in concepts or (bare and "NEXT" not in whole)
        commands.append(Command(rule.flag, certain=certain, alone=alone))
    return commands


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
    if len(typed) < _LONGEST_TYPED_LINE or not reader.has_cue(tail := typed.rstrip()[-_LONGEST_PHRASE:]):
        return []
    for start in range(1, len(tail)):
        opens = tail[start].isupper() or (tail[start - 1].isascii() and not tail[start].isascii())
        if opens and not any(mark in tail[:start][-2:] or mark in tail[start:] for mark in ':"“«`\n'):
            rules = [rule_for(clause) for clause in reader.read(tail[start:])]
            if commands := [Command(rule.flag) for rule in rules if rule and rule.certain]:
                return commands
    return []


def _concepts(clauses: list[Clause]) -> frozenset[str]:
    return frozenset(concept for clause in clauses for concept in clause.concepts)


def _is_bare(clauses: list[Clause]) -> bool:
    return all(set(clause.concepts) <= {"ASK", "MAY", "NOW", "WANT"} or rule_for(clause) for clause in clauses)
