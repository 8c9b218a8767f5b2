"""Connecting the real Claude Code and Codex."""

import json
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

import pytest

from passalong.clients.connect import connect, disconnect
from passalong.clients.kit.machine import Machine
from passalong.core.connections import connections
from passalong.core.home import Home
from tests.install.helpers import AWKWARD, program, recording_interpreter, snapshot
from tests.rig import claude, codex, sandbox

pytestmark = pytest.mark.real_client

THEIR_SETTINGS = {
    "claude": (
        ".claude/settings.json",
        '\ufeff{\r\n\t"autoMemoryEnabled": true,\r\n'
        '\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}\r\n}\r\n',
    ),
    "codex": (
        ".codex/config.toml",
        "\ufeff# Mine.\r\nhide_agent_reasoning = true  # quiet\r\n\r\n"
        '[hooks.state."theirs@market:hooks/hooks.json:stop:0:0"]\r\ntrusted_hash = "sha256:1"\r\n',
    ),
}


@dataclass
class User:
    client: ModuleType
    home: Path
    project: Path
    state: Home
    machine: Machine

    def connect(self, dry_run=False):
        (report,) = connect(self.state, [self.client.NAME], dry_run=dry_run, machine=self.machine)
        assert report.error == ""
        return report

    def disconnect(self, dry_run=False):
        (report,) = disconnect(self.state, [], dry_run=dry_run, machine=self.machine)
        assert report.error == ""
        return report

    def approve(self):
        self.client.approve(self.home, self.project)

    def chat(self, prompt="Hello", replies=("Done.",), **options):
        return self.client.run(self.home, self.project, prompt, replies, **options)

    def record_hooks(self):
        python = recording_interpreter(self.home / "python", self.home / "hooks.log")
        self.machine = replace(self.machine, python=str(python))

    def hooks_of_a_chat(self, *arguments, **options):
        (self.home / "hooks.log").write_text("")
        run = self.chat(*arguments, **options)
        payloads = [json.loads(line) for line in (self.home / "hooks.log").read_text().splitlines()]
        assert all(payload["session_id"] == run.chat for payload in payloads)
        return [payload["hook_event_name"] for payload in payloads]

    def traces(self):
        """The client's settings and plugin files that still speak of us."""
        files = [*self.home.glob(".c*.json"), *self.home.glob(".c*/*.json"), *self.home.glob(".c*/*.toml")]
        files += [path for path in self.home.glob(".c*/plugins/**/*") if path.is_file()]
        return [path for path in files if b"passalong" in path.read_bytes()]


@pytest.fixture(params=[claude, codex], ids=lambda client: client.NAME)
def user(request, tmp_path):
    home, project = tmp_path / AWKWARD, tmp_path / "project"
    machine = Machine(request.param.environment(home))
    subprocess.run(["git", "init", "-q", project], check=True)
    return User(request.param, home, project, Home(str(home / ".passalong")), machine)


def test_connecting_twice_and_disconnecting_leaves_their_settings_as_they_were(user):
    name, text = THEIR_SETTINGS[user.client.NAME]
    settings, target = user.home / name, user.home / "dotfile"
    target.write_bytes(text.encode())
    target.chmod(0o640)
    settings.parent.mkdir(exist_ok=True)
    settings.symlink_to(target)

    before = snapshot(user.home)
    planned = user.connect(dry_run=True)
    assert snapshot(user.home) == before
    assert user.connect() == planned
    assert target.read_bytes().startswith(text.encode()[:-5])
    assert b"passalong@passalong" in target.read_bytes()

    memories = Path(user.state.file("memories"))
    memories.write_text("kept")
    before = snapshot(user.home)
    assert user.connect().actions == []
    assert user.disconnect(dry_run=True).actions
    assert snapshot(user.home) == before

    user.disconnect()
    assert target.read_bytes() == text.encode()
    assert settings.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640
    assert user.traces() == []
    assert connections(user.state) == {}
    assert memories.read_text() == "kept"


def test_hooks_fire_until_we_disconnect(user):
    user.record_hooks()
    user.connect()
    user.approve()
    replies = [user.client.shell("false"), user.client.write(user.project / "a.txt", "a\n"), "Done."]
    steps = ["PostToolUseFailure", "PostToolUse"] if user.client is claude else ["PostToolUse"]
    fired = user.hooks_of_a_chat("Hello", replies)
    assert sorted(fired) == sorted(["SessionStart", "UserPromptSubmit", *steps, "Stop"])
    assert (user.project / "a.txt").read_text() == "a\n"

    user.disconnect()
    assert user.traces() == []
    assert user.hooks_of_a_chat() == []


def test_a_chat_can_be_resumed_and_forked(user):
    first = user.chat("The word is quince.")
    resumed, forked = user.chat(resume=first.chat), user.chat(fork=first.chat)
    assert resumed.chat == first.chat != forked.chat
    assert "quince" in resumed.sent()
    assert "quince" in forked.sent()


def disable(user):
    if user.client is claude:
        claude.cli(user.home, user.project, "plugin", "disable", "passalong@passalong")
    else:
        config = user.home / ".codex/config.toml"
        config.write_text(config.read_text().replace("enabled = true", "enabled = false"))


def move(user):
    moved = user.home / "moved"
    Path(user.state.path).rename(moved)
    user.state = Home(str(moved))


def outdate(user):
    for path in user.home.glob(".*/plugins/**/hooks.json"):
        path.write_text('{"hooks": {}}')


@pytest.mark.parametrize("damage", [disable, move, outdate])
def test_connecting_again_repairs(user, damage):
    user.record_hooks()
    user.connect()
    connected = connections(user.state)
    damage(user)

    assert user.connect().actions
    assert user.connect().actions == []
    assert connections(user.state) == connected
    user.approve()
    assert user.hooks_of_a_chat() == ["SessionStart", "UserPromptSubmit", "Stop"]


@pytest.mark.parametrize("deleted", ["python", ".passalong/bin/passalong"])
def test_prompts_go_through_with_one_warning_when_we_are_deleted(user, deleted):
    user.record_hooks()
    user.connect()
    user.approve()
    (user.home / deleted).unlink()

    run = user.chat("Still there?")

    assert len(run.requests) == 1
    assert "Still there?" in run.sent()
    warning, answer = run.shown.splitlines()
    assert f"passalong connect {user.client.NAME}" in warning
    assert answer == "Done."


@pytest.mark.parametrize("user", [claude], indirect=True, ids=["claude"])
def test_claude_tries_our_server_again_after_a_repair(user):
    starts = user.home / "starts"
    python = program(user.home / "python", 'case " $* " in *" mcp "*) echo >> "$HOME/starts" ;; esac; exit 1')
    user.machine = replace(user.machine, python=str(python))
    user.connect()
    user.chat()
    starts.unlink()

    user.connect()
    user.chat()

    assert starts.exists()


def test_all_clients_that_are_found_are_connected(tmp_path):
    state, machine = Home(str(tmp_path / "state")), Machine(sandbox.combined(tmp_path, claude, codex))
    reports = connect(state, [], dry_run=False, machine=machine)
    assert {report.client: report.error for report in reports} == {"claude": "", "codex": ""}

    disconnect(state, ["claude"], machine=machine)
    assert list(connections(state)) == ["codex"]
    assert connect(state, ["codex"], dry_run=False, machine=machine)[0].actions == []


def test_a_moved_settings_folder_is_used_and_remembered(user):
    variable = {"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME"}[user.client.NAME]
    plain, elsewhere = user.machine, user.home / ".custom"
    user.machine = replace(plain, environment={**plain.environment, variable: str(elsewhere)})
    user.connect()
    assert user.traces()
    assert all(elsewhere in path.parents for path in user.traces())

    user.machine = plain
    user.disconnect()
    assert user.traces() == []


def test_we_can_leave_a_client_that_was_uninstalled(user):
    user.connect()
    user.machine = replace(user.machine, environment={"HOME": str(user.home)})
    user.disconnect()
    assert user.traces() == []


@pytest.mark.parametrize("user", [codex], indirect=True, ids=["codex"])
def test_trust_is_the_users_and_survives_an_upgrade(user):
    def statuses():
        return [hook["trustStatus"] for hook in codex.hooks(user.home, user.project)]

    assert "SessionStart, UserPromptSubmit, SubagentStart, PostToolUse, Stop" in user.connect().next_steps[-1]
    assert statuses() == ["untrusted"] * 5
    user.approve()

    user.record_hooks()
    report = user.connect()
    assert report.actions == [f"Write {user.state.file('bin', 'passalong')}"]
    assert report.next_steps == []
    assert statuses() == ["trusted"] * 5
    assert codex.run_exec(user.home, user.project, "Hello", ["Done."]).chat in (user.home / "hooks.log").read_text()

    shutil.rmtree(user.home / ".codex/plugins/cache")
    user.connect()
    assert statuses() == ["trusted"] * 5


def test_any_script_survives_an_awkward_home_and_the_project_stays_clean(user):
    user.connect()
    user.approve()
    words, legacy = "выпуски подписывает 签名构建 🔏", {"PYTHONIOENCODING": "cp1252"}
    (user.project / "json.py").write_text("raise SystemExit(2)")

    user.chat(f"Remember this: {words}", env=legacy)
    later = user.chat("Who signs?", [user.client.mcp("recall", query="签名构建"), "Done."], env=legacy)

    assert words in later.sent(0)
    assert later.sent(1).count(words) > later.sent(0).count(words)
    status = subprocess.check_output(["git", "status", "--porcelain", "--ignored"], cwd=user.project)
    assert status == b"?? json.py\n"
