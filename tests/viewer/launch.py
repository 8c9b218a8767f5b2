"""A real `passalong view` process, and Chromium to look at it."""

import shutil
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx
from playwright.sync_api import sync_playwright

from tests.support.user import PASSALONG

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class RunningViewer:
    """Use as a context manager. `get` and `post` ask as the viewer's own pages do."""

    def __init__(self, user, *options, env=None, cwd=None):
        self.process = subprocess.Popen(
            [PASSALONG, "view", *map(str, options)],
            cwd=cwd or user.project(),
            env=user.environment | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.communicate()[1]
        address = urlsplit(self.url)
        self.origin, self.port = f"http://{address.netloc}", address.port
        (self.token,) = parse_qs(address.query)["token"]
        # Plain HTTP on loopback: loading certificates would only cost time.
        self.http = httpx.Client(base_url=self.origin, trust_env=False, verify=False, timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.kill()
        assert "Traceback" not in self.process.communicate()[1]

    def interrupt(self):
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)

    def address(self, path, **query):
        return f"{self.origin}{path}?{urlencode({**query, 'token': self.token})}"

    def get(self, path="/", **query):
        return self.http.get(self.address(path, **query))

    def post(self, path, **form):
        headers = {"Origin": self.origin}
        return self.http.post(self.address(path), data=form, headers=headers, follow_redirects=True)


@contextmanager
def chromium():
    """The installed browser, unable to look up any name."""
    with sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
        yield browser
        browser.close()
