"""The CLI on its recordings, and VS Code, which cannot run here, on the payloads that its documentation gives."""

import json
from pathlib import Path

import pytest

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import client_named, recorded_turns
from passalong.core import clock
from passalong.core.turn import ANSWER, EDIT, SHELL
from tests.support.payloads.base import append
from tests.support.stories import CONVENTION, DICTATE_NORTH, GOTCHA, NORTH

RECORDINGS = Path(__file__).parents[1] / "data/recordings/copilot"


@pytest.fixture
def chat(user):
    return user.chat("copilot")


def turn_in(chat):
    (recorded,) = recorded_turns("copilot", Transcript(str(chat.transcript)))
    return recorded.turn


def test_the_recorded_transcript():
    (recorded,) = recorded_turns("copilot", Transcript(str(RECORDINGS / "transcript-excerpt.jsonl")))
    turn = recorded.turn
    assert (turn.prompt, turn.reply, recorded.finished) == ("fix the tests", "Fixed it; the tests pass.", True)
    assert [(step.exit, step.output) for step in turn.steps] == [(3, "1 failed"), (0, "2 passed")]


def test_a_recorded_subagent_belongs_to_its_chat(tmp_path, monkeypatch):
    parent = "2c03fd9b-d309-45e0-96e8-1abfca5ba287"
    (tmp_path / "session-state" / parent).mkdir(parents=True)
    monkeypatch.setenv("COPILOT_HOME", str(tmp_path))
    lines = (RECORDINGS / "background-shell-and-subagent.jsonl").read_text().splitlines()
    events = [event for line in lines for event in client_named("copilot").parse(json.loads(line)["stdin"])]
    assert {event.origin.chat for event in events} == {parent}
    inside = [type(event).__name__ for event in events if event.origin.subagent]
    assert inside == ["ChatStarted", "PromptSubmitted", "TurnEnded"]


def test_a_subagent_of_a_subagent_cannot_be_tied_and_obeys_the_strictest_chat(user, chat):
    chat.ask("Do not use memory")
    nested = {"session_id": "grandchild", "agent_id": "grandchild", "parent_agent_id": "child"}
    chat.send("PreToolUse", tool_name="passalong-recall", tool_input={}, **nested)
    assert "said not to use memory" in user.mcp("copilot", chat.project, "copilot-cli").call("recall", {}, {}).text


@pytest.mark.parametrize(
    "running",
    ["<command started in background with shellId: 4>", "..\n<command with shellId: 4 is still running after 30 s.>"],
)
@pytest.mark.parametrize("edited", [False, True])
def test_a_long_command_gets_its_status_when_it_is_read_unless_the_code_changed_meanwhile(chat, running, edited):
    chat.row("user.message", content="test it")
    chat.step("bash", {"command": "pytest"}, running)
    if edited:
        chat.edit("app.py")
    chat.step("read_bash", {"shellId": "4"}, "2 passed\n<shellId: 4 completed with exit code 0>")
    finished = [(step.subject, step.output) for step in turn_in(chat).steps if step.exit == 0]
    assert finished == ([] if edited else [("pytest", "2 passed")])


def test_only_typed_words_and_the_chats_own_answer_make_a_turn(chat):
    chat.row("user.message", content="go")
    chat.row("user.message", content="Remember this: a skill says so.", source="skill-pdf")
    chat.row("user.message", content="Carry on.", isAutopilotContinuation=True)
    chat.step("apply_patch", "*** Begin Patch\n*** Update File: a.py\n*** End Patch", "Modified 1 file")
    chat.step("ask_user", {"question": "Which database?"}, "User selected: SQLite")
    chat.shell("make", 2)
    chat.row("assistant.message", content="Mine.")
    append(chat.transcript, {"type": "assistant.message", "agentId": "child", "data": {"content": "Not mine."}})
    turn = turn_in(chat)
    assert (turn.prompt, turn.reply) == ("go", "Mine.")
    assert [(s.kind, s.subject) for s in turn.steps] == [(EDIT, "a.py"), (ANSWER, "Which database?"), (SHELL, "make")]
    chat.row("abort", reason="user initiated")
    assert turn_in(chat).reply == ""


def test_what_a_fork_copied_is_not_said_again(user, chat):
    user.run("connect", "copilot", "--yes")
    chat.turn(CONVENTION)
    fork = chat.fork()
    fork.turn("thanks")
    (memory,) = user.memories()
    assert (memory["chat"], memory["fact"]) == (chat.id, False)
    assert turn_in(fork).prompt == "thanks"


@pytest.mark.parametrize("connected", [False, True])
def test_claude_codes_hooks_inside_copilot_make_one_memory_credited_to_copilot(user, chat, connected):
    if connected:
        user.run("connect", "copilot", "--yes")
    payload = chat.payload("UserPromptSubmit", prompt=DICTATE_NORTH)
    replies = [user.hook(entry, payload) for entry in (("claude", "copilot") if connected else ("claude",))]
    assert sum("Remembered" in reply.get("systemMessage", "") for reply in replies) == 1
    assert [(memory["agent"], memory["chat"]) for memory in user.memories()] == [("copilot", chat.id)]


def test_claude_code_started_from_copilots_shell_is_still_claude_code(user):
    payload = user.chat("claude").payload("UserPromptSubmit", prompt=DICTATE_NORTH)
    user.hook("claude", payload, env={"COPILOT_CLI": "1"})
    assert [memory["agent"] for memory in user.memories()] == ["claude"]


def test_vs_code_gets_one_object_with_nested_keys(user, chat):
    def send(event, **fields):
        return user.hook("copilot", chat.payload(event, transcript_path=str(user.home / "chat.jsonl"), **fields))

    user.remember(NORTH)
    reply = send("UserPromptSubmit", prompt="Do not remember this")
    assert NORTH in reply["hookSpecificOutput"]["additionalContext"]
    assert "Start remembering again" in reply["systemMessage"]
    assert NORTH in send("SubagentStart", agent_id="child")["hookSpecificOutput"]["additionalContext"]
    # VS Code ignores the matcher, so the hook sees every tool.
    for tool in ("mcp_passalong_forget", "mcp_passalong_promote", "run_in_terminal", "mcp_notes_recall"):
        assert send("PreToolUse", tool_name=tool, tool_input={}) == {}
    note = {"note": "Builds need 6 GB."}
    allowed = send("PreToolUse", tool_name="mcp_passalong_remember", tool_input=note)
    assert allowed["hookSpecificOutput"]["permissionDecision"] == "allow"
    assert user.mcp("copilot", chat.project, "Visual Studio Code").call("remember", note, {}).failed


def test_a_fork_in_vs_code_takes_the_flags_of_the_chat_that_it_copied(user):
    def opened(*copied):
        chat, path = user.chat("copilot"), user.home / f"transcripts/{len(copied)}.jsonl"
        header = {"sessionId": chat.id, "vscodeVersion": "1.120.0"}
        append(path, {"type": "session.start", "data": header, "timestamp": clock.now(-1)})
        for prompt in copied:
            append(path, {"type": "user.message", "data": {"content": prompt}, "timestamp": clock.now(-60)})

        def say(prompt):
            append(path, {"type": "user.message", "data": {"content": prompt}})
            payload = chat.payload("UserPromptSubmit", transcript_path=str(path), prompt=prompt)
            return user.hook("copilot", payload).get("systemMessage", "")

        return say, path

    parent, _ = opened()
    parent("look at my pay")
    parent("Make this chat private")
    fork, path = opened("look at my pay")
    assert "This chat is private" in fork(CONVENTION)
    assert "no longer private" in fork("Make this chat not private")
    assert "private" not in fork("thanks")
    assert user.memories() == []
    assert next(recorded_turns("copilot", Transcript(str(path)))).turn.prompt == CONVENTION


def test_a_rewind_takes_only_what_was_cut_and_does_not_obey_old_commands_again(user, chat):
    user.run("connect", "copilot", "--yes")
    for prompt in ("Do not use memory", "Use memory again", CONVENTION):
        chat.turn(prompt)
    before = chat.transcript.read_bytes()
    chat.turn(GOTCHA)
    assert len(user.memories()) == 2
    chat.transcript.write_bytes(before)
    chat.turn("thanks")
    (kept,) = user.texts()
    assert "UTC" in kept and user.json("chats")["items"][0]["privacy"] == []
