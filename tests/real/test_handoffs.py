"""Real clients against a scripted model. The assertions are on what the model received."""

from itertools import permutations

import pytest

from passalong.core import clock
from tests.rig import claude, codex, copilot, dsh, gemini, opencode
from tests.support.stories import ASK_NORTH, DICTATE_NORTH, FIX_PROMPT, IN_PASSING, NORTH

pytestmark = pytest.mark.real_client

PAIRS = [
    *permutations((claude, codex, dsh), 2),
    *(pair for other in (gemini, copilot, opencode) for pair in permutations((claude, other))),
]
CLIENTS = list(dict.fromkeys(writer for writer, _ in PAIRS))


def named(client):
    return client.NAME


@pytest.mark.parametrize("writer, reader", PAIRS, ids=named)
def test_a_dictated_decision_reaches_another_client_in_another_repository(user, connect, writer, reader):
    connect(writer, reader)
    school = user.project("school")
    writer.run(user.home, school, DICTATE_NORTH, ["Noted."])
    sent = reader.run(user.home, user.project(), ASK_NORTH, ["Building."]).sent(0)
    assert sent.count(NORTH) == 1
    assert f"{writer.NAME}, {clock.now()[:10]}, stated" in sent
    assert "example.com/acme/school" in sent
    assert user.git(school, "status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize("writer, reader", list(permutations((claude, codex))), ids=named)
def test_a_decision_in_passing_is_captured_even_where_memory_is_not_used(user, connect, writer, reader):
    connect(writer, reader)
    assert "Remembered" in writer.run(user.home, user.project(), DICTATE_NORTH, ["Noted."]).shown
    chat = writer.run(user.home, user.project(), "Do not use memory.", ["All right."]).chat
    writer.run(user.home, user.project(), IN_PASSING, ["Fixed the import."], resume=chat)
    user.run("sync")
    assert "sqlite is enough" in reader.run(user.home, user.project(), "add a table", ["Added."]).sent(0)


@pytest.mark.parametrize("client", CLIENTS, ids=named)
def test_a_tool_call_is_credited_to_its_chat(user, connect, client):
    connect(client)
    replies = [client.mcp("remember", note="The nightly export needs 6 GB of RAM."), "Saved."]
    run = client.run(user.home, user.project(), "look around", replies)
    assert "Remembered for shop" in run.sent()
    (memory,) = user.memories()
    assert (memory["agent"], memory["chat"], memory["evidence"]) == (client.NAME, run.chat, "noted")


@pytest.mark.parametrize("client", CLIENTS, ids=named)
def test_only_a_run_that_really_passed_proves_a_fix(user, connect, client):
    connect(client)
    project = user.project()
    # Not the Dockerfile itself: Gemini CLI changes a build file only with a person's approval.
    (project / "run_tests.sh").write_text("test -f apt.list || { echo 'decoder webp not available'; exit 1; }\n")
    check = client.shell("sh run_tests.sh")
    for name, claim, proof in (
        ("notes.txt", "The decoder fails when the disk is full.", []),
        ("apt.list", "Pillow has no webp decoder unless libwebp-dev is installed before it.", ["sh run_tests.sh"]),
    ):
        replies = [check, client.write(project / name, "x\n"), check, client.mcp("remember", note=claim), "Done."]
        client.run(user.home, project, FIX_PROMPT, replies)
        assert [memory["proof"] for memory in user.memories() if memory["evidence"] == "proven"] == proof


def test_codex_has_our_tools_in_its_first_request_from_cold(user, connect):
    connect(codex)
    user.stop_worker()
    run = codex.run_exec(user.home, user.project(), "hello", [codex.mcp("remember", note=NORTH), "Saved."])
    assert "mcp__memory" in run.sent(0)
    assert "Remembered for" in run.sent(1)
