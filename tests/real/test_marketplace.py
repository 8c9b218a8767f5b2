"""Real clients install from a git repository by their own marketplace commands."""

import re
import shutil
from pathlib import Path

import pytest

from passalong.clients.connect import connect
from passalong.clients.kit.machine import Machine
from passalong.clients.setups import setup_of
from passalong.core.home import Home
from scripts import marketplace
from tests.rig import claude, codex, copilot, sandbox
from tests.support.stories import ASK_NORTH, DICTATE_NORTH, NORTH
from tests.support.user import PASSALONG

pytestmark = pytest.mark.real_client

# The clients refuse a file:// URL, so git is told to read this one from a local repository.
URL = "https://git.invalid/acme/passalong.git"
PLUGIN = "passalong@passalong"
QUEUE = "The staging queue drains at midnight."


@pytest.fixture
def repository(user):
    folder = user.project("passalong", remote="")
    shutil.copytree(marketplace.ROOT / marketplace.FOLDER, folder / marketplace.FOLDER)
    for name in (*marketplace.LISTS.values(), "scripts/install"):
        (folder / name).parent.mkdir(parents=True)
        shutil.copy(marketplace.ROOT / name, folder / name)
    user.git(folder, "add", ".")
    user.git(folder, "commit", "-m", "Release")
    user.git(folder, "config", "--global", f"url.{folder.as_uri()}.insteadOf", URL)
    return folder


def install_plugin(user, client):
    client.cli(user.home, user.project(), "plugin", "marketplace", "add", URL)
    client.cli(user.home, user.project(), "plugin", "add" if client is codex else "install", PLUGIN)
    client.approve(user.home, user.project())


def install_core(user):
    (user.home / ".local/bin").mkdir(parents=True)
    (user.home / ".local/bin/passalong").symlink_to(PASSALONG)


def save_with_a_tool(user, client, note="The nightly export needs 6 GB of RAM."):
    run = client.run(user.home, user.project(), ASK_NORTH, [client.mcp("remember", note=note), "Saved."])
    assert "Remembered for shop" in run.sent()
    return run


def about_the_plugin(user, env):
    found = user.json("doctor", env=env)["items"]
    return [(item["client"], item["level"]) for item in found if "passalong's repository" in item["message"]]


def test_claude_and_codex_install_from_git_and_hand_over(user, repository):
    env = sandbox.combined(user.home, claude, codex)
    for client in (claude, codex):
        install_plugin(user, client)
        run = client.run(user.home, user.project(), "hello", ["Hello to you."])
        assert "Hello to you." in run.shown and "hook failed" not in run.shown
        (script,) = re.findall(r"To install that, run: sh (.+)", run.shown)
        assert Path(sandbox.execute(["sh", "-c", f"printf %s {script}"], user.home, env).stdout).is_file()

    install_core(user)
    assert "Remembered" in claude.run(user.home, user.project("school"), DICTATE_NORTH, ["Noted."]).shown
    sent = save_with_a_tool(user, codex).sent(0)
    assert sent.count(NORTH) == 1 and "example.com/acme/school" in sent
    assert about_the_plugin(user, env) == [("claude", "warning"), ("codex", "warning")]

    settings = [user.home / ".claude/settings.json", user.home / ".codex/config.toml"]
    before = [path.read_text() for path in settings]
    assert "trust the hooks" not in user.run("connect", "claude", "codex", "--yes", env=env).stdout
    assert [path.read_text() for path in settings] == before
    assert not (user.state / "plugins").exists()
    assert save_with_a_tool(user, claude, QUEUE).sent(0).count(NORTH) == 1
    assert about_the_plugin(user, env) == [("claude", "ok"), ("codex", "ok")]

    for client in (claude, codex):
        (repository / "marketplace" / client.NAME / "news.txt").write_text("A later release.")
    user.git(repository, "add", ".")
    user.git(repository, "commit", "-m", "Release again")
    claude.cli(user.home, user.project(), "plugin", "marketplace", "update", "passalong")
    claude.cli(user.home, user.project(), "plugin", "update", PLUGIN)
    codex.cli(user.home, user.project(), "plugin", "marketplace", "upgrade")
    assert len(list(user.home.glob(".c*/plugins/cache/passalong/passalong/*/news.txt"))) == 2

    user.run("disconnect", env=env)
    assert [path for path in settings if path.exists() and "passalong" in path.read_text()] == []
    assert [path for folder in (".claude", ".codex") for path in (user.home / folder).rglob("passalong")] == []


def test_copilot_installs_from_git_and_is_not_doubled_by_connect(user, repository):
    env = copilot.environment(user.home)
    install_core(user)
    install_plugin(user, copilot)
    user.chat(project=user.project("school")).ask(DICTATE_NORTH)
    assert save_with_a_tool(user, copilot).sent(0).count(NORTH) == 1

    user.run("connect", "copilot", "--yes", env=env)
    assert save_with_a_tool(user, copilot, QUEUE).sent(0).count(NORTH) == 1
    assert copilot.cli(user.home, user.project(), "skill", "list").stdout.count("passalong-forget") == 1
    assert about_the_plugin(user, env) == [("copilot", "ok")]

    user.run("disconnect", env=env)
    assert "passalong" not in copilot.cli(user.home, user.project(), "plugin", "list").stdout


@pytest.mark.parametrize("client", [claude, codex], ids=lambda client: client.NAME)
def test_a_home_that_the_plugin_would_miss_gets_a_plugin_of_its_own(user, repository, client):
    install_plugin(user, client)
    home, machine = Home(str(user.folder / "elsewhere")), Machine(client.environment(user.home))
    for is_changed in (True, False):
        (report,) = connect(home, [client.NAME], dry_run=False, machine=machine)
        assert (report.error, bool(report.actions)) == ("", is_changed)
    assert home.path in " ".join(setup_of(home, client.NAME, machine, user.project()).hook("Stop").argv)
