"""What is kept of a chat in the real clients, and what is not."""

import pytest

from passalong.memory.chats import reminders
from tests.rig import claude, codex, copilot, dsh, gemini, opencode
from tests.support.stories import CONVENTION, GOTCHA
from tests.support.user import eventually

pytestmark = pytest.mark.real_client

CLIENTS = [claude, codex, dsh, gemini, copilot, opencode]
OLD_RULE = "we dont print from library code, use logging"
NEW_RULE = "library code may print from now on, we dropped logging"


def named(client):
    return client.NAME


def test_a_rule_said_in_passing_reaches_another_client_until_the_user_changes_their_mind(user, connect):
    connect(claude, codex, defaults=True)
    project = user.project()
    replies = [claude.mcp("remember", note=OLD_RULE, about="Output from library code"), "The tests are green."]
    with claude.interactive(user.home, project, replies) as (screen, first):
        screen.enter(f"tests are red, fix them. and why is there a print in there, {OLD_RULE}")
        screen.wait("The tests are green.")
        screen.wait("Remembered")
    assert reminders.AT_PROMPT in first.sent(0)
    (old,) = user.memories()

    replies = [codex.mcp("remember", note=NEW_RULE, replaces=old["id"]), "All right."]
    second = codex.run(user.home, project, f"changed my mind, {NEW_RULE}", replies)
    (line,) = [line for line in second.sent(0).splitlines() if "print from library code" in line]
    assert "claude" in line and "stated" in line and old["id"][:8] in line

    for client in (claude, codex):
        sent = client.run(user.home, project, "add some output to the library code", ["Added."]).sent(0)
        assert "we dropped logging" in sent and "print from library code" not in sent


def test_claude_codes_model_need_not_search_for_our_tools(user, connect):
    connect(claude)
    run = claude.run(user.home, user.project(), "hello", ["Hello."], env={"ENABLE_TOOL_SEARCH": "true"})
    loaded = {tool["name"] for tool in run.requests[0]["tools"] if not tool.get("defer_loading")}
    assert {"ToolSearch", claude.mcp("remember")["name"], claude.mcp("set_privacy")["name"]} <= loaded


@pytest.mark.parametrize("client", CLIENTS, ids=named)
def test_the_model_is_reminded_at_each_prompt_and_when_a_failed_check_passes(user, connect, client):
    connect(client)
    project = user.project()
    (project / "run_tests.sh").write_text("test -f apt.list\n")
    chat = client.run(user.home, project, "hello", ["Hello."]).chat
    check = client.shell("sh run_tests.sh")
    replies = [check, client.write(project / "apt.list", "x\n"), check, "Fixed."]
    run = client.run(user.home, project, "fix the tests", replies, resume=chat)
    assert run.sent(0).count(reminders.AT_PROMPT) == 2
    assert [reminders.AFTER_FIX in run.sent(n) for n in range(4)] == [False, False, False, True]


@pytest.mark.parametrize("client", CLIENTS, ids=named)
def test_a_headless_run_reads_memory_and_obeys_dictation_but_states_no_rule(user, connect, client):
    connect(client, defaults=True)
    run = codex.run_exec if client is codex else client.run
    run(user.home, user.project(), "Remember this: invoices are numbered per tenant.", ["Noted."])
    prompt = f"You sort tickets. Always answer with one JSON object. {CONVENTION}"
    replies = [client.mcp("remember", note="Always answer with one JSON object."), "{}"]
    assert "per tenant" in run(user.home, user.project(), prompt, replies).sent(0)
    assert [m["text"] for m in user.memories() if m["evidence"] == "stated"] == ["invoices are numbered per tenant."]


def test_a_rewind_in_claude_code_withdraws_what_was_captured(user, connect):
    connect(claude, defaults=True)
    with claude.interactive(user.home, user.project(), ["Understood.", "Good to know.", "Hello."]) as (screen, _):
        for prompt, reply in ((CONVENTION, "Understood."), (GOTCHA, "Good to know.")):
            screen.enter(prompt)
            screen.wait(reply)
        eventually(lambda: len(user.memories()) == 2)
        screen.enter("/rewind")
        screen.wait("(current)")
        screen.press("\x1b[A")
        screen.press("\r")
        screen.wait("Restore conversation")
        screen.press("\r")
        screen.wait("Quillbank")
        screen.press("\x15")  # Clears the restored prompt.
        screen.enter("hello there")
        screen.wait("Hello.")
        eventually(lambda: len(user.memories()) == 1)
    assert "Quillbank" not in user.texts()[0]


def test_editing_a_prompt_in_codex_withdraws_what_was_captured(user, connect):
    connect(codex, defaults=True)
    with codex.interactive(user.home, user.project(), ["Done."] * 5) as send:
        send("hello")
        mistake = send(GOTCHA)
        assert len(user.memories()) == 1
        send(CONVENTION, instead_of=mistake)
        (kept,) = user.texts()
        assert "Quillbank" not in kept
        send("hello again", instead_of=send("one more thing"))
    assert user.texts() == [kept]


def test_a_turn_that_ends_in_an_error_leaves_no_reply(user, connect):
    connect(claude, codex, defaults=True)
    user.run("config", "history", "on")
    with codex.interactive(user.home, user.project(), [400]) as send:
        assert send("why is Wombat slow?")["status"] == "failed"
    with claude.interactive(user.home, user.project(), [400] * 20) as (screen, _):
        screen.enter("why is Numbat slow?")
        screen.wait("API Error")
        eventually(lambda: "Numbat" in user.run("recall", "Numbat slow").stdout)
    found = user.run("recall", "Wombat Numbat slow").stdout
    assert "why is Wombat slow?" in found and "API Error" not in found
    with user.store() as store:
        assert store.value("SELECT sum(cut_off) FROM turns") == 2
