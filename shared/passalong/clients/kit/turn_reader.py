"""Gathering a transcript's rows into turns, for readers that meet them one at a time."""

import os
import re
from dataclasses import replace
from datetime import UTC, datetime

from passalong.clients.kit import todos
from passalong.clients.kit.transcript import Transcript
from passalong.core import clock
from passalong.core.events import ConversationCopied, Origin, RecordedTurn
from passalong.core.turn import READ, Step, Turn

# The latest steps decide what is proven; a turn of thousands must not fill the memory.
_MOST_STEPS = 200
_OUTPUT_KEPT, _READ_KEPT = 40_000, 200_000
_MOST_REMARKS = 12
_LIMIT = re.compile(r"(?i)rate.?limit|usage.?limit|quota|billing|\b429\b")


class TurnReader:
    """`begin` and `close` return the turn that they bring to an end, if there is one."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._open: RecordedTurn | None = None
        self._steps: list[Step] = []
        self._remarks: list[str] = []
        self._todos: todos.Todos = ()
        self.reply = self._cause = ""
        self.finished = self._cut_off = False

    @property
    def turn_id(self) -> str | None:
        """The id of the open turn, if there is one."""
        return self._open.origin.turn if self._open else None

    def begin(
        self,
        origin: Origin,
        prompt: str,
        when: object,
        branch: str = "",
        remote: str = "",
        rewound: tuple[str, ...] = (),
        copied: ConversationCopied | None = None,
    ) -> list[RecordedTurn]:
        """Start a turn at the current row. `when` is an ISO 8601 time, or else the file's is used."""
        start = self._transcript.start
        ended = [replace(turn, finished=True, end=start) for turn in self.close()]
        at = self._time(when)
        self._open = RecordedTurn(origin, Turn(prompt), at, start, start, False, branch, remote, rewound, copied=copied)
        return ended

    def add(self, step: Step) -> None:
        """Add a step. Whatever the agent said before it was not its final message."""
        is_read = step.kind == READ
        alike = [n for n, earlier in enumerate(self._steps) if (earlier.kind == READ) == is_read]
        if len(alike) > _MOST_STEPS:
            del self._steps[alike[0]]
        self._steps.append(replace(step, output=step.output[:_READ_KEPT] if is_read else step.output[-_OUTPUT_KEPT:]))
        self.reply, self.finished, self._cut_off = "", False, False

    def remark(self, said: str) -> None:
        """Note something that the agent said, whether or not it turns out to be its final message."""
        if said.strip() and said not in self._remarks:
            self._remarks = [*self._remarks, said][-_MOST_REMARKS:]

    def note_call(self, tool: str, arguments: object) -> None:
        """Note a tool call, in case it changes the todo list."""
        self._todos = todos.after_call(self._todos, tool, arguments)

    def cut_off(self, error: str = "") -> None:
        """The turn was interrupted or ended in an error: what the agent said last is no final message."""
        self.reply, self.finished, self._cut_off = "", True, True
        self._cause = "a usage limit" if _LIMIT.search(error) else ""

    def close(self) -> list[RecordedTurn]:
        """End the open turn at the current offset."""
        turn, steps, reply, finished = self._open, tuple(self._steps), self.reply, self.finished
        cut_off = self._cut_off and finished and not reply
        self._open, self._steps, self.reply, self.finished, self._cut_off = None, [], "", False, False
        remarks, self._remarks = tuple(self._remarks), []
        if turn is None:
            return []
        turn = replace(turn, cause=self._cause if cut_off else "", remarks=remarks, todos=self._todos)
        whole = replace(turn.turn, steps=steps, reply=reply)
        return [replace(turn, turn=whole, end=self._transcript.offset, finished=finished, cut_off=cut_off)]

    def _time(self, when: object) -> str:
        try:
            moment = datetime.fromisoformat(str(when))
            return clock.stamp(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() + 1e-4)
        except (ValueError, OverflowError, OSError):
            return clock.stamp(os.path.getmtime(self._transcript.path))
