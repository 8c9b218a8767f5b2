"""An earlier chat's work after the gate: the only form in which a brief sees its words."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from passalong.core.events import RecordedTurn
from passalong.core.turn import ANSWER, EDIT, SHELL, Step
from passalong.judge.evidence import output
from passalong.judge.evidence.runs import Run, retries, runs_of
from passalong.judge.evidence.shell import INERT, TEST
from passalong.memory.chats import gate
from passalong.memory.chats.restrictions import UNRESTRICTED, Restrictions
from passalong.memory.resuming import consent
from passalong.memory.resuming.consent import Allowed
from passalong.memory.resuming.recent import Source
from passalong.store import memories
from passalong.store.database import Store
from passalong.store.forgotten import Forgotten
from passalong.text import continuing
from passalong.text.machine_text import typed

LATEST_TURNS = 25
_COMMANDS_WEIGHED, _COMMANDS_SHOWN, _FAILURES_SHOWN = 300, 5, 3
_KEPT_END = 2_500
_WITHDRAWN = "[withdrawn by the user]"

# Takes a text, and whether the user typed it.
Filter = Callable[[str, bool], str]


@dataclass(frozen=True)
class Exchange:
    """One turn. `remarks` are what the agent said on its way, and `answers` what the user told its question tool."""

    prompt: str = ""
    reply: str = ""
    remarks: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Work:
    """`exchanges` are the first turn and the latest ones. `failures` were not seen to pass later; the latest is first.

    `ending` is empty if the last turn ended with a reply. `unchecked` is true if no command followed the last edit.
    """

    source: Source
    exchanges: tuple[Exchange, ...] = ()
    commands: tuple[Step, ...] = ()
    failures: tuple[Step, ...] = ()
    todos: tuple[str, ...] = ()
    began: str = ""
    turns: int = 0
    ending: str = ""
    unchecked: bool = False
    withheld: bool = False
    one_shot: bool = False
    restricted: Restrictions = UNRESTRICTED

    @property
    def is_empty(self) -> bool:
        """Whether nothing was asked or done in it, except to go on with another chat."""
        asked = (one.prompt and not continuing.request_in(one.prompt) for one in self.exchanges)
        return not (self.commands or any(one.files for one in self.exchanges) or any(asked))


def read(store: Store, source: Source, deadline: float, latest: int = LATEST_TURNS) -> Work:
    """All that a chat allows of its work."""
    allowed, forgotten = consent.allowed(store, source, deadline), Forgotten.read(store)
    project, began = source.chat.project if source.chat else "", allowed.turns[0].at if allowed.turns else ""

    def is_forgotten(text: str, by_user: bool) -> bool:
        return forgotten.quoted_in(text, project, source.agent, source.id, began, by_user)

    withdrawn = [memory.text for memory in memories.withdrawn_from(store, source.agent, source.id)]
    return gather(source, allowed, latest, is_forgotten, withdrawn)


def gather(
    source: Source,
    allowed: Allowed,
    latest: int,
    is_forgotten: Callable[[str, bool], bool],
    withdrawn: Sequence[str] = (),
) -> Work:
    """Filter the allowed turns, and pick out their commands. Of a `withdrawn` memory's turn, only its words go."""
    taken_back = [_wording(text) for text in sorted(withdrawn, key=len, reverse=True) if re.search(r"\w", text)]

    def clean(text: str, by_user: bool) -> str:
        text = gate.text(typed(text) if by_user else text, allowed.restricted, _KEPT_END, _KEPT_END).strip()
        if text and is_forgotten(text, by_user):
            return ""
        for wording in taken_back:
            text = wording.sub(_WITHDRAWN, text)
        return text

    if not (turns := allowed.turns):
        return Work(source)
    steps = [step for turn in turns[-latest:] for step in turn.turn.steps if step.kind in (SHELL, EDIT)]
    commands = [step for step in steps if step.kind == SHELL][-_COMMANDS_WEIGHED:]
    todos = next((turn.todos for turn in reversed(turns) if turn.todos), ())
    return Work(
        replace(source, branch=source.branch or turns[-1].branch),
        tuple(_exchange(turn, source.folder, clean) for turn in (*turns[:-latest][:1], *turns[-latest:])),
        tuple(_command(step, clean) for step in commands[-_COMMANDS_SHOWN:]),
        tuple(_command(step, clean) for step in islice(_unresolved(commands), _FAILURES_SHOWN)),
        tuple(clean(f"[{status}] {words}", False) for status, words in todos if status != "deleted"),
        turns[0].at,
        len(turns),
        _ending(turns[-1]),
        unchecked=bool(steps) and steps[-1].kind == EDIT,
        withheld=allowed.withheld,
        one_shot=sum(bool(turn.turn.prompt) for turn in turns) < 2 and (source.headless or turns[0].origin.headless),
        restricted=allowed.restricted,
    )


def _wording(text: str) -> re.Pattern[str]:
    """Matches a statement's words, whatever their case and the spaces and marks between them."""
    words = r"\W+".join(re.findall(r"\w+", text))
    return re.compile(f"(?<![a-z]){words}(?![a-z])", re.IGNORECASE)


def _exchange(recorded: RecordedTurn, root: str, clean: Filter) -> Exchange:
    said = recorded.turn
    paths = dict.fromkeys(step.subject for step in said.steps if step.kind == EDIT)
    inside = (root.rstrip(os.sep) + os.sep, recorded.origin.folder.rstrip(os.sep) + os.sep)
    within = next((folder for folder in inside if len(folder) > 1 and any(p.startswith(folder) for p in paths)), "")
    remarks = (remark for remark in recorded.remarks if remark != said.reply)
    return Exchange(
        clean(said.prompt, True),
        clean(typed(said.reply), False),
        tuple(filter(None, (clean(typed(remark), False) for remark in remarks))),
        tuple(clean(f"{step.subject} -> {step.output}", True) for step in said.steps if step.kind == ANSWER),
        tuple(filter(None, (clean(path.removeprefix(within), False) for path in paths))),
    )


def _command(step: Step, clean: Filter) -> Step:
    return replace(step, subject=clean(step.subject, False), output=clean(step.output, False))


def _unresolved(commands: Sequence[Step]) -> Iterator[Step]:
    """The commands that failed, by their status or behind a pipe, and that no later one settled. Latest first."""
    later: dict[str, Step] = {}
    # Reading an output is slow, so it is done only where the status may hide a failure, and after one.
    runs_in = cache(lambda step: [run for run in runs_of(step) if run.command.kind != INERT])
    for step in reversed(commands):
        if step.subject in later:
            continue
        may_hide = step.exit is None or any(sign in step.subject for sign in "|;\n")
        if step.exit or (may_hide and any(run.failed for run in runs_in(step))):
            runs, since = runs_in(step), [run for one in later.values() for run in runs_in(one)]
            settled = all(any(_settles(new, old) for new in since) for old in runs)
            # A search that finds nothing fails without a word.
            if not settled if runs else output.error_line(step.output):
                yield step
        later[step.subject] = step


def _settles(new: Run, old: Run) -> bool:
    """Whether a later run outdates a failed one: the same command with a result, or passing tests that cover it."""
    same = new.command.words == old.command.words
    return retries(new, old) and (new.passed or new.failed if same else new.passed and old.command.kind == TEST)


def _ending(last: RecordedTurn) -> str:
    if last.cut_off:
        return f"was cut off by {last.cause}" if last.cause else "was cut off by an interruption or an error"
    return "" if last.finished else "has no end on record: the client was killed or closed, or is still at work"
