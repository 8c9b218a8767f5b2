"""`passalong verify`. Claude Code and Codex: tests/real."""

import json
import signal
import subprocess

import pytest

from passalong.doctor.live import watch
from tests.doctor.patient import line_with, verifying
from tests.install.helpers import program, snapshot
from tests.support.user import PASSALONG, eventually

LAUNCHER = "~/.passalong/bin/passalong"


def test_every_pair_and_nothing_is_left(patient, user):
    clients = ["cursor", "dsh", "gemini", "copilot", "opencode"]
    patient.connect(*clients, "claude-desktop")
    patient.change("~/.passalong/config.json", {"history": True})
    before = snapshot(user.home)
    report = user.json("verify", env={"PASSALONG_REPO_REMOTE": "example.com/acme/one"})
    assert report["ok"] is True
    assert report["items"] == [{"from": a, "to": b, "ok": True, "failure": ""} for a in clients for b in clients]
    assert "MCP only: Claude Desktop" in report["unproven"][-1]
    assert snapshot(user.home) == before


def test_a_broken_client_fails_only_its_own_pairs(patient, user):
    patient.connect("cursor", "dsh")
    patient.change("~/.cursor/hooks.json", ("beforeSubmitPrompt", "afterFileEdit"))
    shown = user.run("verify", status=1).stdout
    matrix = [line.split() for line in shown.splitlines()[1:3]]
    assert matrix == [["cursor", "FAILED", "FAILED"], ["dsh", "FAILED", "ok"]]
    assert "No hook of ours is installed for beforeSubmitPrompt" in shown and "does not prove" in shown


@pytest.mark.parametrize(
    "before, after, words",
    [
        ("sed s/lanterns/candles/ |", "", "with the text"),
        ("sed s/Remember.this:/Maybe/ |", "", "saved the decision 0 times"),
        ("", "| sed s/lanterns/candles/", "was not handed"),
        ("", "| sed 's/(dsh,/(codex,/'", "without its source"),
        ("true ||", "", "other than a JSON object"),
    ],
)
def test_wrong_words_or_a_wrong_source_fail(patient, before, after, words):
    patient.connect("dsh")
    real = patient.path(LAUNCHER).rename(patient.path("~/real"))
    program(patient.path(LAUNCHER), f'{before} {real} "$@" {after}')
    (handoff,) = patient.verify("dsh", "dsh").handoffs
    assert words in handoff.failure


def test_hooks_that_the_client_would_skip_fail(patient):
    patient.connect("dsh", "copilot")
    patient.change(".github/copilot/settings.json", {"disableAllHooks": True})
    assert "disableAllHooks" in patient.verify("dsh", "copilot").handoffs[0].failure


def test_what_cannot_be_tried_is_refused(patient, user):
    assert "passalong connect" in user.run("verify", status=1).stderr
    patient.connect("dsh", "claude-desktop")
    for arguments, words in (
        (["dsh"], "Name two clients"),
        (["dsh", "emacs"], "There is no client"),
        (["DSH", "codex"], "passalong connect codex"),
        (["dsh", "claude-desktop"], "MCP only"),
        (["--live"], "needs two clients"),
    ):
        assert words in user.run("verify", *arguments, status=1).stderr
    (user.state / "memory.db").write_text("not a database")
    assert "doctor --recover" in user.run("verify", status=1).stderr


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing(patient, user, interruption):
    patient.connect("dsh")
    patient.change(LAUNCHER, ("exec ", '[ -e "$HOME/once" ] && touch "$HOME/twice" && sleep 600\ntouch "$HOME/once"\n'))
    with verifying(user) as process:
        eventually(patient.path("~/twice").exists)
        assert list(patient.scratch.iterdir())
        process.send_signal(interruption)
        assert process.wait(60) != 0
    assert not list(patient.scratch.iterdir()) and not user.files_holding("lanterns")


@pytest.mark.parametrize("writer, reader", [("cursor", "dsh"), ("gemini", "copilot")])
def test_live_reports_each_step_and_removes_the_decision(patient, user, writer, reader):
    patient.connect(writer, reader)
    user.run("config", "history", "on")
    with verifying(user, writer, reader, "--live") as process:
        dictation, question = line_with(process, "Remember this"), line_with(process, "How many")
        first, second = user.chat(writer), user.chat(reader, user.project("elsewhere"))
        first.turn(dictation, f"Noted. {dictation}")
        assert first.id in line_with(process, "Saved from")
        decision = dictation.removeprefix("Remember this: ")
        assert decision in second.ask(question).context
        assert line_with(process, "Handed to") and line_with(process, "removed") and process.wait(60) == 0
    second.stop(decision)
    assert second.tool("remember", note=decision).failed
    user.run("import", "--chats")
    assert user.texts() == []
    assert not user.files_holding("lanterns") and not user.files_holding("passalong-check")


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_live_interrupted_or_killed(patient, user, interruption):
    patient.connect("dsh")
    with verifying(user, "dsh", "dsh", "--live") as process:
        user.chat("dsh").ask(line_with(process, "Remember this"))
        line_with(process, "Saved from")
        process.send_signal(interruption)
        assert process.wait(60) != 0
    if interruption == signal.SIGKILL:
        (handoff,) = watch(patient.home, "dsh", "dsh", print, seconds=0).handoffs
        assert "No hook of DSH fired" in handoff.failure
    assert user.texts() == [] and not user.files_holding("lanterns")


def test_live_keeps_its_steps_out_of_the_json(patient, user):
    patient.connect("dsh")
    pipe, command = subprocess.PIPE, [PASSALONG, "verify", "dsh", "dsh", "--live", "--json"]
    with subprocess.Popen(command, env=user.environment, stdout=pipe, stderr=pipe, text=True) as process:
        next(line for line in process.stderr if "How many" in line)
        eventually(lambda: user.hook("dsh", "no payload") is not None and process.poll())
        assert "A hook of DSH failed" in json.load(process.stdout)["items"][0]["failure"]
