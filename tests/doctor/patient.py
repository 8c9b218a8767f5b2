"""A user whose setup the tests break, examined in the test's own process."""

import json
import subprocess
from contextlib import contextmanager

from passalong.clients.connect import connect
from passalong.clients.kit.machine import Machine
from passalong.clients.setups import setup_of
from passalong.core.home import Home
from passalong.doctor.examine import configuration, examine
from passalong.doctor.verify import verify
from tests.support.user import PASSALONG


class Patient:
    def __init__(self, user, environment=None):
        self.user, self.project, self.home = user, user.project(), Home(str(user.state))
        self.scratch = user.folder / "tmp"
        self.scratch.mkdir(exist_ok=True)
        self.machine = Machine(user.environment | (environment or {}))

    def connect(self, *clients):
        reports = connect(self.home, clients, dry_run=False, machine=self.machine)
        assert [report.error for report in reports] == [""] * len(clients)

    def examine(self, **options):
        return with_fixes(examine(self.home, self.project, machine=self.machine, **options))

    def configuration(self, client, folder=None):
        return with_fixes(configuration(setup_of(self.home, client, self.machine, folder or self.project)))

    def verify(self, *pair):
        return verify(self.home, pair, self.project, machine=self.machine)

    def path(self, name):
        """A file of the user's if the name begins with ~/, or else of the project."""
        return self.user.home / name[2:] if name.startswith("~/") else self.project / name

    def change(self, name, change):
        """Merge a dict into a JSON file, append a text, replace (old, new), or with None delete the file."""
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = path.read_text() if path.exists() else ""
        if change is None:
            path.unlink()
        elif isinstance(change, dict):
            path.write_text(json.dumps(_merged(json.loads(text or "{}"), change)))
        elif isinstance(change, tuple):
            assert change[0] in text
            path.write_text(text.replace(*change))
        else:
            path.write_text(text + change)
        return path


@contextmanager
def verifying(user, *arguments):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": user.environment}
    with subprocess.Popen([PASSALONG, "verify", *arguments], cwd=user.project(), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def line_with(process, words):
    return next(line.strip() for line in process.stdout if words in line)


def with_fixes(findings):
    findings = list(findings)
    assert all(finding.fix for finding in findings if finding.level != "ok"), findings
    return findings


def said(findings, level):
    """What the findings of one level say, with their fixes."""
    return "\n".join(f"{finding.message} {finding.fix}" for finding in findings if finding.level == level)


def _merged(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return old + new if isinstance(old, list) else new
