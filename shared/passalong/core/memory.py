"""A memory, a piece of history, and the words that describe them."""

import os
from dataclasses import dataclass

PERSONAL, SHARED = "personal", "shared"
STATED, PROVEN, NOTED = "stated", "proven", "noted"
VERIFIED = (STATED, PROVEN)
DICTATED, CAPTURED, AGENT, IMPORTED = "dictated", "captured", "agent", "imported"
SAVED, QUEUED, DELIVERED, REJECTED = "saved", "queued", "delivered", "rejected"
APPROVED, FIX = "approved-proposal", "fix"
EVERYWHERE = "everywhere"
# The project of what was said in a chat that names no folder.
UNFILED = "(no project)"
FLAGS = NO_CAPTURE, NO_RECALL, PRIVATE = "no-capture", "no-recall", "private"
# How the mark in the prompts of `passalong verify` begins.
CODE_WORD_PREFIX = "passalong-check-"

CAPTURED_LIMIT = 500
DICTATED_LIMIT = 2_000
ABOUT_LIMIT = 300
HISTORY_LIMIT = 20_000


@dataclass(frozen=True)
class Memory:
    """One statement, made once, in its original words, with its provenance.

    `via` says how it arrived: dictated, captured, agent or imported. `created` is ISO 8601 in UTC.
    `files` holds (path, fingerprint) for the files that it names, as they were then. `about` is one English line in
    which the agent's model says what the statement concerns. It helps to find the memory and is never evidence.

    `folder` is the package of its project in which it was made, such as `apps/web`, and is empty for the top. It holds
    in the whole project, unless `folder_only` binds it to that folder or `branch_only` to its `branch`.

    A statement made again is a memory of its own whose `repeats` is the id of the one that is shown; the
    repeats are that memory's further sources. An `echo` was made in a chat that had been handed the same
    statement, or was reworded after its chat, so it corroborates nothing.

    `state` belongs to this machine; every other field travels in exports and to the team server.
    """

    id: str
    text: str
    project: str
    created: str
    agent: str
    kind: str = PERSONAL
    evidence: str = STATED
    via: str = DICTATED
    category: str = ""
    agent_version: str = ""
    chat: str = ""
    turn: str = ""
    author: str = ""
    branch: str = ""
    commit: str = ""
    proof: str = ""
    files: tuple[tuple[str, str], ...] = ()
    pinned: bool = False
    echo: bool = False
    repeats: str = ""
    replaced_by: str = ""
    conflicts_with: str = ""
    about: str = ""
    folder: str = ""
    folder_only: bool = False
    branch_only: bool = False
    state: str = SAVED

    @property
    def is_old_guess(self) -> bool:
        """Whether it is a captured approval, fix or recipe. Only version 0.1.0 captured these, and most were wrong."""
        return self.via == CAPTURED and self.category in (APPROVED, FIX, "recipe")

    @property
    def only(self) -> str:
        """Where it is bound, as in "in apps/web on the branch spike". Empty if it holds in its whole project."""
        folder, branch = f"in {self.folder}" * self.folder_only, f"on the branch {self.branch}" * self.branch_only
        return f"{folder} {branch}".strip()


@dataclass(frozen=True)
class Excerpt:
    """One redacted prompt or reply of a past chat. `role` is user or agent."""

    id: str
    text: str
    project: str
    created: str
    agent: str
    chat: str
    turn: str
    role: str


def new_id() -> str:
    """Sixteen hex digits: unique across a team, and any unambiguous prefix finds it."""
    return os.urandom(8).hex()
