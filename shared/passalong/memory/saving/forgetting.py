"""Erasing and hiding what was kept, and saying how far an erasure has got."""

from dataclasses import replace

from passalong.core import clock
from passalong.core.errors import BadInput, Declined
from passalong.core.memory import Memory
from passalong.core.statement import digest, plain_words, text_digest
from passalong.memory.saving import links, traces
from passalong.store import accounts, erasure, history, memories, memory_writes, outbox, provenance, set_aside
from passalong.store.database import Store
from passalong.store.outbox import accounts_awaiting_erasure as accounts_awaiting_erasure

_QUEUED = "Its erasure on the server and on your other machines is queued."
_SIGNED_OUT = "The team server and your other machines keep their copies until you sign in to that account again."


def may_forget(store: Store, memory: Memory) -> bool:
    """False for a teammate's memory, unless the user is an admin."""
    return memories.is_own(store, memory.id) or accounts.current(store).role == "admin"


def require_may_forget(store: Store, memory: Memory) -> None:
    """Refuse a memory that the user may not forget."""
    if not may_forget(store, memory):
        raise Declined(f"Only its author, {memory.author}, or an admin can forget this shared memory.")


def require_quoted(words: str, text: str) -> None:
    """Refuse to erase a text if the user approved that by other words."""
    quoted = plain_words(words)
    if words and not set(quoted[:-1] or quoted) <= set(plain_words(text)):  # The last may be cut.
        raise BadInput("`words` does not quote the text with this id, so nothing was erased.")


def forget_memory(store: Store, memory: Memory) -> None:
    """Erase a memory with its repeats and its traces, within the caller's transaction."""
    require_may_forget(store, memory)
    # To forget one repeat is not to forget the statement.
    at = "" if memory.repeats else clock.now()
    for one in (*_own_repeats(store, memory.id), memory):
        forget_one(store, one, at)


def forget_one(store: Store, memory: Memory, at: str) -> None:
    """Erase one memory and its traces on all the user's machines. Its repeats from up to `at` are barred."""
    is_own = memories.is_own(store, memory.id)
    bar(store, memory, at)
    erase(store, [memory], outbox.FORGET_WORDS)
    if not is_own:
        outbox.add(store, store.account, outbox.FORGET_WORDS, [memory.id])
    outbox.date_forgetting(store, memory.id, at)


def bar(store: Store, memory: Memory, at: str) -> None:
    """Erase a memory's traces, and note how to know a repeat from up to `at` that has yet to reach this machine."""
    traces.erase(store, memory)
    for name in (memory.id, _words_in_place(memory)) if at else ():
        erasure.note_forgotten(store, name, at)


def barred_until(store: Store, arriving: Memory) -> str:
    """When the user forgot the memory that this one repeats or has the words of, if they did."""
    names = (arriving.repeats, "" if arriving.replaced_by else _words_in_place(arriving))
    return max((erasure.forgotten_at(store, name) for name in names if name), default="")


def forget_other_sources(store: Store, memory: Memory, at: str) -> None:
    """Forget the user's other memories that, up to `at`, said the same as this one."""
    shown = memory.repeats or memory.id
    for one in (*_own_repeats(store, shown), memories.find(store, shown)):
        if one and one.id != memory.id and one.created <= at and memories.is_own(store, one.id):
            forget_one(store, one, at)


def _words_in_place(memory: Memory) -> str:
    """A one-way name for a memory's words and where they hold. The same words elsewhere are another memory."""
    return digest([text_digest(memory.text), memory.kind, memory.project, memory.only])


def retire_wording(store: Store, memory: Memory, text: str) -> None:
    """Deal with a memory's old wording, just before the user's edit replaces it.

    Its repeats said something else, so they go. If the edit takes words out, the old wording is forgotten now.
    If it only adds some, the old sources are noted, and forgetting the memory will reach them.
    """
    if text_digest(text) == text_digest(memory.text):
        return
    repeats = [one for one in _outdated_repeats(store, memory, text) if memories.is_own(store, one.id)]
    if takes_words_out(memory.text, text):
        for one in (*repeats, memory):
            traces.erase(store, one)
        provenance.set_earlier(store, memory.id, [])
        erase(store, repeats, outbox.FORGET_WORDS)
    else:
        # A repeat's own words are not noted: its chat may yet be made private.
        theirs = [replace(source, text="") for one in repeats for source in provenance.sources(store, one.id)]
        provenance.set_earlier(store, memory.id, [*provenance.sources(store, memory.id), *theirs])
        erase(store, repeats)
    release_repeats(store, memory, text)


def takes_words_out(old: str, new: str) -> bool:
    """Whether an edit removes a word altogether."""
    return not set(plain_words(old)) <= set(plain_words(new))


def release_repeats(store: Store, memory: Memory, text: str) -> None:
    """Let the repeats of a memory that is reworded to `text` stand by themselves, as one memory."""
    repeats = _outdated_repeats(store, memory, text)
    for repeat in repeats:
        memory_writes.change(store, repeat.id, repeats="" if repeat == repeats[0] else repeats[0].id)


def _outdated_repeats(store: Store, memory: Memory, text: str) -> list[Memory]:
    return [one for one in memories.tied_to(store, "repeats", memory.id) if text_digest(one.text) != text_digest(text)]


def _own_repeats(store: Store, memory: str) -> list[Memory]:
    """The repeats that go with a memory. A teammate's repeat is their own statement, and stays."""
    return [repeat for repeat in memories.tied_to(store, "repeats", memory) if memories.is_own(store, repeat.id)]


def erase(store: Store, doomed: list[Memory], op: str = outbox.FORGET) -> None:
    """Delete memories, leaving their repeats and what they replaced standing. `op` is what a server is told."""
    for memory in doomed:
        links.unlink(store, memory)
        memory_writes.erase(store, memory.id, op)


def erase_left(store: Store, left: list[Memory], excerpts: list[int]) -> None:
    """Erase the memories and excerpts of a chat or of some turns, and other chats' quotations of those memories."""
    for memory in left:
        # What another chat has said too is still remembered, and may be quoted.
        if not memories.tied_to(store, "repeats", memory.id):
            traces.erase_retellings(store, memory)
    erase(store, left)
    traces.erase_excerpts(store, excerpts)


def hide(store: Store, hidden: list[Memory]) -> None:
    """Take memories out of every read, until they are revealed or erased."""
    for memory in hidden:
        links.unlink(store, memory)
        memory_writes.hide(store, memory.id)


def reveal(store: Store, hidden: list[Memory]) -> None:
    """Bring hidden memories back."""
    for memory in hidden:
        memory_writes.change(store, memory.id, hidden=False)
        links.link(store, memory, links.related(store, memory))


def erase_history(store: Store) -> bool:
    """Erase all history. Returns False if some of its text may still be in this machine's files."""
    if history.exists(store):
        with store.transaction():
            history.erase_all(store)
    return purge(store)


def purge_if_due(store: Store) -> None:
    """Purge only if a record has gone since the last time."""
    if erasure.is_purge_due(store):
        purge(store)


def purge(store: Store) -> bool:
    """Make deleted text leave the files. False if another process delayed that: the service tries again."""
    return erasure.purge(store)


def progress(store: Store, purged: bool) -> str:
    """How far erasing has got, in words that follow "It is". `purged` is what `purge` returned."""
    waiting = accounts_awaiting_erasure(store)
    here = "being erased." if not purged else "erased here." if waiting else "erased."
    return " ".join([here, *[_QUEUED] * (store.account in waiting), *[_SIGNED_OUT] * bool(waiting - {store.account})])


def count_set_aside(store: Store) -> int:
    """How many damaged stores lie beside this one. An erasure deletes those that may hold what it erases."""
    return len(set_aside.folders(store.home))
