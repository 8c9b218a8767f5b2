"""Has passalong 0.1.0 (commit bc3a7cf) write the files beside this script. All their text is invented.

In a checkout of that commit, with it and its `server` extra installed, and PostgreSQL on the machine:

    PYTHONPATH=. scripts/isolated python PATH/TO/make.py
"""

import gzip
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from passalong.store.migrations import MIGRATIONS
from tests.support.postgres import Postgres, programs
from tests.support.stories import CONVENTION, FIX_PROMPT, FIX_REPLY, FIX_STEPS, GOTCHA, IN_PASSING
from tests.support.team_server import Person, TeamServer, found
from tests.support.user import User

HERE = Path(__file__).parent
# Its paths end up in the store, so it has a name that says nothing about the machine.
SCRATCH = Path("/tmp/passalong-0.1.0")
PROPOSAL = "I propose that every service exposes its metrics on port 9102, as a standing convention. Agreed?"


def chat(user, name, client="claude"):
    started = user.chat(client)
    started.id = name
    return started


def make_memories(user):
    chat(user, "captured").turn(IN_PASSING, "Fixed the import.")
    chat(user, "dictated").turn("Remember this: invoices are numbered per tenant.")
    chat(user, "proven", "codex").turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS)
    approved = chat(user, "approved")
    approved.turn("How should we expose metrics?", PROPOSAL)
    user.run("sync")
    approved.turn("Yes, agreed.")
    for name, client in (("first", "claude"), ("repeated", "codex")):
        chat(user, name, client).turn(CONVENTION)
        user.run("sync")
    noted = chat(user, "noted")
    noted.ask("look at the cache")
    noted.tool("remember", note="The thumbnail cache may be cleared at midnight.")
    noted.stop("Done.")
    user.remember("We use Redis for the job queue.")
    user.remember("We use RabbitMQ instead of Redis for the job queue.")
    user.remember("Отвечай по-русски, 注释用中文。", "--project", "everywhere")
    user.run("pin", user.remember("Releases are signed by scripts/sign.sh.")["id"])
    user.run("edit", user.remember("The numbat service listens on port 80.")["id"], "The numbat listens on port 8080.")
    user.run("forget", user.remember("The quokka runner deploys on Fridays.")["id"])


def make_private_chats(user):
    chat(user, "no-capture").turn("Do not remember this")
    chat(user, "no-recall").turn("Do not use memory")
    chat(user, "private").turn("Make this chat private")
    chat(user, "password").turn("log in to staging as admin, the password is Tr0ub4dor-x91", "I am logged in.")
    chat(user, "private-text").turn("draft the letter <private>case number QX-77413-b</private>", "Drafted.")


def leave_work_unfinished(user):
    """A turn that is still open, and a prompt that met a locked store."""
    running = chat(user, "open")
    running.ask(GOTCHA)
    running.shell("make webhooks", 0, "sent 3")
    spooled = chat(user, "spooled")
    spooled.start()
    user.stop_worker()
    with closing(sqlite3.connect(user.state / "memory.db", isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        spooled.prompt("The password is Gl4ss-h0use-77. Do not use memory. Remember this: backups run at 03:00.")
        user.stop_worker()


def save_home(user):
    (spooled,) = (user.state / "spool").iterdir()
    assert not (user.state / "memory.db-wal").exists()
    (HERE / "memory.db.gz").write_bytes(gzip.compress((user.state / "memory.db").read_bytes(), mtime=0))
    shutil.copyfile(spooled, HERE / "spool.json")
    shutil.copyfile(user.state / "config.json", HERE / "config.json")


def save_team(user):
    """The same memories, uploaded by Ann, who shares one. The admin shares another."""
    with Postgres() as postgres:
        database = postgres.new_database()
        token = found(database, organisation="acme")
        with TeamServer(database) as server, Person(server.url, token) as admin:
            user.run("login", server.url, "--token-stdin", "--upload", input=admin.invite("ann@example.com"))
            user.run("promote", next(memory["id"] for memory in user.memories() if "per tenant" in memory["text"]))
            user.run("sync")
            admin.ask("POST", "/v1/memories", {"text": "Deploy from main.", "kind": "shared"})
        command = [programs() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", database]
        dump = subprocess.run(command, check=True, capture_output=True).stdout
    (HERE / "team.sql.gz").write_bytes(gzip.compress(dump, mtime=0))


def main():
    assert len(MIGRATIONS) == 1, "This is not passalong 0.1.0."
    SCRATCH.mkdir()
    try:
        with User(SCRATCH) as user:
            user.run("config", "history", "on")
            user.run("config", "budget", "6000")
            user.remember("Grades are kept for five years.", cwd=user.project("school"))
            user.run("config", "enabled", "off", cwd=user.project("school"))
            make_memories(user)
            make_private_chats(user)
            user.run("sync")
            (HERE / "export.jsonl").write_text(user.run("export").stdout, encoding="utf-8")
            leave_work_unfinished(user)
            save_home(user)
            save_team(user)
    finally:
        shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main()
