"""Withdrawing what came of the turns that the user took back, by rewinding a chat or editing a prompt."""

from collections.abc import Iterable

from passalong.core.memory import AGENT, CAPTURED
from passalong.memory.chats import turn_life
from passalong.memory.saving import forgetting
from passalong.store import history, memories, turns
from passalong.store.chats import Chat
from passalong.store.database import Store


def withdraw(store: Store, chat: Chat, rewound: Iterable[str], spans: Iterable[tuple[str, str]] = ()) -> None:
    """Erase the captures and the history of the turns with these ids or times. What they dictated stays."""
    named = [turn for turn_id in rewound for turn in turns.with_id(store, chat.key, turn_id)]
    dated = [turn for span in spans for turn in turns.typed_between(store, chat.key, *span)]
    for turn in (turn for turn in (*named, *dated) if turn.may_keep):
        forgetting.erase(store, [one for via in (AGENT, CAPTURED) for one in memories.of_turn(store, turn.key, via)])
        history.erase(store, history.keys_of_turn(store, turn.key))
        turn_life.refuse(store, turn)
