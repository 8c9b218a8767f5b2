"""Going on with another chat's work, through the hooks, the tool and the command."""

import json
import os

from tests.history.test_follower import mark_connected
from tests.support.payloads import CHATS
from tests.support.payloads.base import new_id
from tests.support.payloads.claude import ClaudeChat

TASK = "Make the invoice export handle leap days"
CORRECTION = "No, keep the old column order, the bank parses it by position"
FINDING = "The date helper assumes that February always has 28 days."
FAILURE = ("pytest tests/test_export.py", 1, "FAILED tests/test_export.py::test_leap_day\n1 failed")
CONTINUE = "Continue where I left off."


class Unhooked(ClaudeChat):
    """A chat that leaves only its transcript."""

    def send(self, event, **fields):
        return {}


def test_a_chat_that_hit_its_limit_goes_on_in_another_client_and_then_a_third(user):
    project, first = user.project(), user.chat("claude")
    first.turn(TASK, FINDING)
    first.turn(CORRECTION, "All tests pass now.", ["export.py", FAILURE])
    first.ask("and add a line to the changelog")
    first.hit_limit()
    user.git(project, "commit", "--allow-empty", "-m", "Bump the linter")
    (project / "later.txt").write_text("x")
    os.utime(project / "later.txt", (2**32, 2**32))

    bystander = user.chat("cursor").ask("hello")
    assert "Claude Code chat, last active under a minute ago, on branch main, cut off" in bystander.mention
    assert TASK not in bystander.context + bystander.mention

    second = user.chat("codex")
    answer = second.ask("pick up what Claude was doing")
    for expected in (TASK, CORRECTION, FINDING, '"export.py"', "Exit 1:", "test_leap_day", "a usage limit"):
        assert expected in answer.context
    assert '"All tests pass now."\n- User: "and add a line to the changelog"\n- By the record' in answer.context
    assert "has moved" in answer.context and "Bump the linter" in answer.context
    assert "changed after the chat ended: later.txt" in answer.context
    assert "brief of a Claude Code chat" in answer.notice
    assert "copies the brief" in second.tool("remember", note=CORRECTION).text
    assert FINDING in second.tool("last_chat", id=f"{first.id}:1").text
    second.edit("dates.py")
    second.stop("The helper is fixed.")
    assert TASK not in second.ask("continue").context

    third = user.chat("dsh").ask("continue the Codex chat").context
    assert TASK in third and "dates.py" in third and "The helper is fixed." in third
    user.run("sync")
    assert user.files_holding("test_leap_day") == []


def test_every_client_with_hooks_hands_on_a_turn_that_never_ended(user):
    names = list(CHATS)
    for writer, reader in zip(names, [*names[1:], names[0]], strict=True):
        project = user.project(writer)
        chat = user.chat(writer, project)
        chat.ask(TASK)
        chat.shell(*FAILURE)
        brief = user.chat(reader, project).ask("continue").context
        assert TASK in brief and "has no end on record" in brief, writer
        assert "test_leap_day" in brief, writer


def test_a_brief_obeys_the_chat_whether_or_not_a_hook_saw_it(user):
    mark_connected(user, "claude")
    for kind in (ClaudeChat, Unhooked):
        if kind is Unhooked:
            user.stop_worker()
            user.keep_service_away()  # Or it would follow the transcript.
        project = user.project(kind.__name__)
        chat = kind(user, project)
        chat.turn(f"{TASK}. The database password is hunter2-Xq9", "I used hunter2-Xq9 and it connects.")
        chat.turn("We are buying Initech next spring", "Initech, I see.")
        chat.turn("Do not remember this.")
        chat.turn("The layoffs start in May", "May it is.", ["layoffs.md"])
        chat.turn("Start remembering again.")
        chat.turn("Now rename the column <private>for Umbrella</private>", "Renamed for Umbrella.", ["umbrella.py"])
        chat.turn(CORRECTION, "Umbrella will like it.", [("echo Umbrella", 1, "Umbrella")])
        (project / "umbrella.py").write_text("x")
        brief = user.run("resume", cwd=project).stdout + user.run("resume", f"{chat.id}:1", cwd=project).stdout
        assert TASK in brief and "it connects" in brief and CORRECTION in brief and "left out" in brief
        assert not [word for word in ("hunter2", "initech", "layoffs", "umbrella") if word in brief.lower()]
        chat.turn("Make this chat private.")
        assert "private" in user.run("resume", chat.id, cwd=project, status=1).stderr
        answer = user.chat("codex", project).ask(CONTINUE)
        assert TASK not in answer.context and not answer.mention


def test_nothing_goes_to_a_chat_without_memory_or_comes_from_a_project_that_is_off(user):
    source = user.chat("claude")
    source.turn(TASK)
    chat = user.chat("codex")
    answer = chat.ask(f"Do not use memory. {CONTINUE}")
    assert TASK not in answer.context and not answer.mention
    assert "not to use memory" in chat.tool("last_chat").text
    user.run("config", "enabled", "off")
    assert "off" in user.run("resume", status=1).stderr
    assert "off" in user.run("resume", source.id, cwd=user.project("other"), status=1).stderr


def test_the_likeliest_chat_is_picked_and_rivals_are_listed(user, tmp_path):
    project, one, other = user.project(), user.chat("claude"), user.chat("codex")
    one.ask(TASK)
    user.git(project, "switch", "-c", "spike")
    user.chat("claude").turn("Try the new parser on a branch")
    user.git(project, "switch", "main")
    user.chat("claude", user.project("other")).turn("Paint the other project blue")
    user.chat("claude").start()
    one_shot = Unhooked(user, project)
    one_shot._row("user", "Summarise the diff for the release bot", promptId=new_id(), entrypoint="sdk-cli")
    assert user.json("resume")["chat"]["id"] == one.id

    other.ask("Speed up the nightly report")
    listed = user.json("resume")
    assert listed["brief"] is None and [chat["id"] for chat in listed["candidates"]] == [other.id, one.id]
    assert "ask the user which chat" in user.chat("dsh").ask(CONTINUE).context

    program = tmp_path / "bin/dsh"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nprintf %s "$3" > {tmp_path}/prompt\n')
    program.chmod(0o755)
    start, path = ("resume", one.id[:8], "--to", "dsh"), {"PATH": f"{program.parent}:{os.environ['PATH']}"}
    user.run("connect", "dsh", "--yes", env={"DSH_HOME": str(tmp_path / "another-profile")})
    assert "passalong connect dsh" in user.run(*start, env=path, status=1).stderr
    user.run("connect", "dsh", "--yes")
    user.run(*start, env=path)
    prompt = (tmp_path / "prompt").read_text()
    assert TASK not in prompt and TASK in user.chat("dsh").ask(prompt).context


def test_the_tool_needs_approval_only_while_history_is_off(user):
    chat = user.chat("claude")
    call = {"tool_name": "mcp__plugin_passalong_memory__last_chat", "tool_input": {}}
    assert "allow" not in json.dumps(chat.send("PreToolUse", **call))
    user.run("config", "history", "on")
    assert "allow" in json.dumps(chat.send("PreToolUse", **call))


def test_a_withdrawn_rule_is_cut_out_of_a_brief_and_its_turns_task_stays(user):
    rule = "Invoices are numbered per walrus tenant."
    first = user.chat("claude")
    first.turn(f"{TASK}. {rule}", "Right: invoices are numbered per **walrus** tenant!", saves=rule)
    (memory,) = user.memories()
    assert "Withdrew" in user.chat("claude").turn("Forget what I said about walrus").notice

    brief = user.run("resume", first.id).stdout
    assert TASK in brief and "walrus" not in brief
    assert "was withdrawn" in user.run("show", memory["id"], status=1).stderr
    user.run("restore", memory["id"])
    assert rule in user.run("resume", first.id).stdout


def test_a_check_that_keeps_failing_is_listed_once_and_crowds_out_no_other(user):
    tries = [(f"mypy src | tail -{n}", 0, f"src/dates.py:{n}: error: Missing return\nFound 1 error") for n in (3, 5, 9)]
    user.chat("claude").turn(TASK, FINDING, [FAILURE, *tries])
    failed = user.run("resume").stdout.partition("not seen to pass")[2].partition("Its last commands")[0]
    assert "test_leap_day" in failed and "dates.py:9" in failed and failed.count("$ mypy") == 1
