"""What is particular to DSH: a native plugin, a patch file that can stop it, and a compressed log."""

import shutil

import pytest

from tests.install.helpers import program
from tests.rig import dsh
from tests.support.stories import FIX_PROMPT, FIX_REPLY, GOTCHA

pytestmark = pytest.mark.real_client


def has_our_tools(user):
    request = dsh.run(user.home, user.project(), "hello", ["Hello."]).requests[0]
    return "passalong_recall" in [tool["name"] for tool in request["tools"]]


@pytest.mark.parametrize(
    "text",
    ["# Mine.\n[]\n", '[{"id": "session-log-deepseek"}]', "- id: session-log-deepseek\n  disabled: !!js 1 > 0"],
    ids=["empty", "JSON", "tags"],
)
def test_dsh_starts_after_connecting_and_after_disconnecting(user, connect, text):
    patch = user.home / ".dsh/cordis.patch.yml"
    patch.parent.mkdir()
    patch.write_text(text)
    connect(dsh)
    assert has_our_tools(user)
    user.run("disconnect")
    assert patch.read_text() == text
    assert not has_our_tools(user)


@pytest.mark.parametrize("tool", ["subagent", "subagent_fork"])
def test_a_subagent_gets_memory_and_its_tools_belong_to_its_chat(user, connect, tool):
    connect(dsh)
    user.remember("Invoices are numbered per tenant.")
    task = "Remember this: a task is not the user's word."
    delegate = dsh.tool(tool, description="Look", prompt=task, run_in_background=False)
    child_requests = []

    def reply(body):
        blocks = [block for message in body["messages"] for block in message["content"] if isinstance(block, dict)]
        if not any(task in block.get("text", "") for block in blocks):
            return "Done."
        child_requests.append(str(body["messages"]))
        return dsh.mcp("remember", note="The export needs 6 GB of RAM.") if len(child_requests) == 1 else "Done."

    run = dsh.run(user.home, user.project(), "look into billing", [delegate, *[reply] * 6])
    assert "numbered per tenant" in child_requests[0]
    assert [(m["text"], m["chat"]) for m in user.memories() if m["agent"] == "dsh"] == [
        ("The export needs 6 GB of RAM.", run.chat)
    ]


def test_memory_comes_back_after_compaction(user, connect):
    connect(dsh)
    user.remember("Invoices are numbered per tenant.")
    eager = user.home / "eager.yml"
    eager.write_text("- id: compaction-basic\n  config: {thresholdRatio: 0.001, retainTokens: 1}\n")
    replies = [dsh.shell("seq 2000"), "A summary.", "A shorter one.", "Done."]
    first = dsh.run(user.home, user.project(), "hello", replies, args=["--patch", eager])
    assert "per tenant" in first.sent(0) and "per tenant" not in first.sent()
    assert dsh.run(user.home, user.project(), "go on", ["Done."], resume=first.chat).sent().count("per tenant") == 1


def test_past_chats_come_only_through_the_tool_and_forgetting_needs_approval(user, connect):
    connect(dsh)
    user.run("config", "history", "on")
    dsh.run(user.home, user.project(), "what is a quokka?", ["A quokka is a small wallaby."])
    memory = user.remember("Invoices are numbered per tenant.")
    user.run("sync")
    replies = [dsh.mcp("recall", query="quokka"), dsh.mcp("forget", id=memory["id"]), "Done."]
    run = dsh.run(user.home, user.project(), "what is a quokka?", replies)
    assert "wallaby" not in run.sent(0) and "wallaby" in run.sent(1)
    assert "requires approval" in run.sent(2) and len(user.memories()) == 1


def test_a_failure_after_more_output_than_dsh_keeps_proves_nothing(user, connect):
    connect(dsh)
    (user.project() / "run_tests.sh").write_text("seq 300000; seq 300000 >&2; exit 1\n")
    check = dsh.shell("sh run_tests.sh")
    replies = [check, dsh.write("Dockerfile", "x\n"), check, dsh.mcp("remember", note=FIX_REPLY), "Done."]
    dsh.run(user.home, user.project(), FIX_PROMPT, replies)
    assert [memory["evidence"] for memory in user.memories()] == ["noted"]


def test_chats_from_before_connecting_are_imported_once(user):
    chat = dsh.run(user.home, user.project(), GOTCHA, ["Good to know."]).chat
    for _ in range(2):
        user.run("import", "--chats")
    assert [(m["agent"], m["chat"], m["project"]) for m in user.memories()] == [("dsh", chat, "example.com/acme/shop")]


def test_we_never_see_the_key_and_a_turn_goes_on_without_us(user, connect):
    connect(dsh)
    seen = user.home / "environment"
    program(user.state / "bin/passalong", f"env >> {seen}; echo not JSON; exit 2")
    run = dsh.run(user.home, user.project(), "hello", [dsh.mcp("recall"), "Hello."])
    assert run.sent(0).count("passalong cannot start") == 1 and "Hello." in run.shown
    assert "HOME=" in seen.read_text() and "made-up-key" not in seen.read_text()
    shutil.rmtree(user.state)
    assert not has_our_tools(user)
