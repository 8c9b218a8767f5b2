"""How each command of a step went, and whether one command tries again what another did."""

import re
from dataclasses import dataclass
from itertools import pairwise

from passalong.core.turn import Step
from passalong.judge.evidence import output as output
from passalong.judge.evidence.shell import BUILD, RUN, TEST, TEST_WORDS, ShellCommand, commands

TARGET_LIMIT = 10

_EXCLUDES = re.compile(
    r"--(?:deselect|ignore|exclude|skip|testPathIgnorePatterns|grep-invert|update-?[sS]napshots?|snapshot-update)\b"
    r"|(?<!\S)-[km] not "
)
_SELECTORS = ("-k", "-t", "-run", "--filter", "--grep", "--tests", "-Dtest")
# Options without which a test run misses a kind of fault.
_STRICT = frozenset(("-race", "--release", "--strict", "-Werror", "--detectOpenHandles", "-msan", "-asan"))


@dataclass(frozen=True)
class Run:
    """A command in its step. Unless it passed or failed, nobody knows how it went.

    `tested` is true if the output reports passing tests, and `skipped` counts those it reports as left out.
    `excluded` counts the options that leave tests out.
    """

    command: ShellCommand
    step: Step
    passed: bool
    failed: bool
    tested: bool
    skipped: int
    excluded: int
    tool: tuple[str, ...]
    targets: list[str]


def runs_of(step: Step) -> list[Run]:
    """The commands of a shell step, in order."""
    found = commands(step.subject)
    text = output.readable(step.output)
    failed = bool(step.exit) or output.shows_failure(text)
    for command in found:
        if command.words[:1] in (("echo",), ("printf",)):  # The line's own "tests passed" is no verdict.
            text = text.replace(" ".join(command.words[1:]).removesuffix("\\n"), "", 1)
    sound = step.exit == 0 and not failed and not output.shows_unfinished(text)
    tested, checked = output.shows_pass(text, tests=True), output.shows_pass(text, tests=False)
    empty, skipped = output.shows_no_tests(text), output.left_out(text)
    runs = []
    for command in found:
        tests = command.kind == TEST
        shown = command.reported or (tested if tests else checked) or (command.echoed and output.ends_in_zero(text))
        passed = sound and shown and not (tests and empty)
        excluded = len(_EXCLUDES.findall(" ".join(command.words)))
        runs.append(Run(command, step, passed, failed, tested, skipped, excluded, _tool(command), _targets(command)))
    return runs


def same_check(one: Run, other: Run) -> bool:
    """Whether two commands check the same thing, or one a part of the other."""
    if one.command.kind == other.command.kind == RUN and len(one.tool) > 1:
        return all(word in other.command.words for word in one.tool)  # Perhaps behind a wrapper.
    if one.tool != other.tool:
        return False
    if one.command.kind != TEST or not (one.targets and other.targets):
        return True
    return any(a in b or b in a for a in one.targets for b in other.targets)


def retries(new: Run, old: Run) -> bool:
    """Whether `new` does again what `old` did, perhaps as part of more: a test run includes its build."""
    if old.command.kind == TEST and _dodges(new, old):
        return False
    if old.command.kind == TEST and new.command.kind != TEST:
        return new.tested or new.command.words[:2] == old.command.words[:2]
    if old.command.kind in (BUILD, RUN) and new.command.words[:1] == old.command.words[:1]:
        return new.command.kind in (TEST, BUILD) or same_check(old, new)
    return same_check(old, new)


def _dodges(new: Run, old: Run) -> bool:
    """Whether `new` may have passed only by leaving out what failed in `old`, or by accepting its result."""
    relaxed = _STRICT.intersection(old.command.words).difference(new.command.words)
    return new.excluded > old.excluded or (new.skipped > old.skipped and new.targets == old.targets) or bool(relaxed)


def _tool(command: ShellCommand) -> tuple[str, ...]:
    """What stays the same when a command is tried again with other options."""
    if command.kind != RUN:
        return (command.kind,)
    return tuple(word for word in command.words if word[:1] != "-")[:2]


def _targets(command: ShellCommand) -> list[str]:
    """The files or names that a test run is limited to; none if it runs everything."""
    words = command.words
    runner = max((at for at, word in enumerate(words) if word in TEST_WORDS), default=len(words))
    targets = set()
    for at, (before, word) in enumerate(pairwise(words), 1):
        option, _, value = word.partition("=")
        bare = at > runner and word != "run" and (before == "--" or before[:1] != "-")
        if option in _SELECTORS:
            targets.add(value)
        elif before in _SELECTORS or (word[:1] != "-" and not value and (bare or "/" in word or "." in word)):
            targets.add(word.partition("::")[0].removeprefix("./").removesuffix("...").rstrip("/"))
    return sorted(targets - {"", "."})[:TARGET_LIMIT]
