"""Each way in which a client's files can switch us off, shadow us or double us. Claude Code and Codex: tests/real."""

import shutil
from dataclasses import replace

import pytest

from passalong.core.home import Home
from tests.doctor.patient import said

THEIRS = {"command": "their-server"}
SHADOW = {"mcpServers": {"passalong": THEIRS}}
BY_HAND = {"mcpServers": {"notes": {"command": "uvx", "args": ["passalong", "mcp"]}}}
CURSOR = "~/.cursor/plugins/local/passalong-cursor"
GEMINI = "~/.gemini/extensions/passalong"
PATCH = "~/.dsh/cordis.patch.yml"
DSH_SERVER = "- insert:\n  - id: notes\n    name: mcp-client\n    config: {command: passalong, args: [mcp]}\n"
CLIENTS = ("cursor", "dsh", "gemini", "copilot", "opencode", "windsurf", "antigravity", "claude-desktop")


def hooks(client, event):
    return {"hooks": {event: [{"command": f"passalong hook {client}"}]}}


CAUSES = [
    ("cursor", "~/.cursor/hooks.json", hooks("cursor", "stop"), "problem", "doubled"),
    ("cursor", ".cursor/hooks.json", hooks("cursor", "stop"), "problem", "doubled"),
    ("cursor", "~/.cursor/hooks.json", {"hooks": {"onSave": []}}, "warning", "ignores the whole file"),
    ("cursor", "~/.cursor/hooks.json", None, "problem", "outdated, changed or disabled"),
    ("cursor", "~/.cursor/hooks.json", "}", "problem", "line"),
    ("cursor", "~/.cursor/mcp.json", BY_HAND, "warning", "doubled"),
    ("cursor", ".cursor/mcp.json", SHADOW, "warning", "doubled"),
    ("cursor", f"{CURSOR}/rules/passalong.mdc", ("Apply: true", "Apply: false"), "problem", "not always applied"),
    ("cursor", f"{CURSOR}/rules/passalong.mdc", None, "problem", "is missing"),
    ("dsh", PATCH, "- id: passalong\n  disabled: true\n  config: !!js x\n", "problem", "plugin is disabled"),
    ("dsh", PATCH, None, "problem", "plugin is missing"),
    ("dsh", PATCH, "- [", "problem", "line"),
    ("dsh", "~/.dsh/profiles/web/cordis.patch.yml", DSH_SERVER, "problem", "doubled"),
    ("dsh", "~/.passalong/plugins/dsh/index.mjs", None, "problem", "moved"),
    ("gemini", ".gemini/settings.json", SHADOW, "problem", "shadows ours"),
    ("gemini", "~/.gemini/settings.json", SHADOW, "problem", "shadows ours"),
    ("gemini", ".gemini/settings.json", {"hooksConfig": {"enabled": False}}, "problem", "All hooks are disabled"),
    ("gemini", "~/.gemini/settings.json", {"hooksConfig": {"disabled": ["passalong"]}}, "problem", "hooks are disab"),
    ("gemini", "~/.gemini/settings.json", {"mcp": {"excluded": ["passalong"]}}, "problem", "server is disabled"),
    ("gemini", "~/.gemini/settings.json", {"mcp": {"allowed": ["other"]}}, "problem", "server is disabled"),
    ("gemini", "~/.gemini/settings.json", hooks("gemini", "AfterAgent"), "problem", "doubled"),
    ("gemini", "~/.gemini/mcp-server-enablement.json", {"passalong": {"enabled": False}}, "problem", "server is dis"),
    (
        "gemini",
        "~/.gemini/extensions/extension-enablement.json",
        {"passalong": {"overrides": ["!/*"]}},
        "problem",
        "extension is disabled",
    ),
    ("gemini", f"{GEMINI}/GEMINI.md", ("before assuming", "sometimes"), "problem", "md is outdated"),
    ("gemini", "~/.gemini/settings.json", {"security": {"allowedExtensions": ["x"]}}, "problem", "extension is dis"),
    ("gemini", "~/.gemini/policies/a.toml", '[[rule]]\nmcpName="passalong"\ndecision="deny"', "problem", "Recall is"),
    ("opencode", "opencode.json", {"permission": {"passalong_*": "deny"}}, "problem", "Recall is disabled"),
    ("copilot", ".mcp.json", SHADOW, "problem", "shadows ours"),
    ("copilot", ".vscode/mcp.json", {"servers": {"passalong": THEIRS}}, "warning", "doubled"),
    ("copilot", ".github/copilot/settings.json", {"disableAllHooks": True}, "problem", "All hooks are disabled"),
    ("copilot", "~/.copilot/settings.json", {"disableAllHooks": True}, "warning", "disableAllHooks"),
    ("copilot", "~/.copilot/settings.json", {"disabledMcpServers": ["passalong"]}, "problem", "server is disabled"),
    ("copilot", ".github/hooks/mine.json", hooks("copilot", "Stop"), "problem", "doubled"),
    ("copilot", "~/.copilot/instructions/passalong.instructions.md", ("**", "*.py"), "problem", "not always applied"),
    ("opencode", "opencode.json", {"mcp": {"passalong": {"command": ["theirs"]}}}, "problem", "shadows ours"),
    ("opencode", "~/.config/opencode/opencode.jsonc", {"mcp": {"passalong": {"enabled": False}}}, "problem", "disab"),
    ("opencode", ".opencode/plugins/passalong.js", "// A copy.", "problem", "doubled"),
    ("opencode", "~/.config/opencode/plugins/passalong.js", ("10000", "5000"), "problem", "outdated"),
    ("windsurf", ".devin/mcp_config.json", SHADOW, "problem", "shadows ours"),
    ("windsurf", "~/.config/devin/AGENTS.md", None, "problem", "is missing"),
    ("windsurf", ".devin/hooks.v1.json", hooks("windsurf", "Stop")["hooks"], "problem", "doubled"),
    ("windsurf", "~/.codeium/windsurf/hooks.json", None, "problem", "outdated"),
    ("antigravity", "~/.gemini/config/hooks.json", {"passalong": {"enabled": False}}, "problem", "hooks are disabled"),
    ("antigravity", "~/.gemini/config/hooks.json", hooks("antigravity", "Stop"), "problem", "doubled"),
    ("antigravity", ".agents/hooks.json", hooks("antigravity", "Stop"), "problem", "doubled"),
    ("antigravity", ".agents/mcp_config.json", SHADOW, "problem", "shadows ours"),
    (
        "antigravity",
        "~/.gemini/config/mcp_config.json",
        {"mcpServers": {"passalong": {"disabled": True}}},
        "problem",
        "server is disabled",
    ),
    ("antigravity", "~/.gemini/config/rules/passalong.md", ("always_on", "manual"), "problem", "not always applied"),
    ("claude-desktop", "~/.config/Claude/claude_desktop_config.json", BY_HAND, "warning", "doubled"),
]


@pytest.mark.parametrize("client, file, change, level, words", CAUSES)
def test_a_cause_is_named_with_its_file(patient, client, file, change, level, words):
    patient.connect(client)
    before = patient.configuration(client)
    assert not said(before, "problem") and words not in said(before, level)
    path = patient.change(file, change)
    (finding, *_) = [f for f in patient.configuration(client) if f.level == level and words in f.message]
    assert str(path) in finding.message


@pytest.mark.parametrize("client", CLIENTS)
def test_a_moved_home_is_named_and_connecting_repairs_it(patient, client):
    patient.connect(client)
    patient.home = Home(str(shutil.move(patient.home.path, patient.user.home / "elsewhere")))
    assert "has moved" in said(patient.configuration(client), "problem")
    patient.connect(client)
    assert not said(patient.configuration(client), "problem")


@pytest.mark.parametrize("client", CLIENTS)
def test_the_home_folder_is_no_project(patient, client):
    patient.connect(client)
    findings = patient.configuration(client, patient.user.home)
    assert [finding for finding in findings if finding.level != "ok" and finding.area != "trust"] == []


def test_other_peoples_entries_are_no_finding(patient):
    patient.connect("cursor", "gemini", "opencode")
    patient.change("~/.cursor/hooks.json", {"hooks": {"stop": [{"command": "/src/passalong/scripts/hook mcp"}]}})
    patient.change(".cursor/mcp.json", {"mcpServers": {"files": THEIRS, "odd": [1], "none": None}})
    patient.change("opencode.json", {"mcp": {"passalong": {"environment": {"A": "1"}}}})
    patient.change("~/.gemini/trustedFolders.json", {str(patient.project): "TRUST_PARENT"})
    patient.change("~/.gemini/settings.json", {"hooksConfig": {"enabled": False}})
    patient.change(".gemini/settings.json", '\ufeff// Ours wins.\r\n{"hooksConfig": {"enabled": true}}')
    for client in ("cursor", "gemini", "opencode"):
        assert {finding.level for finding in patient.configuration(client)} == {"ok"}


def test_a_subfolder_sees_the_projects_files(patient):
    patient.connect("copilot")
    patient.change(".mcp.json", SHADOW)
    folder = patient.change("src/deep/main.py", "").parent
    assert "shadows ours" in said(patient.configuration("copilot", folder), "problem")


def test_a_folder_that_gemini_does_not_trust(patient):
    patient.connect("gemini")
    assert "not trusted" in said(patient.configuration("gemini"), "warning")
    patient.change("~/.gemini/trustedFolders.json", {str(patient.project.parent): "TRUST_FOLDER"})
    assert not said(patient.configuration("gemini"), "warning")
    patient.change("~/.gemini/trustedFolders.json", {str(patient.project): "DO_NOT_TRUST"})
    assert "not trusted" in said(patient.configuration("gemini"), "warning")


def test_a_client_is_examined_where_it_was_connected(patient):
    plain = patient.machine
    patient.machine = replace(plain, environment=plain.environment | {"DSH_HOME": str(patient.path("~/harness"))})
    patient.connect("dsh")
    patient.machine = plain
    assert not said(patient.configuration("dsh"), "problem")


def test_every_profile_is_examined_and_a_fix_says_how_to_reach_its_own(patient):
    plain, work, gone = patient.machine, patient.path("~/work"), patient.path("~/gone")
    at_work = replace(plain, environment=plain.environment | {"DSH_HOME": str(work)})
    for patient.machine in (at_work, plain, replace(plain, environment=plain.environment | {"DSH_HOME": str(gone)})):
        patient.connect("dsh")
    shutil.rmtree(gone)
    patient.change("~/work/cordis.patch.yml", None)

    patient.machine = plain
    findings = patient.examine()
    assert f"Profile {patient.path('~/.dsh')}: The installed hooks" in said(findings, "ok")
    problems = said(findings, "problem").splitlines()
    assert problems and all(problem.startswith(f"Profile {work}: ") for problem in problems)
    assert all(f"First set DSH_HOME to {work}. Run `passalong connect dsh`" in problem for problem in problems)

    # Where only one profile is tried, as by `verify`, it is this shell's.
    assert not said(patient.configuration("dsh"), "problem")
    patient.machine = at_work
    assert "The plugin is missing" in said(patient.configuration("dsh"), "problem")
    patient.connect("dsh")
    assert not said(patient.configuration("dsh"), "problem")
