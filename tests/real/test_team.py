"""Real clients in two HOMEs, with a real server between them. The assertions are on what the model received."""

import pytest

from tests.rig import claude, codex, sandbox
from tests.support.stories import ASK_NORTH, DICTATE_NORTH, NORTH
from tests.support.team import on_server
from tests.support.user import eventually

pytestmark = pytest.mark.real_client


def connected(team, person, client):
    user = team.machine(person)
    user.run("connect", client.NAME, "--yes", env=sandbox.combined(user.home, client))
    client.approve(user.home, user.project())
    return user


def test_a_decision_dictated_in_claude_code_reaches_codex_on_another_machine(team):
    desk, laptop = connected(team, team.admin, claude), connected(team, team.admin, codex)
    assert "queued" in claude.run(desk.home, desk.project("school"), DICTATE_NORTH, ["Noted."]).shown
    eventually(lambda: on_server(team.admin))
    sent = codex.run(laptop.home, laptop.project(), ASK_NORTH, ["Building."]).sent(0)
    assert sent.count(NORTH) == 1 and "(claude, " in sent


def test_a_teammate_gets_what_was_shared_in_codex_until_it_is_forgotten(team):
    ann, bob = team.member("ann"), team.member("bob")
    writer, reader = connected(team, ann, codex), connected(team, bob, claude)
    prompt = "Remember this for the team: deploys are frozen on Fridays.\n\nRemember this: my desk is by the window."
    codex.run(writer.home, writer.project(), prompt, ["Noted."])
    eventually(lambda: len(on_server(ann)) == 2)
    sent = claude.run(reader.home, reader.project(), "ship it", ["Shipping."]).sent(0)
    assert "frozen on Fridays" in sent and "by ann@example.com" in sent and "my desk" not in sent

    (shared,) = [memory for memory in writer.memories() if memory["kind"] == "shared"]
    writer.run("forget", shared["id"])
    writer.run("sync")
    assert "frozen on Fridays" not in claude.run(reader.home, reader.project(), "ship it", ["Shipping."]).sent(0)
    assert not reader.files_holding("frozen on Fridays")
