"""One service at most, and none left behind."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from passalong.core.home import Home
from passalong.relay import channel
from passalong.service import control
from tests.support.stories import GOTCHA
from tests.support.user import PASSALONG, User, eventually

pytestmark = pytest.mark.skipif(not Path("/proc").is_dir(), reason="processes are counted in /proc")


def workers(user):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            arguments = (process / "cmdline").read_text(errors="replace").split("\0")
        except OSError:
            continue
        if "--service" in arguments and str(user.state) in arguments:
            found.append(int(process.name))
    return found


def started(user):
    user.chat().start()
    return eventually(lambda: control.running(Home(str(user.state))))


def test_after_200_hooks_of_which_some_are_killed_one_worker_remains_and_leaves(user):
    user.environment["PASSALONG_IDLE_SECONDS"] = "3"
    chat = user.chat()
    events = ("SessionStart", "UserPromptSubmit", "Stop", "Stop")
    for batch in range(25):
        hooks = []
        for number in range(8):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
            hooks.append(subprocess.Popen([PASSALONG, "hook", "claude"], env=user.environment, **pipes))
            hooks[-1].stdin.write(json.dumps(chat.payload(events[number % 4], prompt="hello")).encode())
            hooks[-1].stdin.close()
        time.sleep(batch / 100)
        hooks[batch % 8].kill()
        assert {hook.wait() for hook in hooks} <= {0, -signal.SIGKILL}
    eventually(lambda: len(workers(user)) == 1)
    eventually(lambda: not workers(user))
    with user.store() as store:
        assert store.value("PRAGMA integrity_check") == "ok"


def test_a_killed_worker_is_replaced(user):
    os.kill(started(user), signal.SIGKILL)
    eventually(lambda: not workers(user))
    user.chat().turn(GOTCHA)
    eventually(lambda: user.json("status")["memories"])


def test_an_outdated_worker_is_replaced(user):
    old = started(user)
    address = user.state / "run/service.address"
    address.write_text("0.0.1 " + address.read_text().partition(" ")[2])
    user.chat().start()
    eventually(lambda: old not in workers(user))
    assert started(user) != old


def test_it_leaves_on_disconnect_and_when_its_home_is_deleted(user):
    started(user)
    user.run("disconnect")
    eventually(lambda: not workers(user))
    started(user)
    user.run("sync")
    shutil.rmtree(user.state)
    eventually(lambda: not workers(user))
    assert not user.state.exists()


def test_a_home_that_is_deleted_while_it_starts_stays_deleted(user):
    (user.state / "run").mkdir(parents=True)
    (user.state / "run" / channel.STARTING_FILE).touch()
    # It loads the lock's library after it has seen that it is wanted, and that is when the home goes.
    program = """if True:
        import runpy, shutil, sys
        sys.addaudithook(lambda event, of: event == "import" and of[0] == "filelock" and shutil.rmtree(sys.argv[2]))
        runpy.run_module("passalong", run_name="__main__")"""
    subprocess.run([sys.executable, "-c", program, "--service", user.state], env=user.environment, check=True)
    assert not user.state.exists()


def test_the_loopback_form_of_the_socket_answers_only_to_the_token(tmp_path):
    with User(tmp_path / ("long" * 25)) as user:
        started(user)
        assert (user.state / "run/service.address").stat().st_mode & 0o077 == 0
        for opening in (b"GET / HTTP/1.0\r\n\r\n".ljust(32), b"0" * 32):
            with socket.create_connection(("127.0.0.1", int(channel.address(str(user.state))[4]))) as stranger:
                stranger.sendall(opening)
                assert stranger.recv(100) == b""
        assert channel.tell(str(user.state), {"operation": "ping"})
