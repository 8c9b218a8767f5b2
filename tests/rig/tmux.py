"""A client's interactive interface in a tmux server of its own, which gives the screen as a person sees it."""

import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager

import pytest

from tests.support.user import eventually


class Pane:
    def __init__(self, tmux):
        self._tmux = tmux

    def text(self):
        """The screen and what has scrolled off it."""
        return self._tmux("capture-pane", "-p", "-J", "-S", "-")

    def wait(self, text):
        try:
            eventually(lambda: time.sleep(0.2) or text in " ".join(self.text().split()), 40)
        except AssertionError:
            raise AssertionError(f"{text!r} is not in\n{self.text()}") from None

    def press(self, key):
        time.sleep(0.5)  # Keys that come at once are taken for a paste.
        self._tmux("send-keys", key)

    def enter(self, text):
        """Type a line and send it. The space at its end closes a menu of commands."""
        time.sleep(0.5)
        self._tmux("send-keys", "-l", f"{text} ")
        self.wait(text)
        self.press("Enter")


@contextmanager
def opened(argv, project, env):
    program = shutil.which("tmux") or pytest.skip("tmux is not installed")
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*arguments):
            command = [program, "-u", "-f", "/dev/null", "-S", f"{folder}/tmux", *map(str, arguments)]
            return subprocess.run(command, env=env, check=True, capture_output=True, encoding="utf-8").stdout

        tmux("new-session", "-d", "-x", 160, "-y", 150, "-c", project, *argv)
        try:
            yield Pane(tmux)
        finally:
            tmux("kill-server")
