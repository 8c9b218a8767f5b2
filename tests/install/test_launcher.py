import hashlib
import json
import subprocess
from pathlib import Path

import pytest

import passalong
from passalong.clients.connect import installer_of
from passalong.clients.kit.launcher import Launcher
from passalong.clients.kit.machine import Machine
from passalong.core.home import Home
from tests.install.helpers import AWKWARD, program


@pytest.fixture
def installer(tmp_path):
    python = program(tmp_path / AWKWARD / "python", 'printf "%s\\n" "$PASSALONG_HOME" "$@"; cat')
    installer = installer_of(Home(str(tmp_path / AWKWARD / "state")), "codex", Machine({}, "linux", str(python)))
    for change in installer.launcher.write():
        change.apply()
    return installer


def run(line, shell="sh"):
    return subprocess.run([shell, "-c", line], input="payload", capture_output=True, text=True, check=True)


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_the_hook_line_reaches_our_interpreter_from_an_awkward_home(installer, shell):
    lines = run(installer.hook_line(), shell).stdout.splitlines()
    assert lines[:5] == [installer.home.path, "-E", "-P", "-S", "-c"]
    assert lines[6:] == [str(Path(passalong.__file__).parents[1]), "hook", "codex", "payload"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda installer: installer.launcher.path.unlink(),
        lambda installer: Path(installer.machine.python).unlink(),
        lambda installer: program(Path(installer.machine.python), "exit 2"),
    ],
    ids=["no launcher", "no interpreter", "exit 2"],
)
def test_without_us_hooks_answer_validly_and_only_the_first_warns(installer, damage):
    damage(installer)
    assert json.loads(run(installer.hook_line()).stdout) == {}
    warning = json.loads(run(installer.hook_line(starts_chat=True)).stdout)
    assert "passalong connect codex" in warning["systemMessage"]


def test_a_launcher_that_lost_its_mode_is_repaired(installer):
    assert installer.launcher.write() == []
    installer.launcher.path.chmod(0o600)
    installer.launcher.write()[0].apply()
    assert installer.launcher.path.stat().st_mode & 0o777 == 0o700


def test_windows_gets_a_batch_file_and_powershell_lines(tmp_path):
    machine = Machine({}, "win32", r"C:\Zoë 100%\python.exe")
    launcher = Launcher(Home(str(tmp_path / "O'Neil")), machine)
    launcher.write()[0].apply()
    lines = launcher.path.read_bytes().decode().split("\r\n")
    assert lines[-4] == "chcp 65001 <nul >nul"
    assert lines[-2] == r'"C:\Zoë 100%%\python.exe" -E -P -m passalong %*'

    files = installer_of(launcher.home, "claude", machine).plugin_files()
    handler = json.loads(files["passalong/hooks/hooks.json"])["hooks"]["Stop"][0]["hooks"][0]
    assert handler["shell"] == "powershell"
    assert "O''Neil/bin/passalong.cmd' hook claude;" in handler["command"]
    assert handler["command"].endswith("; exit 0")
    assert json.loads(files["passalong/.mcp.json"])["mcpServers"]["memory"]["command"] == "cmd"


@pytest.mark.parametrize("kind", ["claude", "codex"])
def test_a_new_interpreter_leaves_the_plugin_as_it_is(tmp_path, kind):
    old, new = (installer_of(Home(str(tmp_path)), kind, Machine({}, "linux", python)) for python in ("/old", "/new"))
    assert old.plugin_files() == new.plugin_files()


@pytest.mark.parametrize(
    ("platform", "environment", "folder"),
    [
        ("linux", {"HOME": "/u"}, "/u/.config"),
        ("linux", {"HOME": "/u", "XDG_CONFIG_HOME": "/x"}, "/x"),
        ("darwin", {"HOME": "/u"}, "/u/Library/Application Support"),
        ("win32", {"HOME": "/git-bash", "USERPROFILE": "/u"}, "/u/AppData/Roaming"),
    ],
)
def test_each_system_has_its_settings_folder(platform, environment, folder):
    assert Machine(environment, platform).app_settings == Path(folder)


def test_the_codex_plugin_is_the_one_that_users_have_trusted():
    """Changing this digest makes every Codex user review our hooks again."""
    files = installer_of(Home("/home/dev/.passalong"), "codex", Machine({}, "linux")).plugin_files()
    assert hashlib.sha256(b"".join(files.values())).hexdigest()[:16] == "24cba0f0dd0ba196"
