"""Where the clients are installed, and the conditions under which one may be started."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

CLIENTS = Path(os.environ.get("CLIENTS_DIR") or Path(__file__).parents[2] / ".clients").absolute()
SECONDS = 120


def require(name):
    """Skip the test unless the client is installed and the network is cut off. In CI, fail instead."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not (CLIENTS / name / "installed").exists():
        give_up(f"{name} is not in {CLIENTS}: run scripts/install-clients")
    if any(interface != "lo" for _, interface in socket.if_nameindex()):
        give_up("real clients run only without a network: start the tests with scripts/isolated")


def environment(name, home):
    """A client's whole environment. Nothing is inherited."""
    require(name)
    scratch, programs = Path(home, ".rig", "tmp"), Path(home, ".rig", "bin")
    scratch.mkdir(parents=True, exist_ok=True)
    programs.mkdir(exist_ok=True)
    # Node's own folder may also hold this machine's clients.
    if not (programs / "node").exists():
        (programs / "node").symlink_to(shutil.which("node"))
    path = [CLIENTS / name / "node_modules" / ".bin", programs, "/usr/bin", "/bin"]
    return {
        "HOME": str(home),
        "TMPDIR": str(scratch),
        "PATH": os.pathsep.join(map(str, path)),
        "LANG": "C.UTF-8",
        "SHELL": "/bin/bash",
    }


def combined(home, *clients):
    """One environment in which `passalong connect` finds all of these clients' modules."""
    environments = [client.environment(home) for client in clients]
    paths = [each["PATH"].split(os.pathsep) for each in environments]
    folders = sorted(dict.fromkeys(f for path in paths for f in path), key=lambda f: f in ("/usr/bin", "/bin"))
    return {k: v for each in environments for k, v in each.items()} | {"PATH": os.pathsep.join(folders)}


def execute(argv, project, env):
    """Run a client's command with no input, and fail the test with its output if it fails."""
    done = subprocess.run(
        list(map(str, argv)),
        cwd=project,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=SECONDS,
    )
    assert done.returncode == 0, f"{argv[0]} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done
