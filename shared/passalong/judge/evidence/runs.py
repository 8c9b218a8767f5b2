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
# With these, any kind of command leaves its work undone.
_DOES_LESS = re.compile(
    r"--(?:dry-run|no-run)\b|-DskipTests|-Dmaven\.test\.skip|^gradlew? .*(?:-x|--exclude-task) "
    r"|^docker.compose (?:down|stop|config)\b"
)
_SPELLINGS = {"i": "install", "python3": "python", "pip3": "pip"}
# Each names what a command is about: a script such as `test:e2e`, a crate, a package to install, a checker.
_SUBJECTS = (
    re.compile(r"^(?:(?:npm|pnpm|yarn|bun) )?(\w+:[\w:-]+)"),
    re.compile(r"^cargo .*?(?:-p|--package) (\S+)"),
    re.compile(r"^\w+ (?:install|add|i) (\w{1,5})"),
    re.compile(r"^(pytest|jest|vitest|playwright|cypress|rspec|cargo|go|eslint|prettier|ruff|mypy)(?!\S)"),
    re.compile(r"^(?:(?:npm|pnpm|yarn) (?=test))?(test|pytest|cargo|go)(?!\S)"),
)
_SELECTORS = ("-k", "-t", "-run", "--filter", "--grep", "--tests", "-Dtest")
# Options without which a test run misses a kind of fault.
_STRICT = frozenset(("-race", "--release", "--strict", "-Werror", "--detectOpenHandles", "-msan", "-asan"))


@dataclass(frozen=True)
class Run:
    """A command in its step. Unless it passed or failed, nobody knows how it went.

    `tested` is true if the output reports passing tests, and `skipped` counts those it reports as left out.
    `excluded` counts the options that leave tests out. `folder` is where an earlier `cd` of the step led.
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
    folder: tuple[str, ...]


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
    folder: tuple[str, ...] = ()
    for command in found:
        tests = command.kind == TEST
        shown = command.reported or (tested if tests else checked) or (command.echoed and output.ends_in_zero(text))
        passed = sound and shown and not (tests and empty)
        excluded = len(_EXCLUDES.findall(" ".join(command.words)))
        if command.words[:1] == ("cd",):
            folder = tuple(re.findall(r"[^/\\]*\w", command.words[-1])) if command.words[1:] else ()
        tool, targets = _tool(command), _targets(command)
        runs.append(Run(command, step, passed, failed, tested, skipped, excluded, tool, targets, folder))
    return runs


def same_check(one: Run, other: Run) -> bool:
    """Whether two commands check the same thing, or one a part of the other."""
    if one.command.kind == other.command.kind == RUN and len(one.tool) > 1:
        # Perhaps behind a wrapper.
        return one.tool == other.tool or all(word in other.command.words for word in one.tool)
    if one.tool != other.tool:
        return False
    if one.command.kind != TEST or not (one.targets and other.targets):
        return True
    return any(a in b or b in a for a in one.targets for b in other.targets)


def retries(new: Run, old: Run) -> bool:
    """Whether `new` does again what `old` did, perhaps as part of more: a test run includes its build."""
    if _is_elsewhere(new, old) or _is_about_another(new, old) or (_does_less(new) and not _does_less(old)):
        return False
    if old.command.kind == TEST and _dodges(new, old):
        return False
    if old.command.kind == TEST and new.command.kind != TEST:
        return new.tested or new.command.words[:2] == old.command.words[:2]
    if old.command.kind in (BUILD, RUN) and new.command.words[:1] == old.command.words[:1]:
        return new.command.kind in (TEST, BUILD) or same_check(old, new)
    return same_check(old, new)


def _is_elsewhere(new: Run, old: Run) -> bool:
    """Whether two commands ran in folders of which neither holds the other, as two packages are."""
    return bool(new.folder and old.folder) and new.folder[-1] not in old.folder and old.folder[-1] not in new.folder


def _is_about_another(new: Run, old: Run) -> bool:
    """Whether two commands of one kind name different things to check. Only an image's build tries that again."""
    after, before = (" ".join(run.command.words) for run in (new, old))
    if before.startswith("docker build") and not after.startswith(("docker", "make")):
        return True
    named = ((subject.match(after), subject.match(before)) for subject in _SUBJECTS)
    return new.command.kind == old.command.kind and any(a and b and a[1] != b[1] for a, b in named)


def _does_less(run: Run) -> bool:
    return bool(_DOES_LESS.search(" ".join(run.command.words)))


def _dodges(new: Run, old: Run) -> bool:
    """Whether `new` may have passed only by leaving out what failed in `old`, or by accepting its result."""
    relaxed = _STRICT.intersection(old.command.words).difference(new.command.words)
    return new.excluded > old.excluded or (new.skipped > old.skipped and new.targets == old.targets) or bool(relaxed)


def _tool(command: ShellCommand) -> tuple[str, ...]:
    """What stays the same when a command is tried again with other options."""
    if command.kind != RUN:
        return (command.kind,)
    return tuple(_SPELLINGS.get(word, word).removeprefix("./") for word in command.words if word[:1] != "-")[:2]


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
