"""Running a tool by its name."""

from collections.abc import Callable

from passalong.core.errors import BadInput, PassalongError
from passalong.core.tools import TOOLS
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recording import journal
from passalong.service.tools import reading, writing

LOCK_SECONDS = 10

_FUNCTIONS: dict[str, Callable[..., str]] = {
    "session_context": reading.session_context,
    "recall": reading.recall,
    "read_source": reading.read_source,
    "last_chat": reading.last_chat,
    "remember": writing.remember,
    "set_privacy": writing.set_privacy,
    "promote": writing.promote,
    "forget": writing.forget,
}


def call(store: Store, caller: Caller, name: str, arguments: dict[str, object]) -> tuple[str, bool]:
    """The text for the model, and whether it reports a failure."""
    try:
        tool = next((tool for tool in TOOLS if tool.name == name), None)
        if tool is None:
            raise BadInput(f"There is no such tool. The tools are {', '.join(_FUNCTIONS)}.")
        if tool.reads:
            caller.require_recall()
        elif name != "set_privacy":  # That one must not wait for a locked store.
            journal.drain(store)
        return _FUNCTIONS[name](store, caller, **tool.checked(arguments)), False
    except PassalongError as error:
        return str(error), True
