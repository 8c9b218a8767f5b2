"""`doctor` and `verify` on a machine that is signed in to a real team server."""

from tests.doctor.patient import Patient, line_with, said, verifying
from tests.support.team import on_server

RUNBOOK = "The runbook is in ops/runbook.md."


def test_a_token_that_works_and_then_does_not(team):
    dana = team.machine(team.member("dana"))
    assert "Signed in to http" in dana.run("doctor").stdout
    team.machine(team.admin).run("members", "--remove", "dana@example.com")
    (problem,) = [item for item in dana.json("doctor", status=1)["items"] if item["level"] == "problem"]
    assert problem["area"] == "team" and "removed" in problem["message"] + problem["fix"]


def test_changes_that_cannot_be_delivered(team, server):
    user = team.machine(team.admin)
    server.kill()
    try:
        user.remember(RUNBOOK)
        user.run("sync", status=1)
        findings = Patient(user).examine()
    finally:
        server.start()
    assert "wait for the server: 1. The last attempt failed" in said(findings, "warning")
    assert [finding.area for finding in findings if finding.level == "problem"] == ["team"]


def test_recovery_takes_back_what_the_server_has(team):
    user = team.machine(team.admin)
    user.remember(RUNBOOK)
    user.run("sync")
    user.stop_worker()
    (user.state / "memory.db").write_text("not a database")
    user.run("doctor", "--recover")
    assert user.texts() == [RUNBOOK]


def test_no_check_reaches_the_server(team):
    user = team.machine(team.admin, history=True)
    Patient(user).connect("dsh")
    user.run("verify", env=team.variables(team.admin))
    with verifying(user, "dsh", "dsh", "--live") as process:
        dictation, question = line_with(process, "Remember this"), line_with(process, "How many")
        user.chat("dsh").turn(dictation, dictation)
        user.run("sync")
        assert not on_server(team.admin)
        user.chat("dsh", user.project("elsewhere")).turn(question, dictation)
        assert line_with(process, "Handed to") and process.wait(60) == 0
    with user.store() as store:
        assert store.rows("SELECT * FROM outbox") == []
    user.run("sync")
    assert not on_server(team.admin) and not user.files_holding("lanterns")
