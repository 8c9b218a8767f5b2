"""The tools for a model that reaches the server directly. No hook has seen its chat, so nothing vouches for it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from passalong.core import clock, wire
from passalong.core.errors import BadInput, Declined, NotFound
from passalong.core.frame import SHORT_ID, bare_id, label
from passalong.core.memory import AGENT, DELIVERED, EVERYWHERE, NOTED, PERSONAL, SHARED, Memory, new_id
from passalong.core.settings import Settings
from passalong.core.statement import text_digest
from passalong.core.tools import RECALL_BUDGET, RECALL_RESULTS, TOOLS, Tool
from passalong.core.wire import WireMemory
from passalong.memory.saving import forgetting, keeping, notices
from passalong.server import changes, forgotten, projects, reading, search, switches
from passalong.server.database import Transaction
from passalong.server.space import Space
from passalong.server.tokens import Caller
from passalong.server.writer import Writer, apply_to_known
from passalong.text.clean import clean_about, visible

_ID_PREFIX = re.compile(r"[A-Za-z0-9_-]{4,64}")
_LONGEST_QUERY = 2_000


@dataclass(frozen=True)
class Call:
    """Who calls a tool: a member, through a client. `project` is empty unless its configuration names one."""

    tx: Transaction
    caller: Caller
    agent: str
    version: str
    project: str

    @property
    def personal(self) -> Space:
        """The caller's personal space."""
        return Space(self.tx, self.caller, "personal")


def session_context(call: Call) -> str:
    """What a chat in the project would start with."""
    filters = reading.Filters(call.project or EVERYWHERE, None, "")
    text = reading.context(call.tx, call.caller, filters, Settings().budget).text
    if not call.project:
        return (
            f"{text}\nThis connection names no project. Call `recall` with `project` for that one's memories.".strip()
        )
    return text or "Nothing is saved for this project yet. `recall` searches the others."


def recall(call: Call, query: str = "", project: str = "") -> str:
    """The best matches by words."""
    only = [_project(call, project)] if project else None
    found = search.best(call.tx, call.caller, visible(query[:_LONGEST_QUERY]), RECALL_RESULTS, only, call.project)
    nothing = "No saved memory has these words. That does not show that it was never decided: try others, or ask."
    return reading.framed(found, RECALL_BUDGET).text or nothing


def remember(
    call: Call, note: str, about: str = "", replaces: str = "", kind: str = PERSONAL, project: str = ""
) -> str:
    """Save a personal note, marked as the agent's own."""
    if (kind := kind.strip().lower()) not in (PERSONAL, SHARED):
        raise BadInput(f"A memory's kind is {PERSONAL} or {SHARED}. Nothing was saved.")
    text, where = keeping.checked_text(note), _project(call, project) if project else call.project or EVERYWHERE
    Writer(call.tx, call.caller, [])  # It takes the personal lock, so that two equal notes cannot both be new.
    for known in map(WireMemory.record, search.best(call.tx, call.caller, text, RECALL_RESULTS, [where, EVERYWHERE])):
        if text_digest(known.text) == text_digest(text) and not known.only:
            return f"Already remembered ({known.kind}, {DELIVERED}, id {known.id[:SHORT_ID]})."
    memory = Memory(new_id(), text, where, clock.now(), call.agent, evidence=NOTED, via=AGENT, state=DELIVERED)
    memory = replace(memory, agent_version=call.version, about=clean_about(about))
    forgotten.refuse_if_barred(call.personal, memory)
    changed, remark = _replacing(call, memory, replaces) if replaces else ([memory], "")
    changes.store(call.tx, call.caller, changed)
    lines = [label(notices.saved(memory)), "It is marked noted, not verified: this server cannot see the chat.", remark]
    if kind == SHARED:
        lines.append("It was saved as personal. If the user asked to share it, call `promote`.")
    return "\n".join(filter(None, lines))


def promote(call: Call, id: str) -> str:
    """Share a personal memory."""
    memory = _find(call, id)
    keeping.require_shareable(memory.record())
    apply_to_known(call.tx, call.caller, wire.Promote(id=memory.id))
    return f"Shared {memory.id[:SHORT_ID]} with the team ({DELIVERED})."


def forget(call: Call, id: str, words: str = "") -> str:
    """Erase a memory. `words` are what the user was shown when they approved, and must be its own."""
    memory = _find(call, id)
    forgetting.require_quoted(words, memory.text)
    revived = changes.forget(call.tx, call.caller, memory.id)
    back = f" What it had replaced is current again: {', '.join(m.id[:SHORT_ID] for m in revived)}." if revived else ""
    return f"Forgot {memory.id[:SHORT_ID]}. It is erased here, and from each machine at its next read.{back}"


_FUNCTIONS: dict[str, Callable[..., str]] = {
    function.__name__: function for function in (session_context, recall, remember, promote, forget)
}


def offered(caller: Caller) -> list[Tool]:
    """The tools that a token can use."""
    return [tool for tool in TOOLS if tool.name in _FUNCTIONS and (tool.reads or not caller.identity.read_only)]


def run(call: Call, name: str, arguments: dict[str, object]) -> str:
    """The text for the model, or a `PassalongError`."""
    tool = next((tool for tool in TOOLS if tool.name == name and name in _FUNCTIONS), None)
    if tool is None:
        raise BadInput(f"There is no such tool. The tools are {', '.join(one.name for one in offered(call.caller))}.")
    if not tool.reads:
        call.caller.require_writing()
    if call.project and name != "forget":
        _require_on(call, call.project)
    return _FUNCTIONS[name](call, **tool.checked(arguments))


def _project(call: Call, name: str) -> str:
    _require_on(call, project := projects.look_up(call.tx, call.caller, name, call.project))
    return project


def _require_on(call: Call, project: str) -> None:
    if project in switches.projects_off(call.personal):
        raise Declined(
            f"The user has switched passalong off for {project}, so nothing was read or saved. "
            "They can run `passalong config enabled on` in that project, on a machine that is signed in."
        )


def _find(call: Call, id: str) -> WireMemory:
    prefix = bare_id(id)
    found = reading.starting_with(call.tx, call.caller, prefix) if _ID_PREFIX.fullmatch(prefix) else []
    ids = sorted({memory.id for memory in found})
    if not ids:
        raise NotFound("No memory has that id. `recall` shows the ids.")
    if len(ids) > 1 and prefix not in ids:
        raise BadInput(f"{prefix} may mean {' or '.join(ids)}. Give more of the id.")
    return next(memory for memory in found if memory.id == ids[0])


def _replacing(call: Call, note: Memory, id: str) -> tuple[list[Memory], str]:
    """What to store for a note that overturns a memory. It retires a personal note, and disputes anything else."""
    try:
        old = _find(call, id).record()
    except (BadInput, NotFound):
        old = None
    if old is None or old.replaced_by or note.project not in (old.project, EVERYWHERE):
        return [note], "No current memory of this project has the id in `replaces`, so none was replaced."
    if old.kind == PERSONAL and old.evidence == NOTED:
        retired = replace(old, replaced_by=note.id, pinned=False)
        return [replace(note, pinned=old.pinned), retired], f"It replaces {old.id[:SHORT_ID]}."
    return [replace(note, conflicts_with=old.id)], f"It does not replace {old.id[:SHORT_ID]}, which stays current."
