"""Saving one statement. Every way of saving goes through here, and so through the secret filter."""

from dataclasses import dataclass, replace
from typing import Any

from passalong.core import words
from passalong.core.errors import BadInput, Declined, NoTeam
from passalong.core.frame import SHORT_ID
from passalong.core.memory import (
    AGENT,
    APPROVED,
    CAPTURED,
    CODE_WORD_PREFIX,
    DICTATED_LIMIT,
    EVERYWHERE,
    PERSONAL,
    SHARED,
    STATED,
    VERIFIED,
    Memory,
    new_id,
)
from passalong.core.statement import text_digest
from passalong.memory import disabled_projects, projects
from passalong.memory.chats.caller import Caller, author
from passalong.memory.recall import named_files
from passalong.memory.saving import binding, links, trial_memories
from passalong.store import memories, memory_writes
from passalong.store import projects as project_rows
from passalong.store.database import Store
from passalong.store.forgotten import Forgotten
from passalong.text.clean import clean
from passalong.text.private_tags import has_unclosed_tag
from passalong.text.relations import REPEAT, REVERSAL

NO_TEAM = "No team is configured, so nothing was saved or shared. Run `passalong login URL` first."
FORGOTTEN = "The user had this forgotten, so it was not saved again."
_ECHO_SHARE = 0.7
_LONGEST_INPUT = 100_000


@dataclass(frozen=True)
class Kept:
    """The result of a save. `memory` is the one shown for the statement; `new` is false if it was there already."""

    memory: Memory
    new: bool
    remark: str = ""


def checked_text(text: str) -> str:
    """Filter a statement. Raises an error if the result is empty or too long."""
    if has_unclosed_tag(text):
        raise BadInput(
            "The text has a <private> tag that is never closed, so all that follows it would be left out. "
            "Nothing was saved. Close the tag, or write it without its angle brackets."
        )
    cleaned = clean(text).strip() if len(text) <= _LONGEST_INPUT else text
    if not cleaned:
        raise BadInput("There is nothing to remember: the text is empty or all private. Nothing was saved.")
    if len(cleaned) > DICTATED_LIMIT:
        raise BadInput(
            f"A memory holds at most {DICTATED_LIMIT:,} characters, and this has {len(cleaned):,}. "
            "Nothing was saved: shorten it or split it."
        )
    return cleaned


def checked_kind(store: Store, kind: str) -> str:
    """Check a memory's kind. Raises an error if it is unknown, or is shared and there is no team."""
    kind = kind.strip().lower()
    if kind not in (PERSONAL, SHARED):
        raise BadInput(f"A memory's kind is {PERSONAL} or {SHARED}. Nothing was saved.")
    if kind == SHARED and not store.account:
        raise NoTeam(NO_TEAM)
    return kind


def draft(store: Store, caller: Caller, text: str, at: str, *, project: str = "", **fields: Any) -> Memory:
    """A new memory with the caller's provenance, in the caller's project unless another is given."""
    origin, here = caller.origin, caller.project
    project = project or here.id
    text = checked_text(text)
    root = here.root if project == here.id else project_rows.root_of(store, project) or ""
    memory = Memory(new_id(), text, project, at, origin.agent, chat=origin.chat, turn=origin.turn)
    memory = replace(
        memory,
        **{
            "agent_version": origin.version or (caller.chat.version if caller.chat else ""),
            "author": author(store),
            "branch": here.branch if project in (here.id, EVERYWHERE) else "",
            "commit": here.commit if project in (here.id, EVERYWHERE) else "",
            **fields,
            "files": fields.get("files") or (() if project == EVERYWHERE else named_files.as_they_are(root, text)),
        },
    )
    return binding.by_its_words(memory, caller)


def keep(
    store: Store, memory: Memory, *, turn: int | None = None, hidden: bool = False, announce: bool = False
) -> Kept:
    """Store a draft and tie it to what it repeats or reverses. Saying the same twice in a chat stores it once."""
    is_check = CODE_WORD_PREFIX in memory.text
    # Ties to the team's memory are made from this machine's copy, so that saving never waits for a server.
    with store.transaction(), store.acting_for("" if is_check else store.account, shared_readable=True):
        if is_check and not trial_memories.is_awaited(store, memory.text):
            raise Declined("That is the test decision of a `passalong verify` that has ended, so it was not saved.")
        if Forgotten.read(store).bars(memory, by_user=not _in_agents_words(memory)):
            raise Declined(FORGOTTEN)
        disabled_projects.refuse_if_off(store, memory.project)
        projects.ensure(store, memory.project)
        others = [] if hidden else links.related(store, memory)
        for kind, other in others:
            memory = binding.in_place_of(other, memory) if kind == REVERSAL else memory
        others = [(kind, other) for kind, other in others if not memory.only or links.can_tie(store, other, memory)]
        shown = others[0][1] if others and others[0][0] == REPEAT else None
        handed = _handed(store, memory)
        if _in_agents_words(memory) and (echoed := _echoed(memory, handed, others)):
            return Kept(echoed, new=False)
        if shown and _adds_nothing(store, memory, shown):
            return Kept(shown, new=False)
        memory = replace(
            memory, echo=any(text_digest(h.text) == text_digest(memory.text) for h in handed if h == shown)
        )
        add(store, [memory_writes.prepared(memory)], turn_key=turn, hidden=hidden, unannounced=announce)
        result = links.link(store, memory, others)
        return Kept(result, new=result.id == memory.id)


def add(store: Store, batch: list[tuple[Memory, str, list[str]]], **local: Any) -> None:
    """Store prepared memories as they are, with their projects and the names that they give them."""
    for project in {memory.project for memory, _, _ in batch}:
        projects.ensure(store, project)
    memory_writes.add(store, batch, **local)
    for memory, _, _ in batch:
        projects.note_names(store, memory)


def _handed(store: Store, memory: Memory) -> list[Memory]:
    return memories.handed_to(store, memory.agent, memory.chat, "~" if _in_agents_words(memory) else memory.created)


def _in_agents_words(memory: Memory) -> bool:
    return memory.evidence != STATED or memory.category == APPROVED


def _echoed(memory: Memory, handed: list[Memory], others: list[tuple[str, Memory]]) -> Memory | None:
    """The memory, handed to this chat, that the agent is only saying back."""
    said = words.key_terms(memory.text)
    disputed = {other.id for kind, other in others if kind != REPEAT}
    for other in (one for one in handed if binding.share_a_place(one, memory)):
        repeated = (REPEAT, other) in others or _retells(said, words.key_terms(other.text))
        if repeated and other.id not in disputed and (other.evidence in VERIFIED or memory.evidence not in VERIFIED):
            return other
    return None


def _retells(said: list[str], known: list[str]) -> bool:
    """Whether most of the known terms are said again. The same sentence with one term changed is another fact."""
    if len(said) == len(known) and sum(new != old for new, old in zip(said, known, strict=True)) == 1:
        return False
    return len({*said} & {*known}) >= _ECHO_SHARE * max(len({*known}), len({*said}) / 3, 1)


def _adds_nothing(store: Store, memory: Memory, shown: Memory) -> bool:
    """Whether a repeat is no new source: its chat is one already (unless it now dictates), or it is unverified."""
    if memory.evidence not in VERIFIED:
        return True
    return any(
        (source.agent, source.chat) == (memory.agent, memory.chat)
        and source.evidence in VERIFIED
        and memories.is_own(store, source.id)
        and (source.via == memory.via or memory.via in (AGENT, CAPTURED))
        for source in (shown, *memories.linked(store, "repeats", shown.id))
    )


def require_shareable(memory: Memory) -> None:
    """Refuse to promote a replaced memory: that cannot be undone, and no teammate would be handed it."""
    if memory.replaced_by and memory.kind != SHARED:
        raise Declined(f"Nothing was shared: {memory.replaced_by[:SHORT_ID]} replaced this memory. Promote that one.")
