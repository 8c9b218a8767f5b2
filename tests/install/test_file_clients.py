"""The clients that are connected by editing their files alone."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from passalong.clients.connect import connect, disconnect, found
from passalong.clients.dsh import patch
from passalong.clients.kit.config import jsonc
from passalong.clients.kit.config.file import Broken
from passalong.clients.kit.config.values import hook_lines
from passalong.clients.kit.machine import Machine
from passalong.core.home import Home
from passalong.service import control
from tests.install.helpers import AWKWARD, snapshot
from tests.support.mcp import McpServer

SERVERS = '{\n\t// Mine.\n\t"mcpServers": {\n\t\t"notes": {"command": "notes"}\n\t}\n}\n'
HOOKS = '{\n  // Mine.\n  "version": 1,\n  "hooks": {"stop": [{"command": "say passalong"}], "afterFileEdit": []}\n}\n'
THEIRS = [
    ("cursor", ".cursor/hooks.json", HOOKS),
    ("dsh", ".dsh/cordis.patch.yml", "# Mine.\n- id: tools\n  config: !!js process.env.X\n"),
    ("dsh", ".dsh/cordis.patch.yml", '[\n  {"id": "tools"}\n]\n'),
    ("copilot", ".copilot/mcp-config.json", SERVERS),
    ("windsurf", ".codeium/windsurf/mcp_config.json", SERVERS),
    ("windsurf", ".config/devin/AGENTS.md", "# Mine\n\nBe brief.\n"),
    (
        "windsurf",
        ".config/devin/config.json",
        '{\n  // Mine.\n  "hooks": {"Stop": [{"hooks": [{"command": "x"}]}]}\n}\n',
    ),
    ("windsurf", ".codeium/windsurf/hooks.json", '{"hooks": {"pre_user_prompt": [{"command": "say passalong"}]}}\n'),
    ("antigravity", ".gemini/antigravity/mcp_config.json", SERVERS),
    ("antigravity", ".gemini/config/hooks.json", '{\n  "mine": {"Stop": [{"command": "say passalong"}]}\n}\n'),
    ("claude-desktop", ".config/Claude/claude_desktop_config.json", SERVERS),
]
NAMES = list(dict.fromkeys(name for name, _, _ in THEIRS))


class Computer:
    def __init__(self, home, platform="linux"):
        self.home, self.state = home, Home(str(home / ".passalong"))
        self.machine = Machine({"HOME": str(home), "USERPROFILE": str(home)}, platform)

    def connect(self, name, dry_run=False):
        return connect(self.state, [name], dry_run=dry_run, machine=self.machine)[0]

    def disconnect(self):
        assert not any(report.error for report in disconnect(self.state, [], machine=self.machine))

    def put(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def files(self):
        """The files outside our own home."""
        paths = (path.relative_to(self.home).as_posix() for path in self.home.rglob("*") if path.is_file())
        return {path for path in paths if not path.startswith(".passalong/")}


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path / AWKWARD)


@pytest.mark.parametrize(("name", "file", "text"), THEIRS)
def test_connecting_twice_and_disconnecting_leaves_their_file_as_it_was(computer, name, file, text):
    theirs = "\ufeff" + text.replace("\n", "\r\n")
    target, link = computer.put("dotfile", theirs), computer.home / file
    link.parent.mkdir(parents=True)
    link.symlink_to(target)
    assert found(computer.state, machine=computer.machine) == [name]

    before = snapshot(computer.home)
    planned = computer.connect(name, dry_run=True)
    assert snapshot(computer.home) == before
    assert computer.connect(name) == planned and not planned.error
    assert target.read_bytes() != theirs.encode()
    before = snapshot(computer.home)
    assert computer.connect(name).actions == []
    assert snapshot(computer.home) == before

    computer.disconnect()
    assert target.read_bytes() == theirs.encode() and link.is_symlink()
    assert computer.files() == {"dotfile", file}
    assert not list(Path(computer.state.path).rglob("*.mjs"))


@pytest.mark.parametrize(
    ("name", "file", "text"),
    [*sorted({(name, file, "") for name, file, _ in THEIRS}), ("copilot", ".copilot/mcp-config.json", "{\n}\n")],
)
def test_their_empty_file_stays(computer, name, file, text):
    path = computer.put(file, text)
    path.chmod(0o640)
    assert computer.connect(name).actions and "passalong" in path.read_text()
    computer.connect(name)
    computer.disconnect()
    assert computer.files() == {file}
    assert (path.read_text(), path.stat().st_mode & 0o777) == (text, 0o640)


@pytest.mark.parametrize(("name", "file"), sorted({row[:2] for row in THEIRS if not row[1].endswith(".md")}))
def test_a_broken_file_is_refused_by_name_before_anything_changes(computer, name, file):
    path = computer.put(file, '{\n"a": [}')
    before = snapshot(computer.home)
    assert f"{path}, line 2" in computer.connect(name).error
    assert snapshot(computer.home) == before


@pytest.mark.parametrize(
    ("name", "platform", "file"),
    [
        ("cursor", "darwin", ".cursor/plugins/local/passalong-cursor/mcp.json"),
        ("cursor", "win32", ".cursor/hooks.json"),
        ("dsh", "win32", ".dsh/cordis.patch.yml"),
        ("gemini", "darwin", ".gemini/extensions/passalong/hooks/hooks.json"),
        ("gemini", "win32", ".gemini/policies/passalong.toml"),
        ("copilot", "darwin", ".copilot/hooks/passalong.json"),
        ("copilot", "win32", ".copilot/mcp-config.json"),
        ("opencode", "darwin", ".config/opencode/plugins/passalong.js"),
        ("opencode", "win32", ".config/opencode/plugins/passalong.js"),
        ("windsurf", "darwin", ".config/devin/mcp_config.json"),
        ("windsurf", "linux", ".codeium/windsurf/memories/global_rules.md"),
        ("windsurf", "win32", "AppData/Roaming/devin/mcp_config.json"),
        ("antigravity", "darwin", ".gemini/config/mcp_config.json"),
        ("antigravity", "win32", ".gemini/config/rules/passalong.md"),
        ("claude-desktop", "darwin", "Library/Application Support/Claude/claude_desktop_config.json"),
        ("claude-desktop", "win32", "AppData/Roaming/Claude/claude_desktop_config.json"),
    ],
)
def test_a_named_client_needs_no_program_and_leaves_no_file(tmp_path, name, platform, file):
    computer = Computer(tmp_path, platform)
    assert computer.connect(name).error == ""
    assert file in computer.files()
    computer.disconnect()
    assert computer.files() == set()


def test_the_packaged_claude_desktop_has_its_own_file(tmp_path):
    package = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc"
    (tmp_path / package).mkdir(parents=True)
    computer = Computer(tmp_path, "win32")
    computer.connect("claude-desktop")
    assert computer.files() == {f"{package}/LocalCache/Roaming/Claude/claude_desktop_config.json"}


@pytest.mark.parametrize("name", [name for name in NAMES if name != "dsh"])
def test_the_configured_server_starts(computer, name):
    computer.connect(name)
    path = next(computer.home / file for file in sorted(computer.files()) if "mcp" in file or "desktop" in file)
    entry = json.loads(path.read_text())["mcpServers"]["passalong"]
    server = McpServer([entry["command"], *entry["args"]], computer.home, {"HOME": str(computer.home)}, name)
    assert "recall" in [tool["name"] for tool in server.request("tools/list")["tools"]]
    server.close()
    assert control.stop(computer.state)


@pytest.mark.parametrize(
    ("name", "file", "always"),
    [
        ("cursor", ".cursor/plugins/local/passalong-cursor/rules/passalong.mdc", {"alwaysApply": True}),
        ("copilot", ".copilot/instructions/passalong.instructions.md", {"applyTo": "**"}),
        ("antigravity", ".gemini/config/rules/passalong.md", {"trigger": "always_on"}),
    ],
)
def test_the_rule_is_always_applied(computer, name, file, always):
    computer.connect(name)
    before, front, rule = (computer.home / file).read_text().split("---\n")
    assert before == "" and always.items() <= yaml.safe_load(front).items()
    assert "`recall`" in rule


def test_reconnecting_repairs_our_server_and_keeps_what_the_user_added_to_it(computer):
    entry = {"command": "/moved", "disabled": True, "env": {"HTTPS_PROXY": "proxy"}}
    path = computer.put(".gemini/config/mcp_config.json", json.dumps({"mcpServers": {"passalong": entry}}))
    computer.connect("antigravity")
    repaired = {"command": computer.state.file("bin", "passalong"), "args": ["mcp", "--client", "antigravity"]}
    assert json.loads(path.read_text())["mcpServers"]["passalong"] == repaired | {"env": entry["env"]}


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_cursors_hooks_from_an_earlier_home_are_replaced(tmp_path, platform):
    computer = Computer(tmp_path / AWKWARD, platform)
    computer.connect("cursor")
    computer.state = Home(str(tmp_path / "moved"))
    computer.connect("cursor")
    for (hook,) in jsonc.load((computer.home / ".cursor/hooks.json").read_text())["hooks"].values():
        assert "moved" in hook["command"]


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_handler_that_the_user_added_to_our_group_outlives_us(tmp_path, platform):
    computer, mine = Computer(tmp_path / AWKWARD, platform), {"type": "command", "command": "say done"}
    computer.connect("windsurf")
    (path,) = computer.home.rglob("devin/config.json")
    settings = json.loads(path.read_text())
    settings["hooks"]["Stop"][0]["hooks"].append(mine)
    path.write_text(json.dumps(settings))
    computer.connect("windsurf")
    assert path.read_text().count("hook windsurf") == len(settings["hooks"])
    computer.disconnect()
    assert [group for groups in json.loads(path.read_text())["hooks"].values() for group in groups] == [
        {"hooks": [mine]}
    ]


@pytest.mark.parametrize(
    ("name", "hooks"),
    [
        ("windsurf", [".codeium/windsurf/hooks.json", ".config/devin/config.json"]),
        ("antigravity", [".gemini/config/hooks.json"]),
    ],
)
def test_an_install_with_only_the_tools_gains_hooks_that_answer_even_without_us(computer, name, hooks):
    computer.connect(name)
    for file in hooks:
        (computer.home / file).unlink()
    assert computer.connect(name).actions == [f"Edit {computer.home / file}" for file in hooks]
    Path(computer.state.file("bin", "passalong")).unlink()
    lines = {line for file in hooks for line in hook_lines(json.loads((computer.home / file).read_text()))}
    replies = [json.loads(subprocess.run(["sh", "-c", line], capture_output=True, check=True).stdout) for line in lines]
    assert {} in replies and ("cannot start" in str(replies)) == (name == "windsurf")


def test_an_event_that_would_void_cursors_hooks_is_pointed_out(computer):
    computer.put(".cursor/hooks.json", '{"version": 1, "hooks": {"Stop": [], "afterFileEdit": []}}')
    assert [step for step in computer.connect("cursor").next_steps if "has hooks for" in step and "`Stop`" in step]


def test_without_us_cursors_hooks_still_answer(computer):
    computer.connect("cursor")
    Path(computer.state.file("bin", "passalong")).unlink()
    for event, (hook,) in json.loads((computer.home / ".cursor/hooks.json").read_text())["hooks"].items():
        reply = json.loads(subprocess.run(["sh", "-c", hook["command"]], capture_output=True, check=True).stdout)
        assert list(reply) == (["additional_context"] if event == "sessionStart" else [])


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("gemini", [".gemini/settings.json", ".gemini/policies/mine.toml", ".gemini/extensions/mine/GEMINI.md"]),
        ("copilot", [".copilot/hooks/mine.json", ".copilot/copilot-instructions.md"]),
        ("opencode", [".config/opencode/opencode.jsonc", ".config/opencode/plugins/mine.js"]),
    ],
)
def test_files_beside_ours_are_never_opened(computer, name, files):
    paths = [computer.put(file, "{ broken") for file in files]
    assert found(computer.state, machine=computer.machine) == [name]
    assert computer.connect(name).actions and not computer.connect(name).actions
    computer.disconnect()
    assert computer.files() == set(files) and {path.read_text() for path in paths} == {"{ broken"}


@pytest.mark.parametrize(
    ("platform", "settings"),
    [("linux", ".config"), ("darwin", "Library/Application Support"), ("win32", "AppData/Roaming")],
)
def test_vs_code_gets_our_server_in_its_own_list(tmp_path, platform, settings):
    computer, theirs = Computer(tmp_path, platform), SERVERS.replace("mcpServers", "servers")
    files = [f"{settings}/Code/User/mcp.json", f"{settings}/Code - Insiders/User/profiles/work/mcp.json"]
    paths = [computer.put(file, theirs) for file in files]
    assert found(computer.state, machine=computer.machine) == []
    (tmp_path / settings / "Code/User/globalStorage/github.copilot-chat").mkdir(parents=True)
    assert found(computer.state, machine=computer.machine) == ["copilot"]
    computer.connect("copilot")
    for path in paths:
        assert jsonc.load(path.read_text())["servers"]["passalong"]["args"][-3:] == ["mcp", "--client", "copilot"]
    (hook,) = json.loads((tmp_path / ".copilot/hooks/passalong.json").read_text())["hooks"]["Stop"]
    assert ("powershell" if platform == "win32" else "bash") in hook
    computer.disconnect()
    assert computer.files() == set(files) and {path.read_text() for path in paths} == {theirs}


@pytest.mark.parametrize(
    ("name", "file", "disabled", "enabled"),
    [
        ("gemini", ".gemini/extensions/extension-enablement.json", {"passalong": {}, "x": {}}, {"x": {}}),
        ("gemini", ".gemini/mcp-server-enablement.json", {"passalong": {"enabled": False}, "x": {}}, {"x": {}}),
        (
            "copilot",
            ".copilot/settings.json",
            {"disabledMcpServers": ["x", "passalong"]},
            {"disabledMcpServers": ["x"]},
        ),
    ],
)
def test_connecting_switches_only_us_back_on(computer, name, file, disabled, enabled):
    path = computer.put(file, '{\n"a": [}')
    assert f"{path}, line 2" in computer.connect(name).error
    path.write_text(json.dumps(disabled))
    computer.connect(name)
    assert json.loads(path.read_text()) == enabled


LINES = [
    "",
    "# note",
    "---",
    "...",
    "[]",
    "[",
    "]",
    "- id: a",
    "  - id: b",
    "  x: !!js 1",
    "  y: |",
    "k: v",
    '[{"id": 1}]',
]


@given(lines=st.lists(st.sampled_from(LINES), max_size=4), module=st.text(AWKWARD + "\\#:😀", min_size=1))
def test_dshs_patch_file_is_refused_or_stays_one_list(lines, module):
    def rows(text):
        return yaml.load(text, yaml.BaseLoader)

    text = "\n".join(lines) + "\n"
    try:
        edited = patch.put(text, module)
    except Broken:
        return
    *theirs, ours = rows(edited)
    assert ours == {"insert": [{"id": "passalong", "name": module}]}
    assert theirs == (rows(text) or []) == rows(patch.remove(edited, "[]\n"))
    assert patch.put(edited, module) == edited


def test_rows_added_after_ours_outlive_every_trace_of_us():
    edited = patch.put("[]\n", "/index.mjs") + "- id: theirs\n"
    assert patch.remove(edited, "").strip() == "- id: theirs"


def test_our_row_without_its_marks_is_not_doubled():
    with pytest.raises(Broken, match="line 2: delete this row"):
        patch.put("- id: theirs\n- insert: [{id: passalong, name: /old.mjs}]\n", "/index.mjs")
