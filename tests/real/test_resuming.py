"""Real clients are cut off in the middle of a task, and another's model is asked to go on."""

import os
import shlex
import signal
from itertools import chain, repeat

import pytest

from tests.rig import claude, codex, dsh, gemini, opencode, tmux
from tests.rig.model import Run, messages_stream, scripted_model
from tests.support.stories import CONVENTION, GOTCHA
from tests.support.user import PASSALONG

pytestmark = pytest.mark.real_client

TASK, FINDING = "Make the invoice export handle leap days", "The date helper assumes that February has 28 days."
CORRECTION = "No, keep the old column order for the bank"
CONTINUE = "Continue where I left off"
NO_RETRIES = {"CLAUDE_CODE_MAX_RETRIES": "0"}


def work(client, project):
    (project / "run_tests.sh").write_text("echo 'FAILED test_leap_day'; exit 3\n")
    return [client.write(project / "export.py", "x\n"), client.shell("sh run_tests.sh")]


@pytest.mark.parametrize(
    "writer, reader, end",
    [(claude, codex, 429), (codex, claude, 429), (dsh, claude, 402), (claude, dsh, "kill")],
    ids=lambda value: getattr(value, "NAME", value),
)
def test_another_client_gets_the_work_of_one_that_was_cut_off(user, connect, writer, reader, end):
    def kill(_):
        (session,) = (user.home / ".claude/sessions").glob("*.json")
        os.kill(int(session.stem), signal.SIGKILL)
        return "Too late."

    connect(writer, reader, defaults=True)
    project = user.project()
    chat = writer.run(user.home, project, TASK, [FINDING]).chat
    replies = chain(work(writer, project), repeat(kill if end == "kill" else end))
    with pytest.raises(AssertionError):
        writer.run(user.home, project, CORRECTION, replies, resume=chat, env=NO_RETRIES)
    sent = reader.run(user.home, project, CONTINUE, ["Going on."]).sent(0)
    for expected in (TASK, FINDING, CORRECTION, '"export.py"', "Exit 3:", "FAILED test_leap_day"):
        assert expected in sent
    assert ("has no end on record" if end == "kill" else "cut off by a usage limit") in sent


def with_command(user, name, argv, env):
    """An environment in which `name` starts the real client with the rig's options, and notes its own arguments."""
    program, *options = (shlex.quote(str(word)) for word in argv)
    command = user.folder / "bin" / name
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\necho "$@" > "$0.arguments"\nexec {program} "$@" {" ".join(options)}\n')
    command.chmod(0o755)
    return user.environment | env | {"PATH": f"{command.parent}:{env['PATH']}"}


@pytest.mark.parametrize(
    ("client", "interface"), [(claude, claude.interactive), (codex, codex.in_terminal)], ids=["claude", "codex"]
)
def test_a_client_that_resume_starts_gets_the_brief_and_its_command_line_does_not(user, connect, client, interface):
    def through_resume(argv, project, env):
        resume = [PASSALONG, "resume", "--to", client.NAME]
        return tmux.opened(resume, project, with_command(user, client.NAME, argv, env))

    connect(client, defaults=True)
    user.start_service()
    earlier = user.chat("dsh")
    earlier.turn(TASK, FINDING)
    with interface(user.home, user.project(), ["Going on."], through_resume) as (screen, run):
        screen.wait("Going on.")
        screen.wait("Handed over the brief of a DSH chat")
    assert TASK in run.sent(0) and FINDING in run.sent(0)
    arguments = (user.folder / "bin" / f"{client.NAME}.arguments").read_text()
    assert earlier.id in arguments and TASK not in arguments


def test_resume_has_dsh_continue_in_one_headless_run(user, connect):
    connect(dsh, defaults=True)
    user.start_service()
    user.chat("claude").turn(TASK, FINDING)
    with scripted_model(["Going on."], "/messages", messages_stream) as (url, requests):
        env = dsh.environment(user.home) | {"DEEPSEEK_BASE_URL": url, "DEEPSEEK_API_KEY": "made-up-key"}
        done = user.run("resume", "--to", "dsh", env=with_command(user, "dsh", [dsh.program()], env))
    assert "Going on." in done.stdout and "Continuing a Claude Code chat" in done.stderr
    assert FINDING in Run(requests, "", "").sent(0)


@pytest.mark.parametrize("client", [gemini, opencode], ids=lambda client: client.NAME)
def test_a_chat_from_before_connect_gives_a_brief_and_is_imported(user, connect, client):
    project = user.project()
    client.run(user.home, project, CONVENTION, [*work(client, project), FINDING])
    connect(client)
    brief = user.run("resume").stdout
    for expected in (f'User: "{CONVENTION}"', FINDING, '"export.py"', "Exit 3:", "ended with a reply"):
        assert expected in brief
    user.run("import", "--chats")
    assert [(memory["agent"], memory["text"]) for memory in user.memories()] == [(client.NAME, CONVENTION)]
    assert FINDING in user.run("resume").stdout

    hooked = client.run(user.home, project, GOTCHA, ["Good to know."]).chat
    user.run("import", "--chats")
    assert [len(memory["sources"]) for memory in user.memories()] == [1, 1]
    assert "Good to know." in user.run("resume", hooked).stdout


@pytest.mark.parametrize("client", [claude, codex], ids=lambda client: client.NAME)
def test_the_model_gets_a_proven_fix_with_the_failure(user, connect, client):
    connect(client)
    project, fix = user.project(), "Pillow has no webp decoder unless libwebp-dev is installed before it."
    steps = [("sh run_tests.sh", 1, "decoder webp not available"), "apt.list", ("sh run_tests.sh", 0, "2 passed")]
    user.chat("dsh").turn("the image tests fail", steps=steps, saves=fix)
    (project / "run_tests.sh").write_text("echo 'decoder webp not available'; exit 1\n")
    run = client.run(user.home, project, "hello", [client.shell("sh run_tests.sh"), "Done."])
    assert run.sent(1).count(fix) == run.sent(0).count(fix) + 1
