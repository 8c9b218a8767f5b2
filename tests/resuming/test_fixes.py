"""A proven fix arrives with its error."""

from passalong.core.memory import Memory
from passalong.core.turn import SHELL, Step
from passalong.judge.evidence.output import error_line
from passalong.memory.recall.fixes import explaining
from passalong.text import error_signatures
from tests.support.stories import FIX_PROMPT, FIX_REPLY, FIX_STEPS


def test_a_fix_comes_once_with_its_error_and_only_a_machines_crosses_projects(user):
    machine = "The webp tests need cwebp from the libwebp package, which a fresh laptop lacks."
    steps = [("make test", 127, "sh: line 3: cwebp: command not found"), "Brewfile", ("make test", 0, "4 passed")]
    user.chat("claude").turn(FIX_PROMPT, "Fixed.", FIX_STEPS, saves=FIX_REPLY)
    user.chat("claude").turn("the webp tests fail", "Fixed.", steps, saves=machine)
    assert [memory["evidence"] for memory in user.memories()] == ["proven", "proven"]
    again = ("pytest -x | tail", 0, "tests/other.py:88: in load\nE   OSError: decoder webp not available\n1 failed")

    chat = user.chat("claude")
    chat.ask("hello")
    assert chat.shell("pytest", 1, "OSError: decoder avif not available").context == ""
    assert chat.shell("cat notes.txt", 0, again[2]).context == ""
    hint = chat.shell(*again).context
    assert "libwebp-dev" in hint and "cwebp" not in hint
    assert chat.shell(*again).context == ""

    elsewhere = user.chat("claude", user.project("blog"))
    elsewhere.ask("hello")
    assert elsewhere.shell(*again).context == ""
    assert machine in elsewhere.shell("./thumbs", 127, "bash: line 71: cwebp: command not found").context

    silent = user.chat("claude")
    silent.ask("Do not use memory.")
    assert silent.shell(*again).context == ""


def test_an_error_is_known_by_its_words():
    same = [
        ("src/a.ts(3,9): error TS2307: no types for 'vitest'", "lib/b.ts(40,1): error TS2307: no types for 'vitest'"),
        ("Error: listen EADDRINUSE: address in use :::3000", "Error: listen EADDRINUSE: address in use :::8080"),
        ("lock 9f3a77c1 is held by worker 12", "lock 0be41d22 is held by worker 7"),
        ("No such file or directory: '/a/seed.json'", "No such file or directory: '/b/c/seed.json'"),
        ("Error: connect ECONNREFUSED 127.0.0.1:41873", "Error: connect ECONNREFUSED 127.0.0.1:50112"),
        ("TS2307: Cannot find module '../lib/db'", "TS2307: Cannot find module '../../lib/db'"),
    ]
    different = [
        ("Error: connect ECONNREFUSED ::1:6379", "Error: connect ECONNREFUSED ::1:5432"),
        ('npm error peer react@"^18" from picker@8.1', 'npm error peer eslint@"^8" from airbnb@19.0'),
        ("TS2307: Cannot find module '@/lib/db'", "TS2307: Cannot find module './Button'"),
        ("error[E0308]: mismatched types", "error[E0308]: mismatched types"),
        ("AssertionError: expected 1 to deeply equal 2", "AssertionError: expected 7 to deeply equal 9"),
        ("No module named 'yaml'", "No module named 'toml'"),
        ("No such file or directory: '/a/seed.json'", "No such file or directory: '/a/users.json'"),
        ("upload refused with status 401", "upload refused with status 503"),
        ("Command failed with exit code 1.", "Command failed with exit code 1."),
        ("FAIL src/cart.test.ts", "FAIL src/cart.test.ts"),
        ("ls: docs/old: No such file or directory", "ls: vendor: No such file or directory"),
        ('error: "tsc" exited with code 2', 'error: "tsc" exited with code 2'),
        ("", ""),
    ]
    assert [pair for pair in same if not error_signatures.occurs(pair[0], [pair[1]])] == []
    assert [pair for pair in different if error_signatures.occurs(pair[0], [pair[1]])] == []


def test_a_report_of_the_exit_status_is_not_taken_for_the_error():
    for status in ("[exit code: 1]", "<exited with exit code 1>", 'error: script "lint" exited with code 1'):
        assert error_line(f"no webp decoder\n{status}") == "no webp decoder"


def test_a_build_tools_failure_is_known_by_its_cause():
    reports = [
        "--- FAIL: TestOpen (0.00s)\n    store_test.go:19: {}\nFAIL",
        "FAILURE: Build failed with an exception.\n\nExecution failed for task ':app:jar'.\n> {}\n\nBUILD FAILED",
        "npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree\nnpm error peer a@1 from {}",
        "  error: subprocess-exited-with-error\n  RuntimeError: {}",
        "Error: P3014\n\n{}",
    ]
    for report in reports:
        one, other = (Step(SHELL, "make", 1, report.format(cause)) for cause in ("Driver needs cgo", "Disk is locked"))
        fix = Memory("1", f"A fix.\nError: {error_line(one.output)}", "shop", "", "claude")
        assert (explaining([fix], one, ["shop"]), explaining([fix], other, ["shop"])) == ([fix], []), report
