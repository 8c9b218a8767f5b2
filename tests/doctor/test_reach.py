"""The doctor really runs what a client would run, and leaves nothing behind."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from passalong.core import trace
from tests.doctor.patient import said
from tests.install.helpers import program, snapshot
from tests.support.user import eventually

DESKTOP = "~/.config/Claude/claude_desktop_config.json"
LAUNCHER = "~/.passalong/bin/passalong"


def test_a_healthy_setup_exits_0_and_nothing_changes(patient, user):
    patient.connect("cursor", "dsh", "opencode")
    user.remember("Invoices are numbered per tenant.")
    before = {path: content for path, (_, _, content) in snapshot(user.home).items()}
    report = user.json("doctor")
    assert {path: content for path, (_, _, content) in snapshot(user.home).items()} == before
    assert report["healthy"] is True
    assert {tuple(item) for item in report["items"]} == {("client", "area", "level", "message", "fix")}
    worked = {(item["client"], item["area"]) for item in report["items"] if item["level"] == "ok"}
    assert worked >= {("cursor", "mcp"), ("cursor", "hooks"), ("cursor", "rule"), ("dsh", "tools"), ("dsh", "rule")}
    assert worked >= {("opencode", "mcp"), ("", "store"), ("", "choices"), ("claude", "connection")}


def test_nothing_connected_is_no_failure_and_creates_nothing(user):
    (user.home / ".cursor").mkdir()
    shown = user.run("doctor").stdout
    assert "Cursor: Not connected. `passalong connect cursor`" in shown and "DSH: Not installed." in shown
    assert "capture is on, history is off, share is off" in shown
    assert not user.state.exists()


def test_a_client_that_was_uninstalled_is_no_failure(patient):
    patient.connect("cursor")
    shutil.rmtree(patient.path("~/.cursor"))
    findings = patient.examine()
    assert not said(findings, "problem") and "passalong disconnect cursor" in said(findings, "warning")


def test_an_interpreter_that_is_gone(patient, user):
    patient.machine = replace(patient.machine, python=str(user.home / "old venv/python"))
    patient.connect("cursor")
    shown = user.run("doctor", status=1).stdout
    assert "old venv/python, which is gone" in shown and "Fix: Run `passalong connect`." in shown
    assert "did not reach passalong" in shown and "ended without answering" in shown


def test_a_launcher_that_is_gone_or_cannot_be_run(patient):
    patient.connect("opencode")
    patient.path(LAUNCHER).chmod(0o600)
    assert "not executable" in said(patient.examine(), "problem")
    patient.change(LAUNCHER, None)
    problems = said(patient.examine(), "problem")
    assert "which every client calls, is missing" in problems and "could not be started" in problems


def test_a_hook_that_writes_to_another_home(patient):
    patient.connect("dsh")
    patient.change(LAUNCHER, (".passalong", ".other"))
    assert f"did not reach passalong in {patient.home.path}" in said(patient.examine(), "problem")
    assert not patient.path("~/.other").exists()


@pytest.mark.parametrize(
    "script, words",
    [
        ("echo no module named mcp >&2; exit 3", "no module named mcp"),
        ("echo Welcome to your shell", "other than a JSON object"),
        ("""echo '{"id": "initialize", "error": "too old"}'""", "refused `initialize`"),
        ("""echo '{"id": "initialize", "result": {}}'; echo '{"id": "tools/list", "result": {}}'""", "lacks the tools"),
    ],
)
def test_a_server_that_does_not_work(patient, script, words):
    patient.connect("claude-desktop")
    server = program(patient.path("~/server"), script)
    patient.change(DESKTOP, {"mcpServers": {"passalong": {"command": str(server)}}})
    assert words in said(patient.examine(), "problem")


def has_ended(state):
    try:
        return ") Z " in state.read_text()
    except OSError:
        return True


def test_commands_that_hang_are_ended_with_their_children(patient):
    patient.connect("cursor")
    program(patient.path(LAUNCHER), 'sleep 600 & echo $! >> "$HOME/children"; wait')
    assert said(patient.examine(seconds=2), "problem").count("did not answer in time") == 2
    states = [Path("/proc", child, "stat") for child in patient.path("~/children").read_text().split()]
    assert len(states) == 2
    eventually(lambda: all(map(has_ended, states)))


def test_a_projects_commands_and_the_users_other_hooks_are_never_run(patient):
    patient.connect("gemini", "cursor")
    theirs = str(program(patient.project / "passalong", 'touch "$HOME/ran"'))
    for folder, file in ((".gemini", "settings.json"), (".cursor", "mcp.json")):
        patient.change(f"{folder}/{file}", {"mcpServers": {"passalong": {"command": theirs}}})
    patient.change(".cursor/hooks.json", {"hooks": {"stop": [{"command": f"{theirs} hook cursor"}]}})
    hooks = json.loads(patient.path("~/.cursor/hooks.json").read_text())
    hooks["hooks"]["stop"].insert(0, {"command": theirs})
    patient.path("~/.cursor/hooks.json").write_text(json.dumps(hooks))
    assert "shadows ours" in said(patient.examine(), "problem")
    assert not patient.path("~/ran").exists()


def test_a_budget_that_leaves_no_room_for_the_rule(patient):
    patient.connect("dsh")
    patient.change("~/.passalong/config.json", {"budget": 300})
    assert "leaves the rule out" in said(patient.examine(), "warning")


def test_last_fired_captured_and_failed(patient, user):
    patient.connect("dsh")
    assert "No hook has fired yet" in said(patient.examine(), "warning")
    user.hook("dsh", "no payload")
    assert "last failed at 20" in said(patient.examine(), "problem")
    user.chat("dsh").ask("Remember this: refunds take a day.")
    findings = patient.examine()
    assert not said(findings, "problem")
    for words in ("last fired at 20", "saved a memory at 20", "other than a JSON object. Hooks have run well since"):
        assert words in said(findings, "ok")


@pytest.mark.parametrize("part", ["worker", "judge", "mcp", "hook", "store"])
def test_a_failure_of_ours_is_news_for_a_day(patient, part):
    trace.note_failure(patient.home, part, "It broke.")
    assert "It broke." in said(patient.examine(), "warning")
    patient.change(f"~/.passalong/trace/{part}.failed", {"at": "2020-01-01T00:00:00.000Z"})
    assert "It broke." in said(patient.examine(), "ok")
