"""Erasing what a memory has left elsewhere in the store: the turns that it came from, and quotations of it."""

from collections.abc import Iterable

from passalong.core import clock, words
from passalong.core.memory import Memory
from passalong.core.statement import plain_words
from passalong.memory.chats import turn_life
from passalong.store import chats, erasure, forgotten, history, index, project_links, provenance, set_aside, turns
from passalong.store.database import Store
from passalong.store.forgotten import HANDED_TO, MADE_IN, PROJECT, Forgotten, Statement, place
from passalong.store.provenance import Source
from passalong.store.turns import StoredTurn

_SEARCHED_TERMS = 12


def erase(store: Store, memory: Memory) -> None:
    """Erase the traces of a memory's present and earlier wordings, and bar them from coming back."""
    sources = provenance.sources(store, memory.id)
    places = [
        *(place(PROJECT, one) for one in (memory.project, *project_links.neighbours(store, memory.project))),
        *(place(MADE_IN, source.agent, source.chat) for source in sources if source.chat),
        *_readers(store, memory),
    ]
    for source in sources:
        set_aside.outdate(store, source.created)
        _erase_turn(store, source)
        if source.text:
            statement = Statement.of(source.text, clock.now(), places)
            forgotten.add(store, statement)
            _erase_quotations(store, source.text, statement)


def erase_retellings(store: Store, memory: Memory) -> None:
    """Erase a memory's quotations in the chats that were handed it. No digest of it is kept."""
    if readers := _readers(store, memory):
        _erase_quotations(store, memory.text, Statement.of(memory.text, clock.now(), readers))


def erase_excerpts(store: Store, keys: Iterable[int]) -> None:
    """Erase excerpts for good, so that no import reads their turns again."""
    refuse_turns(store, history.erase(store, keys))


def erase_waiting(store: Store, statements: Forgotten) -> None:
    """Erase the unjudged turns and unanswered questions that quote one of these statements."""
    for turn in (*turns.unfinished(store), *turns.asking(store)):
        chat = chats.get(store, turn.chat)
        agents = (turn.reply, turn.question, *(f"{step.subject} {step.output}" for step in turns.steps(store, turn)))
        said = ((turn.prompt, True), *((text, False) for text in agents))
        if any(statements.quoted_in(text, turn.project, chat.agent, chat.id, turn.at, user) for text, user in said):
            refuse_turns(store, [turn.key])


def refuse_turns(store: Store, keys: Iterable[int]) -> None:
    """Erase turns, and note them in a form that outlasts this store."""
    for turn in filter(None, (turns.get(store, key) for key in keys)):
        turn_life.refuse(store, turn)
        set_aside.outdate(store, turn.at)
        for name in _names(store, turn):
            erasure.note_erased(store, name)


def was_erased(store: Store, turn: StoredTurn) -> bool:
    """Whether a turn that an import has read was erased from an earlier store, which has since been lost."""
    chat = chats.get(store, turn.chat)
    return turn.at < store.created and is_erased(store, chat.agent, chat.id, turn.id, turn.mark)


def is_erased(store: Store, agent: str, chat: str, turn: str, mark: int) -> bool:
    """Whether a turn of a transcript, known by its id or its prompt's checksum, has been erased."""
    return any(erasure.is_erased(store, _name(agent, chat, str(known))) for known in (turn, mark) if known)


def _readers(store: Store, memory: Memory) -> list[str]:
    return [place(HANDED_TO, *chat) for chat in provenance.readers(store, memory.id)]


def _erase_turn(store: Store, source: Source) -> None:
    proposal = provenance.reply_before(store, source) if source.category == "approved-proposal" else []
    erase_excerpts(store, [*provenance.excerpt_keys(store, source), *proposal])
    refuse_turns(store, provenance.turn_keys(store, source))
    if source.chat and source.turn:  # This store may never have seen the turn.
        erasure.note_erased(store, _name(source.agent, source.chat, source.turn))


def _erase_quotations(store: Store, text: str, statement: Statement) -> None:
    if len(plain_words(text)) < min(forgotten.SHORTEST_QUOTATION.values()):
        return
    wanted = Forgotten([statement])
    while index.refresh_some(store):
        pass  # An excerpt with outdated terms would be missed.
    alike = index.holding_all(store, index.HISTORY, (words.key_terms(text) or words.terms(text))[:_SEARCHED_TERMS])
    quoting = [
        key
        for key, one in history.each(store, alike)
        if wanted.quoted_in(one.text, one.project, one.agent, one.chat, one.created, one.role == "user")
    ]
    erase_excerpts(store, quoting)
    erase_waiting(store, wanted)


def _names(store: Store, turn: StoredTurn) -> list[str]:
    """What a turn is known by in its transcript: the client's id, and the checksum of its prompt."""
    chat = chats.get(store, turn.chat)
    return [_name(chat.agent, chat.id, str(known)) for known in (turn.id, turn.mark) if known]


def _name(agent: str, chat: str, turn: str) -> str:
    return f"turn {place(MADE_IN, agent, chat)} {turn}"
