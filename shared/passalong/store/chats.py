"""Chats, their privacy flags, and what each was handed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from passalong.store.database import Store

# Why a chat's flags may not be all that applies to it.
UNKNOWN_PARENT, NEVER_STARTED = "fork", "unseen"
# Whether a chat has had its start block. That of a resumed chat may lack newer memories.
NOT_PRELOADED, PRELOADED, PRELOAD_OUTDATED = range(3)
NEWEST = "(id != '' OR flags != '') ORDER BY seen DESC, key DESC LIMIT ? OFFSET ?"


@dataclass(frozen=True)
class Chat:
    """`flags` is a list separated by spaces. `memory/chats/restrictions.py` explains `veiled`.

    `offset` is how much of the transcript has been read. Nothing said before `private_at` may be kept.
    `has_team` says whether its start block had shared memory; `team_warning` is the last failure that it was shown.
    `past_flags` has a line for each change of `flags`: its time, then the flags that held until then.
    `started_by` is "agent chat" for the chat whose model started this one.
    `worked_in` is the folder of the project in which its agent last edited a file or ran a command.
    """

    key: int
    agent: str
    id: str
    created: str
    seen: str
    project: str
    folder: str
    version: str
    transcript: str
    offset: int
    flags: str
    flags_at: str
    private_at: str
    untied: str
    preloaded: int
    has_team: int
    team_warning: str
    past_flags: str
    veiled: int
    started_by: str
    worked_in: str

    def flags_when(self, moment: str) -> set[str]:
        """The flags that were in force at a moment."""
        changes = (line.split() for line in self.past_flags.splitlines())
        return set(next((flags for until, *flags in changes if until > moment), self.flags.split()))

    def flags_since(self, moment: str) -> set[str]:
        """The flags that have been in force at any time since a moment."""
        changes = (line.split() for line in self.past_flags.splitlines())
        return set(self.flags.split()).union(*(flags for until, *flags in changes if until > moment))


def select(store: Store, where: str, *values: object) -> list[Chat]:
    """The chats that match an SQL condition. For use within store/ only."""
    return [
        Chat(*row) for row in store.rows(f"SELECT {', '.join(Chat.__match_args__)} FROM chats WHERE {where}", *values)
    ]


def find(store: Store, agent: str, chat: str) -> Chat | None:
    """A chat by the client's own id."""
    return next(iter(select(store, "agent = ? AND id = ?", agent, chat)), None)


def get(store: Store, key: int) -> Chat:
    """A chat by its key."""
    return select(store, "key = ?", key)[0]


def newest(store: Store, limit: int = -1, offset: int = 0) -> list[Chat]:
    """The chats that have an id or a privacy flag, most recently seen first."""
    return select(store, NEWEST, limit, offset)


def with_id_prefix(store: Store, prefix: str) -> list[Chat]:
    """The chats with exactly this id or, if there is none, those whose id begins with it."""
    return select(store, "id = ?", prefix) or select(store, "substr(id, 1, ?) = ?", len(prefix), prefix)


def transcript_offsets(store: Store) -> dict[str, int]:
    """How many bytes of each transcript have been read, by its path."""
    return dict(map(tuple, store.rows("SELECT transcript, offset FROM chats WHERE offset")))


def transcripts(store: Store) -> set[str]:
    """The paths of the transcripts that belong to a known chat."""
    return set(store.column("SELECT transcript FROM chats"))


def add(store: Store, **fields: Any) -> Chat:
    """Record a new chat."""
    return get(store, store.insert("chats", **fields))


def change(store: Store, chat: Chat, **fields: Any) -> Chat:
    """Change a chat and return it as it now is."""
    store.update("chats", "key = ?", chat.key, **fields)
    return replace(chat, **fields)


def restricted(store: Store, agent: str, seen_since: str, folder: str | None) -> list[Chat]:
    """A client's chats that have a flag or are veiled, and were seen lately or ever in this folder."""
    return select(
        store, "(flags != '' OR veiled) AND agent = ? AND (seen >= ? OR folder = ?)", agent, seen_since, folder
    )


def flags_at_forking(store: Store, fork: Chat) -> frozenset[str]:
    """The flags that a fork's possible parents had when it was made: the chats in its folder, and those seen since."""
    where = "agent = ? AND key != ? AND (seen >= ? OR folder = ?) AND (flags != '' OR flags_at > ?)"
    parents = select(store, where, fork.agent, fork.key, fork.created, fork.folder, fork.created)
    return frozenset(flag for parent in parents for flag in parent.flags_when(fork.created))


def children(store: Store, chat: Chat) -> list[Chat]:
    """The chats that this one's model started."""
    return select(store, "started_by = ? AND key > ?", f"{chat.agent} {chat.id}", chat.key)


def with_transcript(store: Store, agent: str, path: str) -> Chat | None:
    """The chat that a transcript belongs to."""
    return next(iter(select(store, "transcript = ? AND agent = ?", path, agent)), None)


def awaiting_rows(store: Store) -> list[Chat]:
    """The chats that have a finished turn whose rows in the transcript have not been read."""
    unread = "SELECT chat FROM turns WHERE state != 'done' AND state = 'ended' AND NOT in_transcript"
    return select(store, f"transcript != '' AND key IN ({unread})")


def hand(store: Store, chat: Chat, memories: Iterable[str], at: str, how: str, in_context: bool) -> None:
    """Record that a chat was given memories. A subagent's copy is not in the chat's own context."""
    store.run_many(
        """INSERT INTO handed SELECT ?, id, ?, ?, ? FROM memories WHERE id = ?
           ON CONFLICT DO UPDATE SET in_context = in_context OR excluded.in_context""",
        [(chat.key, at, how, in_context, memory) for memory in memories],
    )


def in_context(store: Store, chat: Chat) -> set[str]:
    """The memories that the chat's model can still see."""
    return set(store.column("SELECT memory FROM handed WHERE chat = ? AND in_context", chat.key))


def clear_context(store: Store, chat: Chat) -> None:
    """Compaction has dropped everything that was injected."""
    store.update("handed", "chat = ?", chat.key, in_context=False)


def copy_handed(store: Store, parent: Chat, fork: Chat) -> None:
    """A fork starts with its parent's context."""
    sql = "INSERT OR IGNORE INTO handed SELECT ?, memory, at, how, in_context FROM handed WHERE chat = ?"
    store.run(sql, fork.key, parent.key)
