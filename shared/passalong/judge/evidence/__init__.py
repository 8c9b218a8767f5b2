"""Whether a turn's commands prove the explanation of a failure. Decided by rule, and doubt means no."""

import re
from dataclasses import dataclass
from itertools import pairwise

from passalong.core.turn import EDIT, SHELL, Step, Turn
from passalong.judge.evidence import output as output
from passalong.judge.evidence.runs import Run, retries, runs_of, same_check
from passalong.judge.evidence.shell import BUILD, INERT, LINT, RUN, TEST

# Only the end of a long turn is read: its last steps, their last commands, and the last of those that passed.
STEP_LIMIT, RUN_LIMIT, CANDIDATE_LIMIT = 200, 200, 20
TEXT_LIMIT = 4_000

# A check that runs none of the code proves only what is said about such checks.
_TOPICS = {
    BUILD: re.compile(
        r"(?i)\b(?:re)?buil[dt]|compil|\blink(?:er|ing)|bundl|\btsc\b|\btype ?(?:check|error)"
        r"|сбор[кощ]|собир|собра|компил|билд|линков|构建|编译|打包|链接"
    ),
    LINT: re.compile(
        r"(?i)lint|\btype[ -]?(?:check|error)|\bformatt|\bmypy|\bruff|\bclippy"
        r"|линт|типиз|форматир|类型检查|格式化"
    ),
}
_TESTS_PASS = re.compile(
    r"(?i)\b(?:tests?|suite|specs?)\b.{0,30}\b(?:pass|green)|тесты.{0,30}(?:про[хш]|зел)|测试.{0,8}通过"
)
_CHECK_PASSES = re.compile(
    r"(?i)[^.,;。，；\n]{0,80}(?:\bpass(?:e[sd])?\b|succe|\b(?:clean(?:ly)?|green|fine)\b"
    r"|проход|прош[её]?л|успешн|чист|通过|成功)[^.,;。，；\n]{0,40}"
)
_TERM = re.compile(r"[A-Z]?[a-zа-яё]{3,}|[A-ZА-ЯЁ][A-ZА-ЯЁа-яё]{2,}(?![a-z])|\d{3,}|(?=([\u4e00-\u9fff]{2}))")
_COMMON = (
    "the and for with not was are has have this that from but now its all any can will when then than into "
    "only use uses used run runs ran test tests src lib app pass passe fail fails faile error fix fixed file "
    "files you our out got expec should must need needs why how what does after befor new get set "
    "это что как для при все так теперь тест тесты надо нужно 测试 通过 问题 现在 一下"
)
_ADMITS = re.compile(
    r"(?i)(?:n't|n’t|\bnot|\bunable to|\bno way to) (?:yet |been |actually |able to ){0,3}"
    r"(?:verif|confirm|reproduc|re-?r[au]n|tested"
    r"|(?:test|run) (?:it|this|that|them|the (?:tests?|fix|suite))\b(?! \w+ing))"
    r"|\bun(?:tested|verified|confirmed)\b|\bshould (?:now )?(?:fix|resolve|be fixed|go away|stop (?:the|it))"
    r"|не (?:удалось |смог\w* )?(?:проверял|проверить|проверен|воспроизв)|должно (?:помочь|исправить)"
    r"|(?:没有?|未|无法|没法)(?:实际)?(?:验证|复现)|应该(?:能|可以)解决"
)
_EVERY_TEST = re.compile(
    r"(?i)\b(?:all (?:the )?|every |(?:whole|full|entire) (?:test )?)(?:tests?|specs?|suite)\b"
    r"|все тесты|(?:所有|全部)测试"
)
_REPORTS_WORK = re.compile(r"(?i)\W*(?:i(?:'ve| have)? )?(?:added|implemented|created|wrote|built|finished|done)\b")
_GIVES_A_CAUSE = re.compile(
    r"(?i)\b(?:because|since|so|as|otherwise|without|unless|caused?|due|needs?|must|requires?|was|were|fix\w*|to)\b"
)
_PLACEHOLDER = re.compile(r"<[\w -]{1,30}>")


@dataclass(frozen=True)
class Proof:
    """The command that failed and then passed, and the line of its error."""

    command: str
    error: str


def cures(step: Step, earlier: list[Step]) -> bool:
    """Whether a step passes a check whose last run failed."""
    before = [run for one in earlier[-CANDIDATE_LIMIT:] for run in runs_of(one) if run.command.kind != INERT]
    passing = (run for run in runs_of(step) if run.passed and run.command.kind != INERT)
    return any(next((old.failed for old in reversed(before) if retries(new, old)), False) for new in passing)


def proof(turn: Turn, claim: str) -> Proof | None:
    """The command that showed a failure, passed after the turn's last edit, and shares words with the claim."""
    if _ADMITS.search(turn.reply[-TEXT_LIMIT:]) or _ADMITS.search(claim[:TEXT_LIMIT]):
        return None
    if _REPORTS_WORK.match(claim) and _TESTS_PASS.search(claim) and not _GIVES_A_CAUSE.search(claim):
        return None  # New work whose tests pass explains no failure.
    runs: list[Run] = []
    edited: list[str] = []
    fresh = 0
    steps = turn.steps[-STEP_LIMIT:]
    for step in steps:
        if step.kind == EDIT:
            edited.append(step.subject)
            fresh = len(runs)
        for run in runs_of(step) if step.kind == SHELL else ():
            if run.command.edits:
                edited.append(step.subject[:TEXT_LIMIT])
                fresh = len(runs)
            if run.command.kind != INERT:
                runs.append(run)

    runs, fresh = runs[-RUN_LIMIT:], max(0, fresh - max(0, len(runs) - RUN_LIMIT))
    # For each failure, the later passes that tried it again.
    cures = {
        at: [new for new in runs[at + 1 :] if new.passed and retries(new, old)]
        for at, old in enumerate(runs)
        if old.failed
    }
    claim, prompt = claim[:TEXT_LIMIT], turn.prompt[:TEXT_LIMIT]
    best, strongest = None, 0
    for index in [at for at in range(fresh, len(runs)) if runs[at].passed][-CANDIDATE_LIMIT:]:
        run = runs[index]
        failures = [runs[at] for at, passes in cures.items() if any(new is run for new in passes)]
        if not failures or _contradicted(runs, cures, index, fresh, claim):
            continue
        if _mere_rerun(steps, failures[-1].step, run.step):
            continue
        strength = _bearing(run, failures, claim, prompt, " ".join(edited))
        if strength and strength >= strongest:
            best, strongest = Proof(run.step.subject, output.error_line(failures[0].step.output)), strength
    return best


def _mere_rerun(steps: tuple[Step, ...], failed: Step, passed: Step) -> bool:
    """Whether a command passed with nothing changed since it failed: that shows luck, and no cause."""
    return any(
        step is failed and following is passed and step.subject == following.subject
        for step, following in pairwise(steps)
    )


def _contradicted(runs: list[Run], cures: dict[int, list[Run]], index: int, fresh: int, claim: str) -> bool:
    """Whether this check failed later, or tests that it does not cover were left failing."""
    run = runs[index]
    if any((other.failed or other.step.exit is None) and same_check(other, run) for other in runs[index + 1 :]):
        return True
    if run.command.kind == RUN and _quotes(claim, run):
        return False
    for at, passes in cures.items():
        whole = at >= fresh and not runs[at].targets  # Passing a part leaves the whole failing.
        cured = any(not (whole and new.targets) or _quotes(claim, new) for new in passes)
        if runs[at].command.kind == TEST and not cured:
            return True
    return False


def _quotes(claim: str, run: Run) -> bool:
    """Whether the claim spells out the command, or most of it."""
    words = [word for word in run.command.words if word]
    spelled = sum(word.removeprefix("./") in claim for word in words)
    return spelled > 0 and spelled + min(spelled, len(_PLACEHOLDER.findall(claim))) > 0.7 * len(words)


def _bearing(run: Run, failures: list[Run], claim: str, prompt: str, edited: str) -> int:
    """How closely a cured failure is tied to the claim; 0 if not at all. A test outranks other commands."""
    kind, said, asked = run.command.kind, _terms(claim), _terms(prompt)
    symptom = _terms(" ".join(output.readable(old.step.output) for old in failures[-3:]))
    if kind == TEST and run.targets and _EVERY_TEST.search(claim):
        return 0  # A part of the suite does not speak for the whole.
    if kind in _TOPICS and not run.tested:
        topic = _TOPICS[kind].search(f"{prompt} {_CHECK_PASSES.sub('', claim)}")
        if _TESTS_PASS.search(claim) or not (topic or (asked | said) & symptom):
            return 0
    return (1 + (kind == TEST)) * bool(said & (symptom | asked | _terms(edited) | _terms(run.step.subject)))


def _terms(text: str) -> set[str]:
    """Telling words, cut to five letters so that their forms agree, and pairs of Chinese characters."""
    text = text[: 6 * TEXT_LIMIT]
    # A name such as WebP counts in its parts and whole.
    found = {(match[1] or match[0]).lower()[:5] for match in _TERM.finditer(f"{text} {text.lower()}")}
    return found.difference(word[:5] for word in _COMMON.split())
