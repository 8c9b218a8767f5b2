import json
import os
import pty
import subprocess
from pathlib import Path

from tests.support.user import PASSALONG


def choices(user):
    settings = user.json("config")
    return [settings[name] for name in ("capture", "history", "share")]


def in_terminal(user, typed, *arguments):
    """All that `connect` prints."""
    terminal, keyboard = pty.openpty()
    os.write(terminal, typed.encode())
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    try:
        command = [PASSALONG, "connect", *arguments]
        return subprocess.run(command, stdin=keyboard, env=user.environment, check=True, timeout=120, **output).stdout
    finally:
        os.close(terminal), os.close(keyboard)


def test_the_install_script_ends_well_without_a_client_and_without_a_terminal(user):
    last_line = (Path(__file__).parents[2] / "scripts/install").read_text().splitlines()[-1]
    environment = user.environment | {"environment": str(Path(PASSALONG).parents[1]), "PATH": str(user.folder)}

    def ending(redirection):
        command = ["/bin/sh", "-c", f"{last_line} {redirection}"]
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout

    assert "Then run `passalong connect`" in ending("</dev/null")
    assert list(user.home.iterdir()) == []  # So the first real `connect` still asks its questions.
    (user.home / ".dsh").mkdir()
    assert "DSH: connected" in (closed := ending("<&-")) and "capture on, history off, share off" in closed


def test_a_dry_run_writes_nothing(user):
    assert "would be connected" in user.run("connect", "cursor", "--dry-run", "--history").stdout
    assert list(user.home.iterdir()) == []


def test_the_first_connect_asks_three_questions_and_a_later_one_changes_no_choice(user):
    in_terminal(user, "n\ny\n\n", "claude-desktop")
    assert choices(user) == [False, True, False]
    assert "already connected" in user.run("connect", "claude-desktop", "--yes").stdout
    assert choices(user) == [False, True, False]


def test_in_a_terminal_it_offers_past_chats_and_proves_a_handoff(user):
    row = {"type": "user", "sessionId": "old", "cwd": str(user.project()), "timestamp": "2025-11-03T10:00:00.000Z"}
    chat = user.home / ".claude/projects/shop/old.jsonl"
    chat.parent.mkdir(parents=True)
    chat.write_text(json.dumps(row | {"message": {"content": "Remember this: refunds take a day."}}) + "\n")
    for unasked in (user.run("connect", "opencode").stdout, in_terminal(user, "", "copilot", "--yes")):
        assert "Past chats" not in unasked and "test decision" not in unasked

    declined = in_terminal(user, "\n", "claude-desktop")
    assert "1 from Claude Code" in declined and "reads them later" in declined and "test decision" not in declined
    assert user.json("list", "--all")["items"] == []

    accepted = in_terminal(user, "y\n", "cursor", "gemini")
    assert accepted.index("Read 1 new") < accepted.index("went from Cursor to Gemini CLI") < accepted.index("Next:")
    assert user.texts() == ["refunds take a day."]


def test_disconnect_keeps_memories_and_erase_removes_all_that_is_ours(user):
    user.run("connect", "cursor", "--yes")
    user.chat().turn("Remember this: refunds take a day.")
    user.run("disconnect")
    assert user.texts() == ["refunds take a day."]
    (user.state / "mine.txt").write_text("not passalong's")
    assert "--yes" in user.run("disconnect", "--erase", status=1).stderr
    user.run("disconnect", "--erase", "--yes")
    assert [path.name for path in user.state.iterdir()] == ["mine.txt"]


def test_remote_only_prints_and_names_the_tokens_variable_for_each_client(user):
    assert "--url" in user.run("connect", "--remote", status=1).stderr
    signed_in = {"PASSALONG_API_URL": "http://127.0.0.1:8750", "PASSALONG_API_TOKEN": "pa_token_made_up"}
    printed = user.run("connect", "--remote", env=signed_in).stdout
    assert printed.count("http://127.0.0.1:8750/mcp") == 8 == printed.count("PASSALONG_API_TOKEN") - 1
    assert "made_up" not in printed and "Claude Desktop cannot" in printed

    no_remote = user.run("connect", "cursor", "--remote", env=signed_in, cwd=user.project("scratch", remote=""))
    assert "no git remote" in no_remote.stderr and "scratch" not in no_remote.stdout
    assert "cannot" in user.run("connect", "antigravity", "--remote", env=signed_in, status=1).stderr
    assert list(user.home.iterdir()) == []
