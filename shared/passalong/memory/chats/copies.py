"""What a copied conversation forbids, where the client does not say which chat it came from.

The chat is found by the checksums of the copied prompts. Those are heard again too, since no hook may have seen them.
"""

from collections import Counter

from passalong.core.events import ConversationCopied, Origin
from passalong.core.home import Home
from passalong.memory.chats import prompts, restrictions
from passalong.memory.chats.restrictions import UNRESTRICTED, Restrictions
from passalong.store import chats, turns
from passalong.store.database import Store


def restrictions_of(home: Home, store: Store | None, copy: ConversationCopied) -> Restrictions:
    """The restrictions that the chat which got this copy takes over. With no source found, the strictest flags."""
    found, marks = _heard(copy)
    sources = _sources(store, copy.origin.agent, marks) if store else []
    if not sources:
        own = chats.find(store, copy.origin.agent, copy.origin.chat) if store else None
        strictest = restrictions.of_live_chats(
            home, store, copy.origin.agent, own.folder if own else copy.origin.folder
        )
        return found | Restrictions(strictest.flags)
    if {chat.id for chat, _ in sources[-1]} == {copy.origin.chat}:
        return UNRESTRICTED  # Its own conversation, in which the user may have lifted a flag.
    for chat, since in {source for of_one_prompt in sources for source in of_one_prompt}:
        if chat.id != copy.origin.chat:
            found |= restrictions.in_force(home, store, Origin(chat.agent, chat.id))
            found |= Restrictions(frozenset(chat.flags_since(since)))
    return found


def _heard(copy: ConversationCopied) -> tuple[Restrictions, list[int]]:
    """What the prompts themselves forbid, and their marks."""
    found, marks = UNRESTRICTED, []
    for said in copy.prompts:
        entry, secrets = prompts.entry_for_prompt(copy.origin, said, copy.at, found)
        if entry:
            flags = set(found.flags)
            for command in entry.commands:
                flags = command.applied_to(flags)
            found = Restrictions(frozenset(flags), found.veiled or entry.veils, found.secret_checksums | secrets)
            marks.append(entry.mark)
    return found, marks


def _sources(store: Store, agent: str, marks: list[int]) -> list[list[tuple[chats.Chat, str]]]:
    """For each known prompt, the chats that it may come from, each with the time of its last copied turn.

    Many chats have had "yes" or "go on". Of those, only the ones that share most prompts with the copy count.
    """
    holders = {mark: turns.first_with_mark(store, agent, mark) for mark in set(marks)}
    shared = Counter(chat for times in holders.values() for chat in times)
    sources = []
    for held in filter(None, (holders[mark] for mark in marks)):
        most = max(shared[chat] for chat in held)
        best = (chat for chat in held if shared[chat] == most)
        sources.append([(chats.get(store, key), max(at.get(key, "") for at in holders.values())) for key in best])
    return sources
