"""Installing this version over a running 0.1.0, which comes from the repository's history."""

import shutil
import subprocess
import sysconfig
import venv
from dataclasses import replace
from pathlib import Path

import pytest

import passalong
from passalong.core import lock
from passalong.core.bundle import bundled
from passalong.core.home import Home
from passalong.service import control
from tests.doctor.patient import Patient, said
from tests.rig import codex
from tests.support.user import eventually

pytestmark = pytest.mark.real_client

RELEASED = "bc3a7cf"
START_WORKER = "from passalong.core.home import Home; from passalong.worker import client; client.wake(Home.find())"


def released_python(folder):
    """An interpreter with our dependencies, whose passalong is 0.1.0 in `folder/shared`."""
    command = ["git", "archive", RELEASED, "shared", "hooks", "plugins"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs the commit {RELEASED}, which a shallow clone lacks")
    venv.create(folder / "venv", symlinks=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "ours.pth").write_text(f"{folder / 'shared'}\n{sysconfig.get_path('purelib')}\n")
    return str(folder / "venv/bin/python")


def replace_package(folder):
    """What pip does at an upgrade."""
    package = folder / "shared/passalong"
    shutil.rmtree(package)
    shutil.copytree(Path(passalong.__file__).parent, package)
    for templates in ("hooks", "plugins"):
        shutil.copytree(bundled(templates), package / "_bundle" / templates, dirs_exist_ok=True)


def test_nothing_is_lost_and_codex_is_named_until_its_hooks_are_approved_again(user):
    installation, home, project = user.folder / "installation", Home(str(user.state)), user.project()
    python = released_python(installation)
    user.environment |= codex.environment(user.home)
    user.command = [python, "-m", "passalong"]
    assert "0.1.0" in user.run("--version").stdout
    user.run("connect", "codex", "--yes", "--history")
    codex.approve(user.home, project)
    user.command = [str(user.state / "bin/passalong")]
    user.chat("codex").turn("Remember this: refunds take a day.")
    silent = user.chat("codex")
    silent.turn("Do not remember this")
    before = user.json("list", "--all")["items"]
    subprocess.run([python, "-c", START_WORKER], env=user.environment, check=True)
    eventually((user.state / "run/worker.json").exists)
    assert lock.is_held(home, control.LOCK)

    replace_package(installation)
    # Open chats go on through the old launcher, before `connect` has run.
    user.chat("codex").turn("Remember this: invoices are monthly.")
    silent.turn("We always deploy from the Zanzibar runner, never from a laptop.")
    assert "(new: PostToolUse), so Codex needs all of its hooks approved again" in user.run("connect", "codex").stdout
    assert "approved again" in user.run("connect", "codex").stdout

    patient = Patient(user)
    patient.machine = replace(patient.machine, python=python)
    doubts = said(patient.configuration("codex"), "problem")
    assert "post_tool_use is untrusted" in doubts and doubts.count("is modified") == 4
    codex.approve(user.home, project)
    assert not said(patient.configuration("codex"), "problem")

    assert "refunds take a day." in str(codex.run_exec(user.home, project, "Hello", ["Done."]).requests)
    eventually(lambda: control.running(home))
    after = {memory["text"]: memory for memory in user.memories()}
    assert sorted(after) == ["invoices are monthly.", "refunds take a day."]
    for name in ("id", "agent", "chat", "created", "project"):
        assert after["refunds take a day."][name] == before[0][name]
    assert user.json("config")["history"] and not user.files_holding("Zanzibar")
