"""Verifying a turn's notes again at its end, when all of its commands and their results are known."""

from dataclasses import replace

from passalong.core import words
from passalong.core.memory import AGENT, NOTED, PROVEN, STATED, Memory
from passalong.core.turn import Outcome, Step, Turn
from passalong.memory.saving import forgetting, links, verifying
from passalong.store import memories, memory_writes
from passalong.store.database import Store
from passalong.store.turns import StoredTurn
from passalong.text import quotes

# A note with this share of its terms in a statement of the user's is a paraphrase of it.
_PARAPHRASE = 0.6


def recheck(store: Store, stored: StoredTurn, turn: Turn) -> None:
    """A note becomes proven if its command has passed since, and stops being so if that has failed again."""
    for note in memories.of_turn(store, stored.key, AGENT):
        outcome = verifying.proven(note.text, turn) if note.evidence != STATED else None
        if note.evidence == NOTED and outcome:
            _become(store, stored, note, outcome)
        elif note.evidence == PROVEN and not outcome and not stored.veiled:
            _become(store, stored, note, Outcome(note.text, "", NOTED))


def withdraw_copies(store: Store, stored: StoredTurn, steps: tuple[Step, ...]) -> None:
    """Erase the unverified notes that turn out to copy what a tool printed."""
    unverified = (note for note in memories.of_turn(store, stored.key, AGENT) if note.evidence == NOTED)
    forgetting.erase(store, [note for note in unverified if verifying.copies_output(note.text, steps)])


def absorbs(store: Store, stored: StoredTurn, outcome: Outcome) -> Memory | None:
    """Find the model's note that says what the judge has just found. A paraphrase is given the user's words."""
    said = set(words.key_terms(outcome.text))
    for note in memories.of_turn(store, stored.key, AGENT):
        own = set(words.key_terms(note.text))
        same = len(own & said) >= _PARAPHRASE * max(min(len(own), len(said)), 1)
        if note.evidence == STATED and (same or quotes.find(outcome.text, note.text)):
            return note
        if note.evidence == NOTED and len(own & said) >= _PARAPHRASE * max(len(own), 1):
            return _become(store, stored, note, outcome)
    return None


def _become(store: Store, stored: StoredTurn, note: Memory, outcome: Outcome) -> Memory:
    """Store a note under new evidence, and tie it again. That may let it replace the memory it was meant to."""
    links.unlink(store, note)
    changed = replace(
        note,
        text=outcome.text,
        evidence=outcome.evidence,
        category=outcome.category,
        proof=outcome.proof,
        repeats="",
        replaced_by="",
        conflicts_with="",
    )
    memory_writes.rewrite(store, changed)
    shown = links.link(store, changed, links.related(store, changed))
    for new, _, old in (pair.partition(":") for pair in stored.replacing.split()):
        if new == note.id and (replaced := memories.get(store, old)):
            links.supersede(store, replaced, shown)
    return shown
