"""Withdrawing what came of the turns that the user took back, by rewinding a chat or editing a prompt."""

from collections.abc import Iterable

from passalong.clients.registry import client_named
from passalong.core.memory import AGENT, CAPTURED
from passalong.memory.chats import turn_life
from passalong.memory.saving import forgetting
from passalong.store import chats, history, memories, turns
from passalong.store.chats import Chat
from passalong.store.database import Store
from passalong.store.turns import StoredTurn


def withdraw(store: Store, chat: Chat, rewound: Iterable[str], spans: Iterable[tuple[str, str]] = ()) -> None:
    """Erase the captures and the history of the turns with these ids or times. What they dictated stays."""
    named = [turn for turn_id in rewound for turn in turns.with_id(store, chat.key, turn_id)]
    dated = [turn for span in spans for turn in turns.typed_between(store, chat.key, *span)]
    _erase(store, [*named, *dated])


def withdraw_missing(store: Store, chat: Chat, at: str) -> None:
    """As `withdraw`, for the turns that we have read in the transcript and that have been cut from its end since."""
    last = client_named(chat.agent).last_said(chat.transcript)
    later = turns.typed_between(store, chat.key, last, at) if last else []
    if missing := [turn for turn in later if turn.in_transcript]:
        _erase(store, missing)
        chats.change(store, chat, offset=0)


def _erase(store: Store, taken_back: list[StoredTurn]) -> None:
    for turn in (turn for turn in taken_back if turn.may_keep):
        forgetting.erase(store, [one for via in (AGENT, CAPTURED) for one in memories.of_turn(store, turn.key, via)])
        history.erase(store, history.keys_of_turn(store, turn.key))
        turn_life.refuse(store, turn)
