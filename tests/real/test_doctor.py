"""`doctor` and `verify` on what the real Claude Code and Codex have written."""

import shutil

import pytest

from tests.doctor.patient import Patient, line_with, said, verifying
from tests.install.helpers import snapshot
from tests.rig import claude, codex, sandbox
from tests.support.user import User

pytestmark = pytest.mark.real_client

PLUGIN = "passalong@passalong"
SETTINGS, CONFIG = "~/.claude/settings.json", "~/.codex/config.toml"
COPY = "~/.codex/plugins/cache/passalong/passalong/1.0.0"
ENABLED = f'[plugins."{PLUGIN}"]\nenabled = '
SERVER = "plugin:passalong:memory"


def hooks(client):
    return {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": f"passalong hook {client}"}]}]}}


def trust(patient):
    patient.change(CONFIG, f'\n[projects."{patient.project}"]\ntrust_level = "trusted"\n')


@pytest.fixture(scope="module")
def connected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("connected")
    user = User(folder / "live")
    patient = Patient(user, sandbox.combined(user.home, claude, codex))
    patient.connect("claude", "codex")
    codex.approve(user.home, patient.project)
    shutil.copytree(user.folder, folder / "saved", symlinks=True)
    return patient, folder / "saved"


@pytest.fixture
def patient(connected):
    """Both clients, connected and trusted. Each test finds them as they were."""
    patient, saved = connected
    yield patient
    patient.user.stop_worker()
    shutil.rmtree(patient.user.folder)
    shutil.copytree(saved, patient.user.folder, symlinks=True)


def test_both_are_healthy_and_hand_over_and_no_file_changes(patient):
    user, environment = patient.user, patient.machine.environment
    trust(patient)
    before = snapshot(user.home / ".codex") | snapshot(user.home / ".claude") | snapshot(user.state)
    shown = user.run("doctor", env=environment).stdout
    assert "Codex says that it trusts the hooks" in shown and "Codex trusts the folder" in shown
    report = user.json("verify", env=environment)
    assert [item["ok"] for item in report["items"]] == [True] * 4
    assert any("Codex trusts" in line for line in report["unproven"])
    assert snapshot(user.home / ".codex") | snapshot(user.home / ".claude") | snapshot(user.state) == before


CAUSES = [
    ("claude", SETTINGS, {"disableAllHooks": True}, "problem", "All hooks are disabled"),
    ("claude", ".claude/settings.local.json", {"disableAllHooks": True}, "problem", "All hooks are disabled"),
    ("claude", ".claude/settings.json", {"enabledPlugins": {PLUGIN: False}}, "problem", "overrides"),
    ("claude", SETTINGS, {"enabledPlugins": {"passalong@theirs": True}}, "problem", "doubled"),
    ("claude", SETTINGS, hooks("claude"), "problem", "doubled"),
    ("claude", SETTINGS, {"permissions": {"deny": ["mcp__plugin_passalong_memory"]}}, "problem", "Recall is disabled"),
    ("claude", SETTINGS, "}", "problem", "line"),
    ("claude", ".mcp.json", {"mcpServers": {"passalong": {"command": "theirs"}}}, "problem", "awaits approval"),
    ("claude", ".mcp.json", {"mcpServers": {"memory": {"command": "theirs"}}}, "warning", "may shadow"),
    (
        "claude",
        "~/.claude.json",
        {"mcpServers": {"m": {"command": "passalong", "args": ["mcp"]}}},
        "warning",
        "doubled",
    ),
    ("claude", "~/.claude/mcp-needs-auth-cache.json", {SERVER: {"timestamp": 1}}, "problem", "skips it"),
    ("codex", CONFIG, (f"{ENABLED}true", f"{ENABLED}false"), "problem", "plugin is disabled"),
    ("codex", CONFIG, "\n[features]\nhooks = false\n", "problem", "All hooks are disabled"),
    ("codex", CONFIG, ("trusted_hash", "enabled = false\ntrusted_hash"), "problem", "stop:0:0 is disabled"),
    ("codex", CONFIG, f'\n[plugins."{PLUGIN}".mcp_servers.memory]\nenabled = false\n', "problem", "server is disabled"),
    ("codex", CONFIG, '\n[mcp_servers.memory]\ncommand = "theirs"\n', "problem", "shadows ours"),
    ("codex", CONFIG, '\n[plugins."passalong@theirs"]\nenabled = true\n', "problem", "doubled"),
    ("codex", CONFIG, "\n[broken", "problem", "line"),
    ("codex", "~/.codex/hooks.json", hooks("codex"), "problem", "doubled"),
]


@pytest.mark.parametrize("client, file, change, level, words", CAUSES)
def test_a_cause_is_named_with_its_file(patient, client, file, change, level, words):
    path = patient.change(file, change)
    (finding, *_) = [f for f in patient.configuration(client) if f.level == level and words in f.message]
    assert str(path) in finding.message


def test_codex_hooks_that_were_never_trusted_or_are_modified(patient):
    home, project = patient.user.home, patient.project
    patient.change(f"{COPY}/notes.txt", "A stray file.")
    assert {hook["trustStatus"] for hook in codex.hooks(home, project)} == {"modified"}
    assert "stop is modified" in said(patient.configuration("codex"), "problem")
    patient.change(CONFIG, (f'hooks.state."{PLUGIN}', 'hooks.state."other@market'))
    assert {hook["trustStatus"] for hook in codex.hooks(home, project)} == {"untrusted"}
    assert "hooks are not trusted" in said(patient.configuration("codex"), "problem")
    codex.approve(home, project)
    assert not said(patient.configuration("codex"), "problem")


def test_a_codex_project_wins_only_once_it_is_trusted(patient):
    path = patient.change(".codex/config.toml", '[mcp_servers.memory]\ncommand = "their-server"\n')
    findings = patient.configuration("codex")
    assert f"not trusted by Codex, so it ignores {path}" in said(findings, "warning") and not said(findings, "problem")
    assert "their-server" not in codex.cli(patient.user.home, patient.project, "mcp", "list").stdout
    trust(patient)
    assert f"{path} wins" in said(patient.configuration("codex"), "problem")
    listed = codex.cli(patient.user.home, patient.project, "mcp", "list").stdout
    assert "their-server" in listed and "bin/passalong" not in listed


def test_a_claude_plugin_that_its_own_command_disabled(patient):
    claude.cli(patient.user.home, patient.project, "plugin", "disable", PLUGIN)
    assert "plugin is disabled" in said(patient.configuration("claude"), "problem")
    assert "plugin is disabled" in patient.verify("codex", "claude").handoffs[0].failure
    patient.connect("claude")
    assert not said(patient.configuration("claude"), "problem")


def test_a_claude_server_that_is_switched_off_approved_or_declined(patient):
    patient.change(".mcp.json", {"mcpServers": {"passalong": {"command": "theirs"}}})
    patient.change(".claude/settings.local.json", {"enabledMcpjsonServers": ["passalong"]})
    problems = said(patient.configuration("claude"), "problem")
    assert "shadows ours" in problems and "awaits approval" not in problems
    patient.change(".claude/settings.local.json", {"disabledMcpjsonServers": ["passalong"]})
    assert not said(patient.configuration("claude"), "problem")
    patient.change("~/.claude.json", {"projects": {str(patient.project): {"disabledMcpServers": [SERVER]}}})
    assert "Disabled for this project" in claude.cli(patient.user.home, patient.project, "mcp", "list").stdout
    assert "our server is disabled" in said(patient.configuration("claude"), "problem")


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_plugin_that_is_outdated_or_moved(patient, client):
    copy = f"~/.{client}/plugins/cache/passalong/passalong/1.0.0/hooks/hooks.json"
    patient.change(copy, ('"timeout": 10', '"timeout": 5'))
    assert "outdated" in said(patient.configuration(client), "problem")
    patient.path(f"~/.passalong/plugins/{client}").rename(patient.path("~/moved"))
    assert "has moved" in said(patient.configuration(client), "problem")
    patient.connect(client)
    assert not said(patient.configuration(client), "problem")


def test_a_live_check_between_the_real_clients(patient):
    user = patient.user
    user.run("config", "history", "on")
    with verifying(user, "claude", "codex", "--live") as process:
        dictation, question = line_with(process, "Remember this"), line_with(process, "How many")
        decision = dictation.removeprefix("Remember this: ")
        claude.run(user.home, patient.project, dictation, [claude.mcp("remember", note=decision), "Noted."])
        run = codex.run(user.home, user.project("elsewhere"), question, [decision])
        assert decision in str(run.requests[0])
        assert line_with(process, "Handed to Codex") and process.wait(60) == 0
    user.run("import", "--chats")
    assert user.texts() == [] and not user.files_holding("lanterns")
