"""A client's interactive interface, in a pseudo-terminal."""

import os
import re
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

from tests.support.user import eventually

_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|.)|\s")


class Terminal:
    def __init__(self, keyboard):
        self._keyboard, self._output = keyboard, b""

    def read(self):
        with suppress(OSError):  # The client has left.
            while chunk := os.read(self._keyboard, 65536):
                self._output += chunk

    def shows(self, text):
        """Whether the text was drawn since the last key. Spaces do not count: clients move the cursor instead."""
        return _ESCAPES.sub("", text) in _ESCAPES.sub("", self._output.decode(errors="replace"))

    def wait(self, text):
        try:
            eventually(lambda: self.shows(text))
        except AssertionError:
            raise AssertionError(f"{text!r} is not in {_ESCAPES.sub(' ', repr(self._output[-3000:]))}") from None

    def press(self, keys):
        time.sleep(0.5)  # Keys that come at once are taken for a paste.
        self._output = b""
        os.write(self._keyboard, keys.encode())

    def enter(self, text):
        """Type a line, and send it once the client has drawn it."""
        self.press(text)
        self.wait(text[-8:])
        self.press("\r")


@contextmanager
def opened(argv, project, env):
    import pty
    import termios

    keyboard, screen = pty.openpty()
    termios.tcsetwinsize(screen, (50, 200))
    ends = {"stdin": screen, "stdout": screen, "stderr": screen}
    with subprocess.Popen(argv, cwd=project, env=env | {"TERM": "xterm"}, start_new_session=True, **ends) as client:
        os.close(screen)
        terminal = Terminal(keyboard)
        threading.Thread(target=terminal.read, daemon=True).start()
        try:
            yield terminal
        finally:
            client.terminate()
    os.close(keyboard)
