"""The tools that write."""

from collections.abc import Callable, Sequence

from passalong.core.errors import BadInput
from passalong.core.frame import SHORT_ID, label
from passalong.core.memory import DELIVERED, FLAGS, NO_RECALL, NOTED, PERSONAL, SHARED, Excerpt, Memory
from passalong.memory import editing
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import Caller, Store
from passalong.memory.recall import context
from passalong.memory.recording import privacy_calls
from passalong.memory.resuming import asking
from passalong.memory.saving import forgetting, notes, notices
from passalong.memory.saving.keeping import Kept
from passalong.service import background
from passalong.service.tools.searching import WAIT_SECONDS

_PRIVACY_LOCK_SECONDS = 0.3


def saving(store: Store, save: Callable[[], Kept]) -> Kept:
    """Save a statement. If it seems to be here already, make sure that it has not been forgotten elsewhere."""
    kept = save()
    if not kept.new and kept.memory.state == DELIVERED:
        background.exchange(store, WAIT_SECONDS)
        kept = save()
    background.wake_if_useful(store)
    return kept


def save_text(store: Store, caller: Caller, text: str, kind: str, project: str) -> Kept:
    """Save what a command or a program was given. In a model's shell, it is the model that speaks."""
    if caller.chat:
        return saving(store, lambda: notes.save(store, caller, notes.Note(text, kind=kind, project=project)))
    return saving(store, lambda: notes.dictate(store, caller, text, kind, project))


def remember(
    store: Store,
    caller: Caller,
    note: str,
    about: str = "",
    replaces: str = "",
    kind: str = PERSONAL,
    project: str = "",
) -> str:
    """Save a model's note, and say truthfully what became of it."""
    briefed = asking.words_handed(store, caller)
    kept = saving(store, lambda: notes.save(store, caller, notes.Note(note, about, replaces, kind, project), briefed))
    memory = kept.memory
    if kept.new:
        lines = [label(notices.saved(memory))]
    else:  # Its words are left out: this chat may not be allowed to read them.
        lines = [f"Already remembered ({memory.kind}, {memory.state}, id {memory.id[:SHORT_ID]})."]
    if memory.evidence == NOTED:
        lines.append("It is marked noted, not verified: the user did not state it so, and no command proved it.")
    if kind.strip().lower() == SHARED and memory.kind != SHARED:
        lines.append("It was saved as personal, because the user has not asked to share it.")
    return "\n".join(filter(None, (*lines, kept.remark)))


def set_privacy(store: Store, caller: Caller, flag: str) -> str:
    """Set a flag that the model heard the user ask for. Like an uncertain command, it hides and never erases."""
    flag = "-".join(flag.lower().replace("_", " ").split())
    if flag not in FLAGS:
        raise BadInput(f"The flag is one of {', '.join(FLAGS)}. Only the user can lift one.")
    store.set_wait(_PRIVACY_LOCK_SECONDS)
    line = privacy_calls.tighten(store, caller, flag)
    background.wake(store.home)
    return f"Tell the user: {line}" + (f"\n{context.DISREGARD}" if flag == NO_RECALL else "")


def promote(store: Store, caller: Caller, id: str) -> str:
    """Share a personal memory."""
    caller.require_enabled()
    background.bring_up_to_date(store, WAIT_SECONDS)
    return promote_memory(store, lookup.find_memory(store, id))


def promote_memory(store: Store, memory: Memory) -> str:
    """Share a memory that has been looked up, and say so."""
    memory = editing.promote(store, memory)
    background.wake(store.home)
    return f"Shared {memory.id[:SHORT_ID]} with the team ({memory.state})."


def forget(store: Store, caller: Caller, id: str, words: str = "") -> str:
    """Erase a memory or an excerpt. `words` are what the user was shown when they approved, and must be its own."""
    background.bring_up_to_date(store, WAIT_SECONDS)
    record = lookup.find(store, id, withdrawn_too=True)
    forgetting.require_quoted(words, record.text)
    return forget_records(store, [record])


def forget_records(store: Store, records: Sequence[Memory | Excerpt]) -> str:
    """Erase one or more records that have been looked up, and say how far that has got."""
    older = lookup.revived_by_forgetting(store, records)
    set_aside = forgetting.count_set_aside(store)
    erased = editing.forget(store, *records)
    progress = forgetting.progress(store, erased)
    if store.account or not erased:
        background.wake(store.home)
    if forgetting.count_set_aside(store) < set_aside:
        progress += " The damaged store that `doctor --recover` had set aside held it too, and is deleted."
    revived = [old.id[:SHORT_ID] for old in older if (now := lookup.get(store, old.id)) and not now.replaced_by]
    back = f" What it had replaced is current again: {', '.join(revived)}." if revived else ""
    if len(records) > 1:
        return f"Forgot {len(records):,} memories. Each is {progress}{back.replace('it had', 'they had')}"
    return f"Forgot {records[0].id[:SHORT_ID]}. It is {progress}{back}"
