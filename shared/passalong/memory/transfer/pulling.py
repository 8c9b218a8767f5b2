"""Applying what the server says: records changed elsewhere, withdrawals, erasures and receipts."""

from collections.abc import Sequence
from dataclasses import replace

from passalong.core.memory import AGENT, DELIVERED, PERSONAL, PRIVATE, SAVED, SHARED, Excerpt, Memory, new_id
from passalong.core.statement import text_digest
from passalong.memory import projects
from passalong.memory.recording import privacy
from passalong.memory.saving import forgetting, keeping, links, traces
from passalong.store import accounts, chats, erasure, history, memories, memory_writes, outbox, provenance
from passalong.store.database import Store
from passalong.store.forgotten import Forgotten
from passalong.text.privacy import Command
from passalong.text.secrets import REDACTED

_TIES = ("repeats", "replaced_by", "conflicts_with")
_ERASED_ELSEWHERE = ("forgotten", "private_chat", "history_erased")
# Among more new memories than this, only exact repeats are looked for.
_MOST_COMPARED = 50


def take_memories(store: Store, pulled: Sequence[Memory]) -> list[Memory]:
    """Store memories as the server has them, and return those that are new here."""
    new: dict[str, list[Memory]] = {}
    for memory in pulled:
        memory = replace(memory, state=DELIVERED)
        owner = store.account if memory.kind == PERSONAL or memory.author == store.email else store.team
        if erasure.is_erased(store, memory.id):
            if owner == store.account:
                _erase_again(store, memory.id, outbox.FORGET_WORDS if _is_forgotten(store, memory) else outbox.FORGET)
            continue
        here = memories.find(store, memory.id)
        if here is None and _brings_back_forgotten(store, memory):
            _erase_again(store, memory.id, outbox.FORGET_WORDS)
        elif here is None:
            new.setdefault(owner, []).append(memory)
        elif _gives_way(store, here, memory):
            _update(store, here, memory, owner)
    for owner, batch in new.items():
        for project in {memory.project for memory in batch}:
            projects.ensure(store, project)
        memory_writes.insert(store, list(map(memory_writes.prepared, batch)), account=owner)
        for memory in batch:
            _name(store, memory)
    return [memory for batch in new.values() for memory in batch]


def take_excerpts(store: Store, pulled: Sequence[Excerpt]) -> None:
    """Store history from the owner's other machines, if this one keeps history."""
    new = []
    for excerpt in pulled if store.settings.history else ():
        if erasure.is_erased(store, excerpt.id):
            _erase_again(store, excerpt.id, outbox.FORGET)
        elif not outbox.find(store, excerpt.id):
            projects.ensure(store, excerpt.project)
            if not history.overwrite(store, excerpt):
                new.append(excerpt)
    history.insert(store, new, account=store.account)


def withdraw(store: Store, record: str) -> None:
    """Erase the copy of a record that the server no longer has."""
    if memory := memories.find(store, record):
        forgetting.erase(store, [memory])
    else:
        traces.erase_excerpts(store, history.keys_of(store, record))
        erasure.note_erased(store, record)
        for tie in _TIES:
            for other in memories.tied_to(store, tie, record):
                memory_writes.change(store, other.id, **{tie: ""})
    # Word that the user forgot it here may still be on its way to their other machines.
    if (item := outbox.find(store, record)) and item.op != outbox.FORGET_WORDS:
        outbox.remove(store, store.account, record)


def forget_words(store: Store, record: str, at: str) -> None:
    """The user forgot a memory on another machine: erase its traces here too, and its repeats from up to `at`."""
    if memory := memories.find(store, record):
        forgetting.forget_other_sources(store, memory, at)
        forgetting.bar(store, memory, at)
    withdraw(store, record)


def forget_late_repeats(store: Store, new: Sequence[Memory]) -> None:
    """Forget what the user said on another machine before they forgot the same here, and which only now arrives."""
    for memory in new:
        at = forgetting.barred_until(store, memory)
        if memory.created <= at and (here := memories.find(store, memory.id)) and memories.is_own(store, here.id):
            forgetting.forget_other_sources(store, here, at)
            forgetting.forget_one(store, here, at)


def make_private(store: Store, agent: str, chat: str, at: str) -> None:
    """Erase what a chat left up to the time when it was made private elsewhere."""
    known = chats.find(store, agent, chat)
    if known and known.flags_at < at:
        privacy.obey(store, known, Command(PRIVATE, certain=True), at)
    forgetting.erase_left(store, *provenance.left_until(store, agent, chat, at))


def erase_history(store: Store, at: str) -> None:
    """Erase the account's history up to the time when it was switched off elsewhere."""
    for excerpt in history.ids_until(store, at):
        withdraw(store, excerpt)


def relate(store: Store, new: Sequence[Memory]) -> None:
    """Tie our later memories to new ones that they repeat or reverse, as if these had been here at the time.

    Only the later of two is ever tied to the earlier, so two machines cannot each hide their own.
    """
    arrived = {memory.id for memory in new}
    with store.acting_for(store.account, shared_readable=True):
        for earlier in new:
            if len(new) > _MOST_COMPARED and memories.count_with_digest(store, text_digest(earlier.text)) < 2:
                continue
            if current := memories.get_current(store, earlier.id):
                for kind, later in links.related(store, current):
                    ours = later.id not in arrived and memories.is_own(store, later.id)
                    if ours and (later.created, later.id) > (current.created, current.id):
                        links.link_late(store, later, kind, current)


def take_receipt(store: Store, item: outbox.Item, reason: str, detail: str) -> None:
    """Store the server's answer to one item. `reason` is empty if it was delivered."""
    if reason == "forgotten" and memories.exists(store, item.record):
        # The exchange erases it, and says whether its traces and its repeats go too.
        accounts.rewind(store, item.account)
        reason = ""
    elif reason in _ERASED_ELSEWHERE:
        withdraw(store, item.record)
        reason = ""
    elif reason == "not_author" and item.op in (outbox.FORGET, outbox.FORGET_WORDS):
        erasure.pardon(store, item.record)  # The team still has it, so it must come back here.
        accounts.rewind(store, item.account)
    outbox.settle(store, item, reason, detail)


def local_ties(store: Store, memory: Memory) -> list[str]:
    """The names of a memory's link fields that point at a memory which is never sent to the server."""
    return [tie for tie in _TIES if (other := getattr(memory, tie)) and memories.account_of(store, other) == ""]


def _erase_again(store: Store, record: str, op: str) -> None:
    """The server still has what was erased here: its queue was lost, or the server was restored from a backup."""
    if not outbox.find(store, record):
        outbox.add(store, store.account, op, [record])


def _is_forgotten(store: Store, pulled: Memory) -> bool:
    return Forgotten.read(store).bars(pulled)


def _brings_back_forgotten(store: Store, pulled: Memory) -> bool:
    """Whether a note from a chat without hooks says again what was forgotten here, unknown to the server."""
    if pulled.via != AGENT or pulled.chat or pulled.kind != PERSONAL:
        return False
    forgotten = Forgotten.read(store)
    return forgotten.bars(pulled, by_user=False) and not forgotten.bars(pulled)  # One that was there before may stay.


def _was_edited_here(store: Store, here: Memory, pulled: Memory) -> bool:
    """Whether the server's words are ones that an edit on this machine has replaced."""
    return here.text != pulled.text and (
        pulled.text in (source.text for source in provenance.sources(store, here.id)) or _is_forgotten(store, pulled)
    )


def _was_edited_elsewhere(here: Memory, pulled: Memory) -> bool:
    """Whether another machine edited a memory. Our own queued edit, or a later redaction, does not count."""
    settled = here.state in (DELIVERED, SAVED) and pulled.text.count(REDACTED) <= here.text.count(REDACTED)
    return settled and text_digest(pulled.text) != text_digest(here.text)


def _gives_way(store: Store, here: Memory, pulled: Memory) -> bool:
    """Whether our copy may be overwritten. A change that has not been delivered is never lost."""
    if memories.account_of(store, here.id) == "" and pulled.kind == PERSONAL and _was_edited_here(store, here, pulled):
        memory_writes.change(store, here.id, account=store.account)  # It was edited after `logout --keep`.
        return False
    if here.state == DELIVERED or not outbox.delivers(memories.account_of(store, here.id) or ""):
        return True
    if memories.account_of(store, here.id) != store.account:
        return False
    if here.kind == PERSONAL and pulled.kind == SHARED:
        # It was shared from another machine. Words written as personal stay personal, beside it.
        outbox.remove(store, store.account, here.id)
        if here.text != pulled.text:
            keeping.add(store, [memory_writes.prepared(replace(here, id=new_id()))])
        return True
    if replace(here, state=DELIVERED) != pulled:
        # Had the server applied ours before this one and lost the reply, it would pass over a retry.
        outbox.queue_memory(store, here.id)
    return False


def _update(store: Store, here: Memory, pulled: Memory, owner: str) -> None:
    former = memories.account_of(store, here.id) or ""
    pulled = replace(pulled, **{tie: getattr(pulled, tie) or getattr(here, tie) for tie in local_ties(store, here)})
    if owner == store.team:
        pulled = replace(pulled, pinned=here.pinned)
        owner = former if outbox.delivers(former) and former != store.account and here.kind == SHARED else owner
    elif former not in ("", store.team, owner):
        accounts.rewind(store, former)  # An id is in the store once, so that account has to fetch it again.
    if (pulled, owner) == (here, former):
        return
    projects.ensure(store, pulled.project)
    if _was_edited_elsewhere(here, pulled):
        if owner == store.account:
            forgetting.retire_wording(store, here, pulled.text)
        else:
            forgetting.release_repeats(store, here, pulled.text)
    if memory_writes.overwrite(store, pulled, account=owner):
        _name(store, pulled)


def _name(store: Store, memory: Memory) -> None:
    projects.note_names(store, memory)
