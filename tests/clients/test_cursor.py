"""Cursor cannot run without an account. These are its installed commands, on reconstructed payloads."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

from passalong.clients.connect import installer_of
from passalong.clients.cursor.hooks import workspace
from passalong.clients.cursor.transcript import folder_named
from passalong.clients.kit.machine import Machine
from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import client_named, recorded_turns
from passalong.core.events import StepFinished
from passalong.core.home import Home
from tests.support.payloads.cursor import CursorChat, CursorPrintChat
from tests.support.stories import CONVENTION, DICTATE_NORTH, FIX_PROMPT, FIX_REPLY, FIX_STEPS, GOTCHA, NORTH

RECORDINGS = Path(__file__).parents[1] / "data/recordings/cursor"


def recorded(name):
    return [json.loads(line) for line in (RECORDINGS / f"reconstructed-{name}.jsonl").read_text().splitlines()]


def shell_runs(user, command, content):
    """Run a hook as Cursor does, with its payload in a here-document."""
    line = f"{command} <<'CURSOR_HOOK_EOF'\n{content}\nCURSOR_HOOK_EOF"
    options = {"cwd": user.home, "env": user.environment, "stdin": subprocess.DEVNULL}
    return json.loads(subprocess.run(["sh", "-c", line], capture_output=True, check=True, **options).stdout)


def fire(user, content):
    """The replies of the installed hooks that match a payload."""
    payload = json.loads(content.lstrip("\ufeff"))
    hooks = json.loads((user.home / ".cursor/hooks.json").read_text())["hooks"].get(payload["hook_event_name"], [])
    matching = [hook for hook in hooks if re.search(hook.get("matcher", ""), payload.get("tool_name", ""))]
    return [shell_runs(user, hook["command"], content) for hook in matching]


@pytest.mark.parametrize("name", ["ide-turn", "cli-print-turn"])
def test_a_recorded_turn_has_a_failed_and_a_passed_command(name):
    events = [event for payload in recorded(name) for event in client_named("cursor").parse(payload)]
    steps = [(e.step.subject, e.step.exit) for e in events if isinstance(e, StepFinished) and e.step.kind == "shell"]
    assert steps == [("sh check.sh", 1), ("SIGN=1 sh check.sh", 0)]
    assert {event.origin.folder for event in events} == {"/home/dev/north"}


@pytest.mark.parametrize("name", ["ide-turn", "cli-print-turn"])
def test_the_installed_commands_serve_a_recorded_turn(user, name):
    user.run("connect", "cursor", "--yes", "--history")
    user.remember("Invoices are numbered per tenant.")
    payloads = [payload | {"workspace_roots": [str(user.project())]} for payload in recorded(name)]
    rest = [reply for payload in payloads for reply in fire(user, json.dumps(payload))]
    # Print mode has no prompt hook, so there the start carries the memories.
    assert "numbered per tenant" in rest[name == "ide-turn"]["additional_context"]
    assert not any("Memory is not working" in str(reply) or "permission" in reply for reply in rest)
    (chat,) = user.json("chats")["items"]
    assert (chat["agent"], chat["id"]) == ("cursor", payloads[0]["conversation_id"])
    assert not user.files_holding("dev@example.com")


def test_a_windows_prompt_with_a_byte_order_mark_is_heard(user):
    user.run("connect", "cursor", "--yes")
    content = (RECORDINGS / "reconstructed-windows-bom-prompt.json").read_text(encoding="utf-8")
    assert content.startswith("\ufeff")
    fire(user, content.replace("Почему сборка не подписана?", "Запомни: сборки подписывает Jenkins."))
    (memory,) = user.memories()
    assert (memory["text"], memory["agent"]) == ("сборки подписывает Jenkins.", "cursor")
    assert memory["project"].endswith("north")


@pytest.mark.parametrize(
    ("fields", "variable", "folder"),
    [
        ({}, "", "c:/dev/north"),
        ({}, r"D:\src\south", r"D:\src\south"),
        ({}, r"E:\closed", "c:/dev/north"),
        ({"cwd": r"D:\Src\South\lib"}, r"c:\dev\north", "d:/src/south"),
        ({"cwd": r"d:\src\southern"}, "", "c:/dev/north"),
        ({"tool_input": {"file_path": "/d:/src/south/a.py"}}, "", "d:/src/south"),
        ({"attachments": [{"type": "file", "file_path": r"d:\src\south\a.py"}]}, "", "d:/src/south"),
        ({"workspace_roots": []}, "", ""),
        ({"workspace_roots": [], "cwd": r"c:\here"}, "", r"c:\here"),
    ],
)
def test_which_of_several_windows_roots_an_event_is_about(fields, variable, folder):
    payload = {"workspace_roots": ["/c:/dev/north", "/d:/src/south"], **fields}
    assert workspace(payload, variable, windows=True) == folder


def test_a_fix_belongs_to_the_root_where_it_was_proven(user):
    class TwoRoots(CursorChat):
        def payload(self, event, **fields):
            return super().payload(event, **fields, workspace_roots=[str(self.project), str(south)])

    south = user.project("south")
    steps = [str(south / step) if isinstance(step, str) else (*step, str(south)) for step in FIX_STEPS]
    TwoRoots(user, user.project()).turn(FIX_PROMPT, FIX_REPLY, steps, saves=FIX_REPLY)
    assert [memory["project"] for memory in user.memories()] == ["example.com/acme/south"]


@pytest.mark.parametrize("connected", [False, True])
def test_a_payload_through_both_our_plugins_gives_one_memory_credited_to_cursor(user, connected):
    user.run("connect", *(["cursor"] if connected else ["windsurf"]), "--yes")
    imported = installer_of(Home(str(user.state)), "claude", Machine(user.environment)).hook_line()
    payload = user.chat("cursor").payload("beforeSubmitPrompt", prompt=DICTATE_NORTH, generation_id="first")
    borrowed = shell_runs(user, imported, json.dumps(payload))
    assert ("additional_context" in borrowed) != connected
    user.hook("cursor", payload)
    assert [(memory["text"], memory["agent"]) for memory in user.memories()] == [(NORTH, "cursor")]
    assert [chat["agent"] for chat in user.json("chats")["items"]] == ["cursor"]


def test_claude_code_in_cursors_terminal_is_still_claude_code(user):
    payload = user.chat("claude").payload("UserPromptSubmit", prompt=DICTATE_NORTH)
    user.hook("claude", payload, env={"CURSOR_VERSION": "3.18.25", "CURSOR_PROJECT_DIR": str(user.project())})
    assert [memory["agent"] for memory in user.memories()] == ["claude"]


def test_print_mode_is_read_from_its_transcript(user):
    user.run("connect", "cursor", "--yes")
    user.run("config", "capture_headless", "on")
    CursorPrintChat(user, user.project()).turn(DICTATE_NORTH)
    CursorPrintChat(user, user.project()).turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS, saves=FIX_REPLY)
    found = sorted((memory["evidence"], memory["agent"], memory["project"]) for memory in user.memories())
    assert found == [(evidence, "cursor", "example.com/acme/shop") for evidence in ("proven", "stated")]


def test_print_mode_obeys_a_privacy_command_before_any_tool(user):
    user.remember("Invoices are numbered per tenant.")
    chat = CursorPrintChat(user, user.project())
    chat.ask(f"Do not remember this. Do not use memory. {GOTCHA}")
    chat.shell("curl quillbank", 0, "Quillbank is up")
    assert not user.files_holding("Quillbank")
    assert chat.tool("remember", note="Quillbank drops large webhooks.").failed
    assert chat.tool("recall", query="invoices").failed


@pytest.mark.parametrize("status", ["aborted", "error"])
def test_a_turn_that_did_not_complete_has_no_reply(user, status):
    user.run("config", "history", "on")
    chat = user.chat("cursor")
    chat.ask(FIX_PROMPT)
    chat.stop(FIX_REPLY, status)
    assert user.memories() == [] and not user.files_holding("libwebp")


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ("postToolUse", {"tool_output": '{"shell_id": 7, "pid": 12}'}),
        ("postToolUseFailure", {"failure_type": "timeout"}),
        ("postToolUseFailure", {"failure_type": "error", "is_interrupt": True}),
    ],
)
def test_a_command_that_did_not_finish_has_no_status(event, fields):
    assert client_named("cursor").parse({"hook_event_name": event, "tool_name": "Shell", **fields})[0].step.exit is None


@pytest.mark.parametrize("transcript", [None, "{chat}/subagents/child.jsonl"])
def test_a_subagent_of_a_private_chat_saves_nothing(user, transcript):
    chat, child = user.chat("cursor"), user.chat("cursor")
    chat.ask("Make this chat private")
    path = transcript and transcript.format(chat=chat.transcript.parent)
    note = {"note": "Quillbank drops large webhooks."}
    user.hook("cursor", child.payload("preToolUse", tool_name="MCP:remember", tool_input=note, transcript_path=path))
    assert user.mcp("cursor", user.home, "Cursor").call("remember", note).failed


def test_the_recorded_transcript_gives_what_was_typed_and_the_last_reply():
    (turn,) = recorded_turns("cursor", Transcript(str(RECORDINGS / "reconstructed-transcript.jsonl")))
    assert (turn.turn.prompt, turn.turn.reply) == ("Make the checks pass.", "The checks pass with SIGN=1.")
    assert turn.finished and not turn.turn.steps


def test_past_chats_are_imported_with_their_project_date_and_privacy_commands(user):
    kept, private = user.chat("cursor"), user.chat("cursor")
    for chat, prompts in ((kept, [CONVENTION]), (private, [GOTCHA, "Make this chat private"])):
        for prompt in prompts:
            chat.say("user", f"<rules>We always use tabs.</rules>\n<user_query>\n{prompt}\n</user_query>")
            chat.say("assistant", "Understood.")
        os.utime(chat.transcript, (1_750_000_000,) * 2)
    for _ in range(2):
        user.run("import", "--chats")
    (memory,) = user.memories()
    assert (memory["text"], memory["agent"], memory["chat"]) == (CONVENTION, "cursor", kept.id)
    assert (memory["project"], memory["created"][:10]) == ("example.com/acme/shop", "2025-06-15")
    assert not user.files_holding("Quillbank")


def test_taking_up_an_old_chat_does_not_capture_its_past(user):
    chat = user.chat("cursor")
    chat.say("user", f"<user_query>{GOTCHA}</user_query>")
    chat.say("assistant", "Good to know.")
    os.utime(chat.transcript.parent, (time.time() - 86_400,) * 2)
    user.run("connect", "cursor", "--yes")
    chat.turn(CONVENTION)
    (text,) = user.texts()
    assert "UTC" in text


def test_a_projects_folder_is_found_from_its_name_unless_two_have_it(tmp_path):
    for name in ("my.app/web_ui", "проекты/north", "a-b", "a/b"):
        (tmp_path / name).mkdir(parents=True)
    slug = re.sub("[^A-Za-z0-9]+", "-", str(tmp_path)).strip("-")
    assert folder_named(f"{slug}-my-app-web-ui") == str(tmp_path / "my.app/web_ui")
    assert folder_named(f"{slug}-north") == str(tmp_path / "проекты/north")
    for unknown in (f"{slug}-a-b", f"{slug}-gone"):
        assert folder_named(unknown) == f"/{unknown}"
