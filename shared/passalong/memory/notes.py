"""Remembering on request: the user at a terminal, or an agent through its tool."""

from __future__ import annotations

from passalong.core import clock, words
from passalong.core.errors import Declined
from passalong.core.memory import AGENT, DICTATED, NOTED, PERSONAL, SHARED, STATED
from passalong.filters import repeated_secrets
from passalong.filters.machine_text import own_words
from passalong.filters.relation import REPEAT, relation
from passalong.memory import chats, keeping, projects
from passalong.memory.access import Caller, may_be_veiled
from passalong.memory.entries import STEP, Entry
from passalong.memory.keeping import Kept
from passalong.store import memories, turns
from passalong.store.database import Store
from passalong.store.turns import StoredTurn

_SUPPORT = 0.8


def dictate(store: Store, caller: Caller, text: str, kind: str = PERSONAL, project: str = "") -> Kept:
    """Save the user's own words: redacted, never judged."""
    caller.require_enabled()
    kind = keeping.checked_kind(store, kind)
    where = projects.look_up(store, project, caller.project) if project else caller.project
    with store.transaction():
        projects.visit(store, where)
        return keeping.keep(store, keeping.draft(store, caller, text, clock.now(), project=where.id, kind=kind))


def note(store: Store, caller: Caller, text: str, kind: str = PERSONAL, project: str = "") -> Kept:
    """Save an agent's note. It is `noted` unless the user's words back it, and personal unless they asked."""
    caller.require_enabled()
    kind = keeping.checked_kind(store, kind)
    where = projects.look_up(store, project, caller.project) if project else caller.project
    marks = caller.chat.secret_marks.split() if caller.chat else ()
    text = repeated_secrets.scrubbed(keeping.checked_text(text), marks)
    now = clock.now()
    with store.transaction():
        turn = turns.last(store, "chat = ?", caller.chat.key) if caller.chat else None
        if turn and kind == PERSONAL and not project and (already := _dictated_in(store, turn, text)):
            return already
        if not caller.may_capture:
            raise Declined(
                'The user asked that this chat not be remembered, so nothing was saved. They can say "Remember '
                'this: ..." to save one thing.'
            )
        if (turn and turn.veiled) or may_be_veiled(store, caller):
            raise Declined(
                'This chat has private parts, so notes made in it are not saved. The user can say "Remember this: ..."'
            )
        if caller.origin.chat and not caller.chat:
            chats.see(store, caller, Entry(STEP, caller.origin, now))
        projects.visit(store, where)
        asked = store.settings.share or bool(turn and turn.asks_to_share)
        memory = keeping.draft(
            store,
            caller,
            text,
            now,
            project=where.id,
            kind=SHARED if kind == SHARED and asked else PERSONAL,
            via=AGENT,
            evidence=STATED if turn and is_backed_by(turn.prompt, text) else NOTED,
            turn=caller.origin.turn or (turn.id if turn else ""),
        )
        return keeping.keep(store, memory, turn=turn.key if turn else None)


def is_backed_by(prompt: str, note: str) -> bool:
    """Whether the user asserted what the note says. A question backs nothing, nor does its opposite."""
    wanted = set(words.key_terms(note))
    for line in own_words(prompt).replace("。", "\n").replace(". ", "\n").replace("? ", "?\n").splitlines():
        said = set(words.key_terms(line))
        if len(wanted) > 1 and not line.rstrip().endswith(("?", "？")) and len(wanted & said) >= _SUPPORT * len(wanted):
            return relation(line, note) in (REPEAT, None) and _negates(line) == _negates(note)
    return False


def _negates(text: str) -> bool:
    negations = {"not", "no", "never", "dont", "doesnt", "isnt", "cant", "не", "нет", "不", "别", "没"}
    return bool(negations & set(words.terms(text)))


def _dictated_in(store: Store, turn: StoredTurn, note: str) -> Kept | None:
    """The hook has saved what the user dictated; a model that then calls the tool is only retelling it."""
    said = set(words.key_terms(note))
    for memory in memories.select(store, "turn_key = ? AND via = ?", turn.key, DICTATED):
        known = set(words.key_terms(memory.text))
        if len(said & known) * 2 >= max(len(known), len(said) // 2, 1):
            return Kept(memory, new=False)
    return None
