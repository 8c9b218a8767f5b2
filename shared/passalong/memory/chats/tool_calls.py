"""Finding out which chat a call of one of our tools came from."""

import json
from binascii import crc32
from dataclasses import replace

from passalong.core import clock
from passalong.core.events import Origin, ToolAnnounced
from passalong.memory.chats import restrictions
from passalong.memory.chats.caller import Caller, identify
from passalong.store import calls
from passalong.store.database import Store


def announce(store: Store, event: ToolAnnounced) -> None:
    """Note which chat is about to call one of our tools."""
    with store.transaction():
        calls.add(store, event.origin, event.call, _signature(event.tool, event.arguments), clock.now())


def caller_of(store: Store, fallback: Origin, call: str, tool: str, arguments: dict[str, object]) -> Caller:
    """The chat that announced a call. If none did, or several, the call belongs to no chat."""
    origins = calls.find(store, fallback.agent, call, _signature(tool, arguments))
    if len({origin.chat for origin in origins}) != 1:
        return identify(store, replace(fallback, folder=origins[0].folder) if origins else fallback)
    caller = identify(store, replace(origins[0], version=origins[0].version or fallback.version))
    return strictest_if_unknown(store, caller)


def strictest_if_unknown(store: Store, caller: Caller) -> Caller:
    """Give an unknown caller the restrictions of all live chats: it may be a subagent or fork of any."""
    if caller.chat:
        return caller
    return replace(
        caller, restricted=caller.restricted | restrictions.of_live_chats(store.home, store, caller.origin.agent)
    )


def _signature(tool: str, arguments: dict[str, object]) -> int:
    """A checksum of the arguments' lengths only. Hashing their text would let someone test guesses at a secret."""
    given = {name: len(str(value)) for name, value in arguments.items() if value is not None}
    return crc32(json.dumps([tool, given], sort_keys=True).encode()) & 0xFFFFF
