"""Antigravity, whose hooks must find the prompt in the transcript. It also runs all the scenarios."""

import json

from passalong.clients.antigravity.latest import latest_exchanges
from tests.support.stories import DICTATE_NORTH, NORTH

RULE = "From now on, always deploy from the zanzibar branch."


def test_a_prompt_counts_once_however_often_it_is_found(user):
    chat = user.chat("antigravity")
    assert chat.ask(DICTATE_NORTH).notice
    user.run("forget", user.memories()[0]["id"], "--yes")
    assert not chat.invoke().notice
    chat.stop("Done.")
    assert not chat.send(invocationNum=0).notice  # A background task has woken the model.
    assert user.texts() == []


def test_a_prompt_that_is_written_late_is_heard_at_the_turns_end(user):
    chat = user.chat("antigravity")
    assert not chat.invoke().context
    chat.type(DICTATE_NORTH)
    chat.stop("Done.")
    assert user.texts() == [NORTH]


def test_a_prompt_that_no_hook_saw_counts_only_for_what_it_forbids(user):
    missed, queued = user.chat("antigravity"), user.chat("antigravity")
    missed.type(f"{DICTATE_NORTH}\nMake this chat private.")
    missed.row("PLANNER_RESPONSE", content="Done.")
    assert missed.turn(RULE, saves=RULE).notice
    queued.ask("Look at the export.")
    queued.type("Make this chat private.")
    queued.type(RULE)
    assert queued.invoke().notice
    queued.stop("Using zanzibar.")
    assert user.texts() == [] and not user.files_holding("zanzibar")


def test_a_subagents_task_is_no_prompt_and_its_calls_obey_its_chat(user):
    chat, child = user.chat("antigravity"), user.chat("antigravity")
    chat.ask("Make this chat private.")
    child.row("SYSTEM_MESSAGE", "SYSTEM", content=DICTATE_NORTH)
    child.invoke()
    child.tool("remember", note=RULE)
    child.stop("Done.")
    assert user.texts() == []


def test_a_result_is_tied_to_its_command_or_left_out(user):
    chat = user.chat("antigravity")
    chat.type("Run both.")
    calls = [{"name": "run_command", "args": {"CommandLine": json.dumps(line)}} for line in ("make a", "make b")]
    chat.row("PLANNER_RESPONSE", tool_calls=calls)
    chat.row("GENERIC", step_index=3, content="Still running.\nThe command exited with code 0.")
    path = str(chat.logs / "transcript.jsonl")
    assert latest_exchanges(path, look_back=False)[0].steps == []
    chat.row("GENERIC", step_index=2, content="The command exited with code 2.\nOutput:\nNo rule.")
    steps = latest_exchanges(path, look_back=False)[0].steps
    assert [(step.subject, step.exit) for step, _ in steps] == [("make a", 2), ("make b", None)]


def test_doctor_and_verify_try_the_installed_hooks_of_windsurf_and_antigravity(user):
    user.run("connect", "windsurf", "antigravity", "--yes")
    report = user.json("verify")
    assert [item["failure"] for item in report["items"]] == [""] * 4
    said = user.run("doctor").stdout
    assert "PreInvocation" in said and "pre_user_prompt" in said
