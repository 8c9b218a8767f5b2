"""Remembering on request: the user at a terminal, or a model through its tool."""

import re
from dataclasses import dataclass, replace

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import client_named, recorded_turns
from passalong.core import clock, words
from passalong.core.errors import BadInput, Declined, NotFound, ServerFailure
from passalong.core.events import RecordedTurn
from passalong.core.frame import SHORT_ID
from passalong.core.memory import (
    ABOUT_LIMIT,
    AGENT,
    CAPTURED,
    DICTATED,
    NOTED,
    PERSONAL,
    PROVEN,
    SHARED,
    STATED,
    Memory,
)
from passalong.core.project import find_project
from passalong.core.turn import ANSWER, Outcome, Turn
from passalong.memory import projects
from passalong.memory.browse import lookup
from passalong.memory.chats import gate, tracking, turn_life
from passalong.memory.chats.caller import Caller
from passalong.memory.chats.entries import STEP, Entry
from passalong.memory.recall import places
from passalong.memory.saving import binding, keeping, links, rewinds, scope, verifying
from passalong.memory.saving.keeping import Kept
from passalong.store import memories, memory_writes, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn
from passalong.text import quotes
from passalong.text.clean import clean_about

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[\n。]")
_INSTEAD = 'They can say "Remember this: ..." to save one thing.'


@dataclass(frozen=True)
class Note:
    """The arguments of the `remember` tool."""

    text: str
    about: str = ""
    replaces: str = ""
    kind: str = PERSONAL
    project: str = ""


def dictate(store: Store, caller: Caller, text: str, kind: str = PERSONAL, project: str = "") -> Kept:
    """Save the user's own words: redacted, never judged."""
    caller.require_enabled()
    kind = keeping.checked_kind(store, kind)
    where = projects.look_up(store, project, caller.project) if project else caller.project
    with store.transaction():
        projects.visit(store, where)
        return keeping.keep(store, keeping.draft(store, caller, text, clock.now(), project=where.id, kind=kind))


def save(store: Store, caller: Caller, note: Note, briefed: tuple[str, ...] = ()) -> Kept:
    """Save a model's note as what `verifying` finds it to be, and retire the memory that it replaces.

    `briefed` are the words of the chats whose briefs this one was handed.
    """
    caller.require_enabled()
    keeping.checked_kind(store, note.kind)
    text = gate.text(keeping.checked_text(note.text), caller.restricted)
    recorded = _unread_turns(caller.chat)
    with store.transaction():
        turn = turns.latest(store, caller.chat.key) if caller.chat else None
        if caller.chat:
            rewinds.withdraw(store, caller.chat, [taken_back for one in recorded for taken_back in one.rewound])
        if turn and note.kind == PERSONAL and not note.project and (already := _dictated_in(store, turn, text)):
            return _with_replacement(store, caller, note, _described(store, already, _about(note, caller)))
        if not caller.may_capture:
            raise Declined(f"The user asked that this chat not be remembered, so nothing was saved. {_INSTEAD}")
        if turn and not store.settings.capture and not turn.speaks_of_remembering:
            raise Declined(f"The user has switched capture off and did not ask, so nothing was saved. {_INSTEAD}")
        outcome = _verified(
            store, caller, turn, text, replace(_sources(store, caller, turn, recorded), briefed=briefed)
        )
        if caller.origin.chat and not caller.chat:
            tracking.see(store, caller, Entry(STEP, caller.origin, clock.now()))
        kept = _twin(store, caller, note, outcome) or _keep(store, caller, turn, note, outcome)
        if turn:
            old = _replaced(store, caller, note)
            turn_life.count_save(store, turn, kept.memory.id, old.id if old else "")
        return _with_replacement(store, caller, note, _described(store, kept, _about(note, caller)))


def _verified(store: Store, caller: Caller, turn: StoredTurn | None, text: str, sources: verifying.Sources) -> Outcome:
    attended = turn is not None and (store.settings.capture_headless or not turn.headless)
    if caller.restricted.veiled or (turn and turn.veiled):
        if attended and (stated := verifying.typed(text, sources)):
            return stated
        raise Declined(f"This chat has private parts, so only the user's own open words are saved from it. {_INSTEAD}")
    outcome = verifying.verify(text, sources)
    if outcome.evidence == PROVEN:  # Its command and error may come straight from the transcript.
        cleaned, proof = (gate.text(part, caller.restricted) for part in (outcome.text, outcome.proof))
        outcome = replace(outcome, text=cleaned, proof=proof)
    return outcome if attended else Outcome(quotes.tidy(text), "", NOTED)


def _sources(store: Store, caller: Caller, turn: StoredTurn | None, recorded: list[RecordedTurn]) -> verifying.Sources:
    handed = tuple(memories.handed_to(store, caller.origin.agent, caller.origin.chat))
    if turn is None:
        return verifying.Sources(handed=handed)
    steps = turns.steps(store, turn)
    # The transcript has the tools that no hook reports, and whole outputs. It may lack the last steps.
    if recorded and (not turn.id or recorded[-1].origin.turn in ("", turn.id)):
        listed = [gate.step(s, caller.restricted) if s.kind == ANSWER else s for s in recorded[-1].turn.steps]
        steps = (*listed, *(step for step in steps if step.id not in {one.id for one in listed}))
    earlier = [one for one in turns.quotable(store, turn.chat, turn.key) if one.consent == turns.GIVEN]
    answered = turns.previous(store, turn)
    left = _leftovers(store, answered) if answered and answered.consent == turns.GIVEN else {}
    return verifying.Sources(
        Turn(turn.prompt, steps),
        left.get("question", ""),
        left.get("reply_prints", ""),
        tuple(_leftovers(store, one)["prompt_prints"] for one in earlier if not one.headless or turn.headless),
        handed,
    )


def _leftovers(store: Store, turn: StoredTurn) -> dict[str, str]:
    """The checksums and the question that an earlier turn leaves for verifying, also before it is judged."""
    if turn.state == turns.DONE:
        return {name: getattr(turn, name) for name in ("prompt_prints", "reply_prints", "question")}
    return verifying.leftovers(Turn(turn.prompt, turns.steps(store, turn), turn.reply))


def _unread_turns(chat: Chat | None) -> list[RecordedTurn]:
    """The turns of the chat's transcript that have not been read yet. The last is the running one."""
    try:
        transcript = Transcript(chat.transcript, chat.offset) if chat and chat.transcript else None
        return list(recorded_turns(chat.agent, transcript)) if chat and transcript else []
    except OSError:
        return []  # A client may name a transcript that it never writes.


def _keep(store: Store, caller: Caller, turn: StoredTurn | None, note: Note, outcome: Outcome) -> Kept:
    if (
        turn
        and turn.folder
        and turn.project != caller.project.id
        and client_named(caller.origin.agent).has_several_roots
    ):
        caller = replace(caller, project=find_project(turn.folder))  # Where the turn's work began.
    where = scope.home_of(caller.project)
    if note.project:
        named = projects.look_up(store, note.project, caller.project)
        where = scope.place_asked_for(named, outcome.text, turn.prompt if turn else "", caller.project)
    if not note.project and outcome.evidence != NOTED and (old := _replaced(store, caller, note)):
        where = scope.place_of_replacement(old, outcome.text, where)
    projects.visit(store, where)
    memory = keeping.draft(
        store,
        caller,
        outcome.text,
        clock.now(),
        project=where.id,
        via=AGENT,
        evidence=outcome.evidence,
        category=outcome.category,
        proof=outcome.proof,
        about=_about(note, caller),
        turn=caller.origin.turn or (turn.id if turn else ""),
    )
    if turn and (sentence := _sentence_around(memory.text, turn.prompt)):
        memory = binding.by_its_words(memory, caller, sentence)
    if (old := _replaced(store, caller, note)) and old.project in where.ids and places.fit(old, caller):
        memory = binding.in_place_of(old, memory)
    if not note.project:
        memory = scope.placed(store, memory, caller.project.id)
    asked = note.kind.strip().lower() != PERSONAL
    if (asked and turn and turn.asks_to_share) or ((asked or outcome.category) and scope.is_for_team(store, memory)):
        memory = replace(memory, kind=SHARED)
    return keeping.keep(store, memory, turn=turn.key if turn else None, announce=True)


def _sentence_around(quotation: str, prompt: str) -> str:
    """The user's whole sentence. A model may quote the rule and leave out "On this branch,"."""
    return next((sentence for sentence in _SENTENCE_END.split(prompt) if quotation.rstrip(".!") in sentence), "")


def _twin(store: Store, caller: Caller, note: Note, outcome: Outcome) -> Kept | None:
    """The memory that the judge already made of these words in an earlier turn of this chat, if any."""
    if outcome.evidence != STATED or note.project or note.kind != PERSONAL:
        return None
    made = memories.of_chat(store, caller.origin.agent, caller.origin.chat)
    captured = (one for one in made if one.via == CAPTURED and not one.replaced_by)
    same = next((one for one in captured if quotes.is_printed(outcome.text, quotes.prints(one.text))), None)
    return Kept(memories.get(store, same.repeats) or same, new=False) if same else None


def _about(note: Note, caller: Caller) -> str:
    """The model's description as one filtered line. In a veiled chat it might retell private text."""
    line = "" if caller.restricted.veiled else clean_about(quotes.tidy(note.about))
    return gate.text(line, caller.restricted)[:ABOUT_LIMIT]


def _described(store: Store, kept: Kept, about: str) -> Kept:
    """Give a memory that the chat had already the description that it lacks."""
    memory = kept.memory
    if not about or memory.about or not memories.is_own(store, memory.id) or memory.kind != PERSONAL:
        return kept
    memory_writes.rewrite(store, described := replace(memory, about=about))
    return replace(kept, memory=described)


def _replaced(store: Store, caller: Caller, note: Note) -> Memory | None:
    try:
        old = lookup.find_memory(store, note.replaces) if note.replaces else None
    except (BadInput, NotFound, ServerFailure):
        return None
    return old if old and (old.project in caller.scope or note.project) else None


def _with_replacement(store: Store, caller: Caller, note: Note, kept: Kept) -> Kept:
    if not note.replaces:
        return kept
    old = _replaced(store, caller, note)
    if old is None:
        return replace(kept, remark="No memory of this project has the id in `replaces`, so none was replaced.")
    if links.supersede(store, old, kept.memory):
        return replace(kept, remark=f"It replaces {old.id[:SHORT_ID]}.")
    return replace(kept, remark=f"It does not replace {old.id[:SHORT_ID]}, which stays current.")


def _dictated_in(store: Store, turn: StoredTurn, note: str) -> Kept | None:
    """The hook has saved what the user dictated; a model that then calls the tool is only retelling it."""
    said = set(words.key_terms(note))
    for memory in memories.of_turn(store, turn.key, DICTATED):
        known = set(words.key_terms(memory.text))
        if len(said & known) * 2 >= max(len(known), len(said) // 2, 1):
            return Kept(memory, new=False)
    return None
