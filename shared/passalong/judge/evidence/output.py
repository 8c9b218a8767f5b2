"""What a command's output says about how it went, whatever its exit status."""

import re

EDGE = 4_000

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_FAILURE = re.compile(
    r"(?m)(?<![\w./-])[1-9]\d* (?:\w+ )?(?i:failed)\b"
    r"|(?:^|[,;:=(|]|Found|with) *[1-9]\d* (?i:failing|failures?|errors?)\b"
    r"|\b(?i:fail|failed|failures|errors)(?:[:=] *|  +)[1-9]|^[#ℹ] fail [1-9]|^ *[1-9]\d* fail$|^\(fail\) "
    r"|^[^\w\n]{0,8}(?:FAIL|ERROR|FATAL|not ok|(?i:error|fatal|panic)(?: ?\[?[A-Z]+\d+\]?)?:)"
    r"|\b(?:FAILED|FAILURE)\b|: (?:fatal )?error\b|^[\w.]*(?:Error|Exception):"
    r"|Traceback \(most recent|npm (?:ERR!|error)|make(?:\[\d+\])?: \*\*\*|panicked at|Segmentation fault"
    r"|command not found|(?i:connection refused|internal server error|(?:command|process) timed out)"
    r"|\A\s*5\d\d\s*\Z|\b50[234] (?:Bad|Service|Gateway)|^\{\s*\"error\": ?[\"{]"
    r"|^(?:< )?HTTP/[\d.]+ 5\d\d|^\W{0,8}(?i:exit(?:ed with)?(?: code| status)?|rc)[:= ]+[1-9]"
)
_NOTHING_RAN = re.compile(
    r"(?i)\bno (?:matching )?(?:tests?|specs?|examples?)\b|(?<![\w.])0 (?:tests?|specs?|examples?|items|runs"
    r"|passed|passing)\b|\b(?:tests run|tests|total|passed):? +0\b|tests are skipped|NO-SOURCE"
    r"|\b\d+ (?:skipped|deselected|ignored|pending)\b"
)
_TESTS_PASSED = re.compile(
    r"(?im)(?<![\w.])[1-9]\d* (?:(?:tests?|specs?|examples?) )?(?:passed|passing|pass)\b"
    r"|\b(?:pass|passed|tests run)(?::? +|=)[1-9]|^ok[ \t]+\S+[ \t]+(?:[\d.]+s|\(cached\))(?! \[no tests)"
    r"|\b[1-9]\d* (?:tests?|specs?|examples?|runs|assertions), 0 failures|^OK \([1-9]"
    r"|\bRan [1-9]\d* tests? in \S+\s+OK\b|\ball tests passed|\b100% tests passed|\bTEST SUCCEEDED"
)
_CHECK_PASSED = re.compile(
    r"(?i)\bbuild (?:success|succeeded|complete)|\bcompiled successfully|\bsuccessfully (?:built|installed)"
    r"|\bbuilt in \d|\bFinished\b.{0,60} target|\ball checks passed|\bno (?:issues|problems|offenses)\b"
    r"|\bfound 0 errors|\bnaming to \S+ (?:[\d.]+s )?done|\badded \d+ packages?\b"
)
_UNFINISHED = re.compile(
    r"(?im)\b(?:running|started|moved|continues?) (?:in|to) (?:the )?background|\bbackground (?:task|job|process|PID)"
    r"|\bis still running|^\W{0,8}still running|\bprocess running with session|^\W{0,8}timed out\b"
    r"|\b(?:command|process|execution) (?:was )?(?:interrupted|cancell?ed|aborted|killed)|\bKeyboardInterrupt"
    r"|^(?:Killed|Terminated|\^C)"
)
_LEFT_OUT = re.compile(
    r"(?i)(?<![\w.])(\d{1,6}) (?:skipped|skip|xfailed|pending|ignored|todo)\b|\b(?:skipped|ignored)[:=] *(\d{1,6})"
    r"|--- SKIP"
)
_NAMED_ERROR = re.compile(
    r"(?:Error|Exception)\b[^:\n]{0,30}:\s*\S|\bE[A-Z]{4,}\b(?<!ERROR)(?<!ERRORS)"
    r"|(?i:\b(?:error|fatal|panic)\b\S*(?: \w+)?: )"
)
# A client's or a task runner's report of the exit status, which names no error.
_STATUS_LINE = re.compile(r"(?i).{0,80}\bexit(?:ed with)? (?:code|status):? \d+\W*$")
# What a build tool says of any failure. The cause is on another line.
_ONLY_WRAPS = re.compile(
    r"Execution failed for task|did not complete successfully|Build failed with an exception"
    r"|subprocess-exited-with-error|metadata-generation-failed|could not compile `|^--- FAIL|Compilation error\."
    r"|Could not resolve all |^npm \S+ (?:(?:code )?ERESOLVE|Found:|While resolving:|Could not resolve dependency:)"
)
# The line with the cause in Go's tests, Kotlin, Gradle and npm, which does not call itself an error.
_CAUSE = re.compile(
    r"^\S+_test\.go:\d+: \S|^e: |^> (?!Task |Run |Get more|Configure )[A-Z][a-z]+ "
    r"|^npm \S+ peer \S+@.* from "
)
_BARE_CODE = re.compile(r"(?m)^(Error: [A-Z]+\d+)[ \t]*\n\s*")
_LONGEST_ERROR = 160
_STATUS_ZERO = re.compile(r"(?:\A|[\s:=])0\s*\Z")


def readable(output: str) -> str:
    """The two ends of an output, where verdicts are printed, without colours."""
    if len(output) > 2 * EDGE:
        output = f"{output[:EDGE]}\n{output[-EDGE:]}"
    return _COLOUR.sub("", output).replace("\r", "\n")


def shows_failure(output: str) -> bool:
    """Whether something failed, by the output's own account."""
    return bool(_FAILURE.search(output))


def lines_of(output: str) -> list[str]:
    """An output's lines. An error's code that stands alone is joined to the line that explains it."""
    return [line.strip() for line in _BARE_CODE.sub(r"\1 ", readable(output)).split("\n") if line.strip()]


def error_line(output: str) -> str:
    """The line of a failed command's output that best names its error."""
    lines = [line for line in lines_of(output) if not _STATUS_LINE.match(line)]
    telling = [line for line in lines if not only_wraps(line)]
    searches = ((_NAMED_ERROR, telling), (_CAUSE, telling), (_NAMED_ERROR, lines), (_FAILURE, lines))
    named = (line for pattern, among in searches for line in among if pattern.search(line))
    return " ".join(next(named, lines[-1] if lines else "").split())[:_LONGEST_ERROR]


def only_wraps(line: str) -> bool:
    """Whether a line says which step of a build failed, and not why."""
    return bool(_ONLY_WRAPS.search(line))


def shows_unfinished(output: str) -> bool:
    """Whether the command went on in the background or was cut off. Clients report both as success."""
    return bool(_UNFINISHED.search(output))


def left_out(output: str) -> int:
    """How many tests were skipped or expected to fail."""
    return sum(int(match[1] or match[2] or 1) for match in _LEFT_OUT.finditer(output))


def shows_no_tests(output: str) -> bool:
    """Whether a test run was empty. One empty package among others that passed does not make it so."""
    return bool(_NOTHING_RAN.search(output)) and not _TESTS_PASSED.search(output)


def shows_pass(output: str, tests: bool) -> bool:
    """Whether the output holds a tool's own summary of success. For `tests`, a clean build is not one."""
    return bool(_TESTS_PASSED.search(output) or (not tests and _CHECK_PASSED.search(output)))


def ends_in_zero(output: str) -> bool:
    """Whether a closing `echo $?` printed success."""
    return bool(_STATUS_ZERO.search(output[-40:]))
