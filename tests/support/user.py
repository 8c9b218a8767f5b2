"""A person with a throw-away HOME, who runs the installed `passalong` in real processes."""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from passalong.clients.kit.launcher import Launcher
from passalong.clients.kit.machine import Machine
from passalong.core import lock
from passalong.core.home import Home
from passalong.memory.chats.caller import Store
from passalong.service import control
from tests.support.mcp import McpServer
from tests.support.payloads import CHATS

PASSALONG = str(Path(sys.executable).with_name("passalong"))
# The second scan's rules take seconds to compile, so all users share them.
SCANNER_CACHE = Path(tempfile.gettempdir()) / "passalong-tests-scanner"

_START_SERVICE = "from passalong.service.control import *; assert start(Home.find(), 60)"


class User:
    """Use as a context manager, so that the service and any MCP server are gone afterwards."""

    _is_without_service = False

    def __init__(self, folder):
        self.folder = Path(folder)
        self.home = self.folder / "home"
        self.home.mkdir(parents=True)
        self.state = self.home / ".passalong"
        self.environment = {
            "HOME": str(self.home),
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HF_HUB_OFFLINE": "1",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
            "PASSALONG_IDLE_SECONDS": "120",
            "KF_RULE_CACHE_DIR": str(SCANNER_CACHE),
        }
        if sys.platform == "win32":
            self.environment |= {"USERPROFILE": str(self.home), "SYSTEMROOT": os.environ["SYSTEMROOT"]}
        self.command = [PASSALONG]
        self._servers, self._without_service, self._chance = {}, ExitStack(), None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close_servers()
        self._without_service.close()
        self.stop_worker()

    def close_servers(self):
        while self._servers:
            self._servers.popitem()[1].close()

    def stop_worker(self):
        assert self._is_without_service or control.stop(Home(str(self.state)))

    def use_launcher(self):
        """Run everything through the launcher that `connect` installs for the clients."""
        launcher = Launcher(Home(str(self.state)), Machine(self.environment))
        for change in launcher.write():
            change.apply()
        self.command = launcher.argv()
        return launcher

    def start_service(self):
        """The process id of a service that answers."""
        subprocess.run([sys.executable, "-c", _START_SERVICE], env=self.environment, check=True)
        return control.running(Home(str(self.state)))

    def keep_service_away(self):
        """Hold the service's lock, so that every request is handled by its own relay."""
        self.stop_worker()
        self._without_service.enter_context(lock.holding(Home(str(self.state)), control.LOCK, 60))
        self._without_service.callback(setattr, self, "_is_without_service", False)
        self._is_without_service = True
        return self._without_service

    def kill_service_at_random(self):
        """From now on, kill the service at some moment during one hook in three."""
        self._chance = random.Random(1)

    def kill_worker(self):
        if pid := control.running(Home(str(self.state))):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def store(self):
        return Store(Home(str(self.state)))

    def git(self, folder, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *map(str, arguments)]
        environment = self.environment | {"PATH": os.environ["PATH"]}
        return subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True, text=True).stdout

    def project(self, path="shop", remote=None):
        """A git repository with one commit. `remote=""` gives it none."""
        folder = self.folder / "work" / path
        if not folder.exists():
            folder.mkdir(parents=True)
            self.git(folder, "init", "-b", "main")
            self.git(folder, "commit", "--allow-empty", "-m", "Begin")
            if remote != "":
                self.git(folder, "remote", "add", "origin", remote or f"git@example.com:acme/{folder.name}.git")
        return folder

    def run(self, *arguments, cwd=None, status=0, input="", env=None, timeout=300):
        """Run a command, by default in the project `shop`. `status=None` accepts any exit status."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=cwd or self.project(),
            env=self.environment | (env or {}),
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )
        assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def memories(self):
        """Every current memory, once the latest turns are judged."""
        self.run("sync")
        return self.json("list", "--all")["items"]

    def texts(self):
        return [memory["text"] for memory in self.memories()]

    def remember(self, text, *options, cwd=None):
        return self.json("remember", text, *options, cwd=cwd)

    def hook(self, client, payload, cwd=None, env=None):
        """A hook's reply to a payload, which may be raw text. It must exit 0 and print only JSON."""
        content = payload if isinstance(payload, str) else json.dumps(payload, ensure_ascii=False)
        if self._chance and self._chance.random() < 1 / 3:
            self.start_service()
            threading.Timer(self._chance.uniform(0.01, 0.05), self.kill_worker).start()
        done = self.run("hook", client, cwd=cwd or self.home, input=content, env=env)
        assert not done.stderr
        return json.loads(done.stdout)

    def chat(self, client="claude", project=None):
        """A new chat in a client, played through that client's payloads."""
        return CHATS[client](self, project or self.project())

    def mcp(self, client, project, handshake):
        """The running MCP server that a client would have in this project."""
        if (client, project) not in self._servers:
            command = [*self.command, "mcp", "--client", client]
            self._servers[client, project] = McpServer(command, project, self.environment, handshake)
        return self._servers[client, project]

    def files_holding(self, text):
        """The names of our files whose raw bytes hold this text, in any letter case."""
        files = [path for path in self.state.rglob("*") if path.is_file()]
        return [path.name for path in files if text.lower() in _content(path).lower()]


def _content(path):
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:  # SQLite's log comes and goes.
        return ""


def eventually(condition, seconds=60):
    """Wait for a condition to give a true value, and return it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
