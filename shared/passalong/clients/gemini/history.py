"""Rewinds, loaded checkpoints and compression. No hook reports them, but each leaves rows in the transcript.

A rewind is a `$rewindTo` row. A checkpoint's messages are written as if they had just been said, and so are the
chat's own whenever Gemini CLI compresses or trims them. Only the form of the agent's messages tells such copies apart.
"""

from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from passalong.clients.gemini import prompts
from passalong.clients.kit.fields import content, items, text
from passalong.clients.kit.transcript import Transcript
from passalong.core.events import COMPACT, ChatStarted, ConversationCopied, Event, Origin, TurnsRewound

# What the agent is made to say after the summary with which a compressed chat opens.
_AFTER_SUMMARY = "Got it. Thanks for the additional context!"


@dataclass(frozen=True)
class _Prompt:
    id: str
    typed: str
    sent: str
    at: str
    # When the prompt before it was written. Its own hook ran between the two times.
    after: str = ""


@dataclass
class Changes:
    """What happened to a chat between two prompts."""

    taken_back: list[_Prompt] = field(default_factory=list)
    loaded: list[_Prompt] = field(default_factory=list)

    def rewound(self, origin: Origin) -> TurnsRewound:
        """The turns that the user took back."""
        spans = tuple((prompt.after, prompt.at) for prompt in self.taken_back)
        return TurnsRewound(origin, tuple(prompt.id for prompt in self.taken_back), spans)

    def copied(self, origin: Origin) -> ConversationCopied | None:
        """The prompts that were loaded from another chat, if any."""
        typed = tuple(prompt.typed for prompt in self.loaded)
        return ConversationCopied(origin, typed, self.loaded[-1].at) if typed else None


class History:
    """A whole transcript. `before` has the changes before each prompt that was typed in this chat, by its id."""

    def __init__(self, path: str) -> None:
        self.before: dict[str, Changes] = {}
        self.since_last_prompt = Changes()
        # The messages that the model sees, in order, each with the typed prompt that it is or is a copy of.
        self._messages: dict[str, _Prompt | None] = {}
        self._typed: dict[str, list[_Prompt]] = {}
        self._unanswered: list[_Prompt] = []
        self._last_at = ""
        for row, following in pairwise(chain(Transcript(path).rows(), [{}])):
            self._take(row, following)
        self._settle(copies=False)

    def _take(self, row: dict[str, object], following: dict[str, object]) -> None:
        message = text(row, "id")
        if (target := text(row, "$rewindTo")) in self._messages:
            self._settle(copies=False)
            removed = [self._messages.pop(one) for one in list(self._messages)[list(self._messages).index(target) :]]
            # Gemini CLI itself drops a turn that failed or was interrupted, and only then dates the change.
            if not text(following, "$set", "lastUpdated"):
                self.since_last_prompt.taken_back += filter(None, removed)
        elif message and message not in self._messages:
            previous, self._messages[message] = next(reversed(self._messages), ""), None
            if text(row, "type") == "gemini":
                if _follows_summary(row):
                    self._unanswered = [one for one in self._unanswered if one.id != previous]
                self._settle(copies=is_copied_answer(row))
            elif text(row, "type") == "user" and (typed := prompts.of_row(row)):
                self._unanswered.append(_Prompt(message, typed, prompts.sent(row), text(row, "timestamp")))

    def _settle(self, copies: bool) -> None:
        """Decide on the prompts that have had no answer."""
        for one in self._unanswered:
            if not copies:
                self._messages[one.id] = prompt = replace(one, after=self._last_at)
                self._typed.setdefault(one.sent, []).append(prompt)
                self.before[one.id], self.since_last_prompt, self._last_at = self.since_last_prompt, Changes(), one.at
            elif one.sent in self._typed:
                alike = self._typed[one.sent]
                self._messages[one.id] = alike[0] if len(alike) == 1 else None
            else:
                self.since_last_prompt.loaded.append(one)
                self._typed[one.sent] = []
        self._unanswered = []


def is_copied_answer(row: dict[str, object]) -> bool:
    """An answer from the model is one string, and a copy of it is a list of parts."""
    return bool(items(row, "content")) and "model" not in row


def _follows_summary(row: dict[str, object]) -> bool:
    return is_copied_answer(row) and content(row, "content") == _AFTER_SUMMARY


def was_compressed(path: str) -> bool:
    """Whether the chat was compressed during the turn that has just ended, or between it and the one before."""
    past_prompt = False
    for row in Transcript(path).rows_backward():
        if _follows_summary(row):
            return True
        if past_prompt and text(row, "type") == "gemini" and not is_copied_answer(row):
            break
        past_prompt = past_prompt or (text(row, "type") == "user" and bool(prompts.of_row(row)))
    return False


def events(origin: Origin, path: str) -> list[Event]:
    """The rewinds and loads since the last prompt. The file is read whole only if its end shows one.

    A checkpoint takes the place of what the chat was handed, as compaction does.
    """
    for row in Transcript(path).rows_backward():
        if text(row, "$rewindTo") or (text(row, "type") == "gemini" and is_copied_answer(row)):
            changes = History(path).since_last_prompt
            rewound, copied = changes.rewound(origin), changes.copied(origin)
            return [*([rewound] if rewound.turns else []), *([copied, ChatStarted(origin, COMPACT)] if copied else [])]
        if text(row, "type") == "gemini":
            break
    return []
