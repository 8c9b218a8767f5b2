"""The plugins that the repository publishes, run by a shell as their clients would run them."""

import json
import shutil
import subprocess

import pytest

from passalong.clients.connect import connect, disconnect
from passalong.clients.kit.config.values import hook_lines
from passalong.clients.kit.machine import Machine
from passalong.clients.setups import setup_of
from passalong.core.home import Home
from passalong.doctor.examine import configuration
from scripts import marketplace
from tests.install.helpers import AWKWARD, program

PUBLISHED = marketplace.ROOT / marketplace.FOLDER


@pytest.fixture
def home(tmp_path):
    (tmp_path / AWKWARD).mkdir()
    return tmp_path / AWKWARD


def lines(client):
    """The command line of each hook. The first starts a chat."""
    (file,) = (PUBLISHED / client / "hooks").iterdir()
    return list(hook_lines(json.loads(file.read_text())["hooks"]))


def reply(line, home, path="/usr/bin:/bin"):
    environment = {"HOME": str(home), "PATH": path}
    done = subprocess.run(line, shell=True, cwd=home, env=environment, input=b"{}", capture_output=True, check=True)
    return json.loads(done.stdout)


def core(path, name):
    return program(path, f"""printf '{{"{name}": "%s"}}' "$*" """)


def test_the_published_files_are_what_the_templates_give():
    paths = [*filter(lambda path: path.is_file(), PUBLISHED.rglob("*"))]
    paths += [marketplace.ROOT / name for name in marketplace.LISTS.values()]
    committed = {path.relative_to(marketplace.ROOT).as_posix(): path.read_bytes() for path in paths}
    assert committed == marketplace.files(), "run `python -m scripts.marketplace`"


@pytest.mark.parametrize("client", marketplace.LISTS)
def test_a_hook_finds_passalong_or_says_once_how_to_install_it(home, client):
    start, *others = lines(client)
    core(home / "passalong", "project")
    assert "scripts/install" in str(reply(start, home, ".:/usr/bin:/bin"))
    assert [reply(line, home) for line in others] == [{}] * len(others)

    for name, path in (("usual", ".local/bin"), ("path", "tools"), ("launcher", ".passalong/bin")):
        found = core(home / path / "passalong", name)
        assert reply(others[0], home, f"{home}/tools:/usr/bin:/bin") == {name: f"hook {client}"}

    program(found, "exit 2")  # The status that rejects a prompt.
    assert reply(others[0], home) == {}


@pytest.mark.parametrize(
    "client, place",
    [
        ("copilot", ".copilot/installed-plugins/passalong/passalong"),
        ("cursor", ".cursor/plugins/cache/passalong/passalong-cursor/0123abc"),
    ],
)
def test_the_hooks_that_connect_installs_silence_the_published_ones(home, client, place):
    shutil.copytree(PUBLISHED / client, home / place)
    state, machine = Home(str(home / ".passalong")), Machine({"HOME": str(home)})

    def findings(state=state):
        found = configuration(setup_of(state, client, machine, home))
        return [(finding.level, finding.message) for finding in found if finding.level != "ok"]

    connect(state, [client], dry_run=False, machine=machine)
    assert findings() == []
    assert any("misses this passalong" in message for _, message in findings(Home(str(home / "elsewhere"))))
    (home / place / "skills/passalong-list/SKILL.md").unlink()
    assert [level for level, message in findings() if "another version" in message] == ["warning"]

    core(home / ".passalong/bin/passalong", "launcher")
    assert [reply(line, home) for line in lines(client)] == [{}] * len(lines(client))

    (report,) = disconnect(state, [], machine=machine)
    assert (home / place).exists() == any("uninstall the plugin" in step for step in report.next_steps)
