"""What a turn's commands prove."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.core.turn import EDIT, SHELL, Step, Turn
from passalong.judge.evidence import cures, proof

CLAIM = "The cutoff used the machine's time zone, so it has to come from business_now()."
FAILED = ("pytest", 1, "FAILED tests/test_export.py::test_cutoff\n1 failed, 11 passed")
PASSED = ("pytest", 0, "12 passed in 0.8s")
EDITED = "app/cutoff.py"


def turn(*steps, reply=CLAIM, prompt="the export misses a day"):
    return Turn(prompt, tuple(Step(EDIT, s) if isinstance(s, str) else Step(SHELL, *s) for s in steps), reply)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest -q", "12 passed"),
        ("cd api && uv run pytest", ""),
        ("pytest | tail -1", "12 passed in 0.8s"),
        ("set -o pipefail; pytest | tee /tmp/run.log", ""),
        ("set -e; pytest; echo done", "done"),
        ("pytest; echo $?", "0"),
        ("bash -lc 'go test ./...'", "ok  \tshop/cart\t0.01s\n?   \tshop/cmd\t[no test files]"),
        ("bun test | tail -2", " 116 pass\n 0 fail"),
        ("cargo test", "test result: ok. 37 passed; 0 failed; 0 ignored"),
        ("mvn test", "Tests run: 6, Failures: 0, Errors: 0, Skipped: 0"),
        ("./serve & sleep 1; pytest", "3 passed"),
        ("pytest", "\x1b[32m12 passed\x1b[0m\r\n"),
    ],
)
def test_a_command_that_really_passed(command, output):
    assert cures(Step(SHELL, command, 0, output), [Step(SHELL, command, 1, "1 failed")])


@pytest.mark.parametrize(
    ("command", "status", "output"),
    [
        ("pytest", 1, "12 passed"),
        ("pytest | tail -1", 0, "2 failed, 10 passed"),
        ("pytest | tail -1", 0, ""),
        ("pytest 2>&1 | grep -c PASS", 0, "4"),
        ("pytest || true", 0, ""),
        ("{ pytest; } || true", 0, ""),
        ("pytest || echo '12 passed'", 0, "12 passed"),
        ("pytest; echo all tests passed", 0, "all tests passed"),
        ("pytest; echo $?", 0, "1"),
        ("pytest\nls", 0, "README.md"),
        ("bash -c 'pytest; true'", 0, ""),
        ("true || pytest", 0, ""),
        ("! pytest", 0, ""),
        ("if pytest; then echo y; fi", 0, ""),
        ("pytest &", 0, ""),
        ("nohup pytest", 0, ""),
        ("pytest", None, "12 passed"),
        ("pytest", 0, "Command running in background with ID: b1"),
        ("pytest", 0, "....\nCommand timed out after 2m"),
        ("pytest", 0, "...^C\nKeyboardInterrupt"),
        ("timeout 5 pytest", 124, "...."),
        ("npm test", 0, "Tests: 2 failed, 41 passed"),
        ("bun test | tail -2", 0, " 114 pass\n 2 fail"),
        ("npx mocha", 0, "  8 passing\n  1 failing"),
        ("./run-tests.sh", 0, "--- FAIL: TestTotal"),
        ("pytest", 0, "\x1b[31m2 failed\x1b[0m"),
        ("pytest -k typo", 0, "no tests ran"),
        ("pytest", 0, "4 skipped"),
        ("jest --passWithNoTests", 0, "No tests found"),
        ("curl -s -w '%{http_code}' localhost/health", 0, "502"),
    ],
)
def test_a_command_that_only_looks_as_if_it_passed(command, status, output):
    assert not cures(Step(SHELL, command, status, output), [Step(SHELL, command, 1, "1 failed")])
    assert not proof(turn(FAILED, EDITED, (command, status, output)), CLAIM)


@pytest.mark.parametrize(
    "steps",
    [
        (FAILED, EDITED, PASSED),
        (FAILED, EDITED, FAILED, EDITED, PASSED),
        (("pytest tests/test_export.py", 1, "1 failed"), EDITED, PASSED),
        (("pytest tests/test_export.py", 1, "1 failed"), EDITED, ("pytest", 0, "210 passed, 3 skipped")),
        (*[FAILED] * 300, EDITED, *[PASSED] * 50, FAILED, EDITED, PASSED),
        (FAILED, EDITED, PASSED, ("git add -A && git commit -m Fix", 0, ""), ("git status", 0, "")),
        (FAILED, EDITED, PASSED, ("cat app/cutoff.py > /tmp/copy", 0, "")),
    ],
)
def test_a_pass_after_the_last_edit_is_the_proof(steps):
    assert proof(turn(*steps), CLAIM).command == "pytest"


@pytest.mark.parametrize(
    "later",
    [
        EDITED,
        ("sed -i s/a/b/ app/cutoff.py", 0, ""),
        ("cat > app/cutoff.py <<EOF\nx = 1\nEOF", 0, ""),
        ("python -c \"open('app/cutoff.py', 'w')\"", 0, ""),
        ("git stash", 0, ""),
        ("ruff check --fix .", 0, ""),
        FAILED,
        ("pytest", None, ""),
    ],
)
def test_an_edit_or_a_failure_after_the_pass_undoes_it(later):
    assert not proof(turn(FAILED, EDITED, PASSED, later), CLAIM)


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param((EDITED,), id="nothing ran"),
        pytest.param((FAILED, EDITED, ("ruff check .", 0, "All checks passed!")), id="lint"),
        pytest.param((EDITED, ("npx tsc --noEmit", 0, "")), id="type check"),
        pytest.param((FAILED, EDITED, ("pytest --collect-only", 0, "12 tests collected")), id="listed"),
        pytest.param((FAILED, EDITED, ("pytest", 0, "11 passed, 1 skipped")), id="skipped"),
        pytest.param((FAILED, EDITED, ("pytest -k 'not cutoff'", 0, "11 passed")), id="left out"),
        pytest.param((FAILED, PASSED), id="luck"),
        pytest.param((("pytest a/x.py", 1, ""), EDITED, ("pytest b/y.py", 0, "2 passed")), id="another file"),
        pytest.param((("npm test -- export", 1, ""), EDITED, ("npm test -- header", 0, "2 passed")), id="another name"),
        pytest.param((("go test -race ./x", 1, ""), EDITED, ("go test ./x", 0, "ok")), id="less strict"),
        pytest.param((("python repro.py", 1, ""), EDITED, PASSED), id="never tried again"),
        pytest.param((EDITED, ("pytest tests/test_health.py", 0, "2 passed")), id="unrelated"),
    ],
)
def test_a_pass_that_says_nothing_about_the_claim(steps):
    assert not proof(turn(*steps), CLAIM)


@pytest.mark.parametrize(
    "admission",
    ["I couldn't verify it on the runner.", "This should fix it.", "На проде не проверял.", "还没有实际验证。"],
)
def test_the_agent_is_believed_when_it_says_it_has_not_checked(admission):
    assert not proof(turn(FAILED, EDITED, PASSED, reply=f"{CLAIM} {admission}"), CLAIM)


def test_the_same_work_must_be_done_again_however_it_is_spelled():
    def proves(failed, passed, output=""):
        return proof(turn((failed, 1, "Error: no cutoff"), EDITED, (passed, 0, output)), CLAIM)

    assert proves("npm i", "npm install")
    assert proves("cd /work/shop/api && npm test", "cd api && npm test")
    assert proves("docker build .", "docker build . | tail -2", "#9 naming to docker.io/library/shop done")
    assert not proves("cd api && npm test", "cd ../web && npm test")
    assert not proves("./gradlew build", "./gradlew build -x test")
    assert proves("python ./gen.py", "python3 gen.py")
    assert not proves("npm install", "npm install --dry-run")
    assert not proves("npm run test:e2e", "npm run test:unit")
    assert not proves("npx playwright test", "npx vitest run")
    assert not proves("npm test", "pytest")
    assert not proves("cargo test -p api", "cargo test -p core")
    assert not proves("pip install psycopg2", "pip install requests")
    assert not proves("docker build .", "npm run build")
    assert not proves("docker compose up", "docker compose down")
    assert not proves("cargo test", "cargo test --no-run")


def test_a_part_of_the_suite_does_not_prove_the_whole():
    steps = (("pytest tests/test_cutoff.py", 1, "1 failed"), EDITED, ("pytest tests/test_cutoff.py", 0, "2 passed"))
    assert proof(turn(*steps), "The cutoff tests pass.")
    assert not proof(turn(*steps), "All tests pass with the new cutoff.")


def test_a_note_has_to_be_about_the_work():
    assert not proof(turn(FAILED, EDITED, PASSED), "Releases are signed in Jenkins.")


def test_a_report_of_new_work_explains_no_failure():
    assert not proof(turn(FAILED, EDITED, PASSED), "Added the export, and the tests pass.")
    assert proof(turn(FAILED, EDITED, PASSED), "Added a zone because the export used local time; the tests pass.")


def test_a_pass_with_no_failure_before_it_proves_nothing():
    assert not proof(turn(EDITED, PASSED), CLAIM)


@pytest.mark.parametrize(
    "command",
    ["git push origin cutoff", "gh pr create --title cutoff", "ls cutoff", "npm ls cutoff", "docker ps cutoff"],
)
def test_a_git_or_listing_command_proves_nothing(command):
    assert not proof(turn((command, 1, "error: no cutoff"), EDITED, (command, 0, "done")), CLAIM)


@pytest.mark.parametrize(
    ("output", "line"),
    [
        (
            "Exit code 1\nRunning 3 tests\nError: connect ECONNREFUSED ::1:5432\n1 failed",
            "Error: connect ECONNREFUSED ::1:5432",
        ),
        ("Traceback (most recent call last):\n  File x\nKeyError: 'cutoff'", "KeyError: 'cutoff'"),
        ("\x1b[31mFAILED\x1b[0m test_cutoff\n1 failed", "FAILED test_cutoff"),
    ],
)
def test_the_proof_names_the_error(output, line):
    assert proof(turn(("pytest", 1, output), EDITED, PASSED), CLAIM).error == line


SHELL_TEXT = st.lists(st.sampled_from([*"|&;\n'\"`(){}<>\\#$= ", "pytest", "bash -c ", "<<E", "set -e", "echo"]))


@given(SHELL_TEXT.map("".join), st.text(), st.sampled_from([None, 1, 2, 124, -9]))
def test_no_line_passes_without_a_zero_status(command, output, status):
    assert not cures(Step(SHELL, command, status, output), [Step(SHELL, command, 1, "1 failed")])
    assert not proof(turn((command, status, output)), command)


@pytest.mark.parametrize("unit", ["(", "'", "a;", "<<E\n", "1 ", "\n", "bash -c ", "密", "\ud800"])
def test_a_megabyte_of_awkward_text_proves_nothing(unit):
    text = unit * (1_000_000 // len(unit))
    assert not proof(turn((text, 0, text), ("pytest | cat", 0, text), reply=text, prompt=text), text)
