"""Windsurf, Antigravity and Claude Desktop, after their documentation."""

import pytest

from tests.support.stories import DICTATE_NORTH, NORTH


@pytest.mark.parametrize(
    ("client", "installed_for", "handshake"),
    [
        ("windsurf", "windsurf", "a name we do not know"),
        ("windsurf", "claude", "Devin"),
        ("antigravity", "claude", "antigravity-client"),
        ("claude-desktop", "claude-desktop", "claude-ai"),
    ],
)
def test_a_note_is_credited_to_the_client_and_never_to_the_servers_folder(user, client, installed_for, handshake):
    user.remember("Invoices are numbered per tenant.")
    server = user.mcp(installed_for, user.home, handshake)
    assert "numbered per tenant" in server.call("recall", {"query": "invoices"}).text
    assert not server.call("remember", {"note": "The export needs 6 GB of RAM.", "project": "acme/shop"}).failed
    server.call("remember", {"note": "Answer in British English."})
    notes = [memory for memory in user.memories() if memory["agent"] == client]
    assert [note["project"] for note in notes if "6 GB" in note["text"]] == ["example.com/acme/shop"]
    assert not any(str(user.home) in note["project"] for note in notes)


def test_windsurf_running_our_claude_hooks_is_credited_as_itself_until_it_has_its_own(user):
    variables = dict.fromkeys(("DEVIN_PROJECT_DIR", "CLAUDE_PROJECT_DIR"), str(user.project()))
    prompt = {"hook_event_name": "UserPromptSubmit", "session_id": "one", "prompt_id": "1", "prompt": DICTATE_NORTH}
    user.hook("claude", prompt, env=variables)
    start = user.hook("claude", prompt | {"session_id": "two", "prompt": "hello"}, env=variables)
    assert NORTH in start["hookSpecificOutput"]["additionalContext"]
    assert [(m["agent"], m["project"]) for m in user.memories()] == [("windsurf", "example.com/acme/shop")]
    user.run("connect", "windsurf", "--yes")
    assert user.hook("claude", prompt | {"session_id": "three", "prompt": "hello"}, env=variables) == {}


def test_antigravity_running_our_claude_hooks_is_not_taken_for_claude_code(user):
    assert user.hook("claude", {"conversationId": "one", "workspacePaths": [str(user.project())]}) == {}
    assert user.json("chats")["items"] == []
