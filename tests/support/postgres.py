"""A private PostgreSQL on loopback, from Debian's package, that a test can crash and restart."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg


def programs():
    """The folder of the newest PostgreSQL. Debian keeps it off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    if not initdb:
        raise RuntimeError("These tests need PostgreSQL 15 or later: `apt-get install postgresql`.")
    return Path(initdb).resolve().parent


class Postgres:
    """Use as a context manager. `new_database()` gives the URL of an empty database."""

    def __enter__(self):
        # Not under pytest's own folder, which only the user who runs the tests may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="passalong-postgres-"))
        self._password = secrets.token_hex(8)
        self._process = None
        self._as = {"cwd": self.folder, "env": {"LC_ALL": "C"}}
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def _create(self):
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            import pwd

            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        (self.folder / "password").write_text(self._password)
        (self.folder / "password").chmod(0o644)
        options = ["-U", "postgres", "-E", "UTF8", "-A", "scram-sha-256", "--pwfile=password", "--no-sync"]
        subprocess.run([programs() / "initdb", *options, "data"], check=True, stdout=subprocess.PIPE, **self._as)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self):
        """Start, or start again on the same port and data, and wait until it answers."""
        command = [programs() / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
        deadline = time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                return psycopg.connect(self.url()).close()
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start:\n{(self.folder / 'log').read_text()}")

    def kill(self):
        """Crash it: every process quits with no checkpoint, so the next start replays the log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()

    def url(self, database="postgres", user="postgres"):
        return f"postgresql://{user}:{self._password}@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, values=None, database="postgres"):
        """Run one statement as the superuser, and return its rows."""
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    def new_database(self, attributes="CREATEROLE"):
        """The URL of an empty database, as an owner who is no superuser and has the same name."""
        name = f"db_{secrets.token_hex(4)}"
        self.sql(f"CREATE ROLE {name} LOGIN {attributes} PASSWORD '{self._password}'")
        self.sql(f"CREATE DATABASE {name} OWNER {name}")
        return self.url(name, name)
