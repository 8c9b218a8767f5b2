"""A prompt as an entry: its redacted text, its privacy commands and what it dictates."""

from binascii import crc32
from dataclasses import replace

from passalong.core import native_commands
from passalong.core.events import Origin
from passalong.core.memory import DICTATED_LIMIT, HISTORY_LIMIT, NO_CAPTURE
from passalong.memory.chats.entries import PROMPT, Entry
from passalong.memory.chats.restrictions import Restrictions
from passalong.store.turns import UNMARKED
from passalong.text import repeated_secrets
from passalong.text.dictation import Dictation, asks_to_share, dictated, speaks_of_remembering
from passalong.text.machine_text import typed
from passalong.text.memory_requests import without_request
from passalong.text.privacy import hear
from passalong.text.private_tags import private_parts, without_private
from passalong.text.shorten import clean_ends

MOST_DICTATIONS = 50
_KEPT_END = HISTORY_LIMIT // 2


def mark_of(prompt: str) -> int:
    """A prompt's mark: a 16-bit checksum that finds a hook's prompt again in the transcript. 0 if nothing was typed."""
    letters = "".join(typed(prompt).split())
    return 1 + (crc32(letters.encode()) & 0xFFFF) if letters else 0


def entry_for_prompt(
    origin: Origin, sent: str, at: str, restricted: Restrictions
) -> tuple[Entry | None, frozenset[str]]:
    """Filter a prompt, and return its entry and its secrets' checksums. No entry if a person typed nothing."""
    prompt = typed(sent).strip()
    if not prompt:
        return None, frozenset()
    public = without_private(prompt)
    ends = prompt if len(prompt) < 4 * HISTORY_LIMIT else f"{public[:HISTORY_LIMIT]}\n{public[-HISTORY_LIMIT:]}"
    secrets = frozenset(repeated_secrets.checksums(ends))
    known = restricted.secret_checksums | secrets
    # One dictation more than the limit is kept, and one character more, so that both are refused aloud.
    dictations = tuple(
        replace(d, text=repeated_secrets.scrubbed(clean_ends(d.text, _KEPT_END, DICTATED_LIMIT), known))
        for d in _dictations(sent, public)
    )
    text = repeated_secrets.scrubbed(clean_ends(public, _KEPT_END, _KEPT_END), known)
    entry = Entry(
        PROMPT,
        origin,
        at,
        text,
        commands=tuple(hear(without_request(prompt))),
        dictations=dictations,
        # A checksum of the whole would confirm a guess at the part that was removed.
        mark=mark_of(sent) if text.split() == prompt.split() else UNMARKED,
        veils=bool(private_parts(prompt)),
        asks_to_share=asks_to_share(public),
        speaks_of_remembering=speaks_of_remembering(public),
    )
    return entry, secrets


def _dictations(sent: str, public: str) -> list[Dictation]:
    found = dictated(public)[: MOST_DICTATIONS + 1]
    command, words = native_commands.called(sent) or (None, "")
    if command and command.name == "remember" and words:  # All of its words are the statement, whatever they say.
        return [replace(found[0] if found else Dictation(""), text=without_private(words))]
    return [dictation for dictation in found if not _taken_back(public, dictation)]


def _taken_back(prompt: str, dictation: Dictation) -> bool:
    rest = prompt[max(prompt.find(dictation.text[:40]), 0) :]
    return any(c.flag == NO_CAPTURE and c.certain and not c.lift for c in hear(rest))
