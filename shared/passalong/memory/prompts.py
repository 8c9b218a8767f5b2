"""A prompt as an entry: its redacted text, its privacy commands and what it dictates."""

from __future__ import annotations

from binascii import crc32

from passalong.core.events import Origin
from passalong.core.memory import DICTATED_LIMIT, NO_CAPTURE
from passalong.filters import repeated_secrets
from passalong.filters.dictation import Dictation, asks_to_share, dictated
from passalong.filters.machine_text import typed
from passalong.filters.privacy import hear
from passalong.filters.private_tags import private_parts, without_private
from passalong.filters.shorten import clean_ends
from passalong.memory.entries import KEPT_END, PROMPT, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

_MOST_DICTATIONS = 20


def mark_of(prompt: str) -> int:
    """Sixteen bits by which a hook's prompt is found again in the transcript; 0 if nobody typed anything."""
    return _mark(typed(prompt))


def entry_for_prompt(origin: Origin, sent: str, at: str, known: Collection[str]) -> Entry | None:
    """Filter a prompt. One that holds nothing typed by a person gives no entry."""
    prompt = typed(sent).strip()
    if not prompt:
        return None
    public = without_private(prompt)
    marks = repeated_secrets.marks(prompt)
    dictations = tuple(
        # Past the limit it is refused, whole, when it comes to be saved.
        d.replace(text=repeated_secrets.scrubbed(clean_ends(d.text, KEPT_END, DICTATED_LIMIT), {*known, *marks}))
        for d in dictated(public)[:_MOST_DICTATIONS]
        if not _taken_back(public, d)
    )
    return Entry(
        PROMPT,
        origin,
        at,
        repeated_secrets.scrubbed(clean_ends(public, KEPT_END, KEPT_END), known),
        commands=tuple(hear(prompt)),
        dictations=dictations,
        mark=_mark(prompt),
        secret_marks=tuple(marks),
        veiled=bool(private_parts(prompt)),
        asks_to_share=asks_to_share(public),
    )


def _taken_back(prompt: str, dictation: Dictation) -> bool:
    rest = prompt[max(prompt.find(dictation.text[:40]), 0) :]
    return any(c.flag == NO_CAPTURE and c.certain and not c.lift for c in hear(rest))


def _mark(prompt: str) -> int:
    letters = "".join(prompt.split())
    return 1 + (crc32(letters.encode()) & 0xFFFF) if letters else 0
