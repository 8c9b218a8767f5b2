"""The real `oidc-provider` from npm, on loopback."""

import os
import secrets
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

FOLDER = Path(__file__).with_name("provider")


def require_npm_packages(folder):
    """Skip the test unless a folder's packages are installed. In CI, fail instead."""
    if not (folder / "node_modules").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"run `npm ci` in {folder}")


class IdentityProvider:
    """Use as a context manager. `options` are those with which `server run` uses it."""

    def __enter__(self):
        pipe = subprocess.PIPE
        command = [shutil.which("node"), FOLDER / "provider.js"]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env={}, text=True)
        self.issuer = next(line for line in self._process.stdout if line.startswith("issuer ")).split()[1]
        self.options = ("--issuer", self.issuer, "--client-id", "team-server", "--client-secret", "made-up-secret")
        return self

    def __exit__(self, *_):
        self._process.communicate(timeout=60)

    def account(self, email, verified=True, subject=None, **faults):
        """The subject of someone who can log in. Their ID token's claims are overwritten with `faults`."""
        subject = subject or secrets.token_hex(8)
        self._tell("accounts", {subject: {"claims": {"email": email, "email_verified": verified}, "faults": faults}})
        return subject

    def rotate_keys(self):
        """Sign with a new key from now on, and withdraw the old one."""
        self._tell("rotate", {})

    def _tell(self, what, body):
        httpx.post(
            f"{self.issuer}/test/{what}", json=body, trust_env=False, verify=False, timeout=60
        ).raise_for_status()
