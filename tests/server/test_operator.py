"""Setting up, recovering, restarting and restoring a server."""

import subprocess
import sys

import pytest

from passalong.core.wire import REASON_HEADER
from tests.support.postgres import Postgres, programs
from tests.support.team_server import Person, TeamServer, found, put_memory
from tests.support.user import PASSALONG


class Failed(Exception):
    """What a command that failed said on standard error."""


def command(name, database, *options, program=(PASSALONG,)):
    """The last line that a `passalong server` command prints."""
    arguments = [*program, "server", name, "--database", database, *options]
    done = subprocess.run(arguments, env={}, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    if done.returncode:
        raise Failed(done.stderr.strip())
    return done.stdout.splitlines()[-1]


def init(database, org="Acme", email="admin@example.com"):
    return command("init", database, "--org", org, "--email", email)


def test_init_ends_with_the_admins_token_and_never_runs_twice(server):
    identity = Person(server.url, init(server.database)).ask("GET", "/v1/me")
    assert (identity["organisation"], identity["role"]) == ("Acme", "admin")
    assert server.url.startswith("http://127.0.0.1:")
    with pytest.raises(Failed, match="server token"):
        init(server.database)


def test_the_operator_replaces_a_lost_token(server):
    lost = Person(server.url, init(server.database, "First", "lost@example.com"))
    lost.deliver(put_memory("Still mine."))
    init(server.database, "Second", "lost@example.com")
    with pytest.raises(Failed, match=r"First and Second.*--org"):
        command("token", server.database, "--email", "lost@example.com")
    with pytest.raises(Failed, match="not a member"):
        command("token", server.database, "--email", "stranger@example.com")
    token = command("token", server.database, "--email", "Lost@example.com", "--org", "First", "--revoke-others")
    assert "Still mine." in Person(server.url, token).ask("GET", "/v1/memories")["text"]
    assert lost.get("/v1/me").headers[REASON_HEADER] == "revoked"


def test_an_owner_without_createrole_is_told_exactly_what_to_ask_for(postgres):
    database = postgres.new_database(attributes="")
    with pytest.raises(Failed, match="CREATEROLE") as error:
        init(database)
    for statement in str(error.value).splitlines()[1:]:
        postgres.sql(statement)
    assert init(database).startswith("pa_token_")


def test_mistakes_name_their_cause(postgres, server):
    empty = postgres.new_database()
    stranger = postgres.url(empty.rpartition("/")[2], server.database.rpartition("/")[2])
    for attempt, says in [
        (lambda: init("user:hunter2@host"), "must look like"),
        (lambda: init(postgres.url("absent")), "does not exist"),
        (lambda: init(stranger), "GRANT CREATE ON DATABASE"),
        (lambda: init(empty, email="admin"), "--email"),
        (lambda: init(empty, org=" "), "--org"),
        (lambda: command("run", empty), "server init"),
        (lambda: command("run", server.database, "--port", server.url.rpartition(":")[2]), "in use"),
    ]:
        with pytest.raises(Failed, match=says) as error:
            attempt()
        assert "hunter2" not in str(error.value)


def test_an_older_server_refuses_a_newer_database(postgres):
    database = postgres.new_database()
    init(database)
    postgres.sql("INSERT INTO passalong.migrations VALUES (999)", database=database.rpartition("/")[2])
    with pytest.raises(Failed, match="newer passalong"):
        command("run", database)


def test_without_the_extra_the_command_says_how_to_get_it():
    without = "import sys; sys.modules['fastapi'] = None; from passalong.__main__ import main; main()"
    with pytest.raises(Failed, match=r"\[server\]"):
        command("run", "unused", program=(sys.executable, "-c", without))


def test_receipted_memories_survive_a_crash_of_the_database_and_of_the_server():
    with Postgres() as postgres:
        database = postgres.new_database()
        token = found(database)
        with TeamServer(database) as server, Person(server.url, token) as admin:
            admin.deliver(put_memory("Before."))
            postgres.kill()
            reply = admin.get("/v1/memories")
            assert (reply.status_code, reply.headers[REASON_HEADER]) == (503, "unavailable")
            postgres.start()
            assert any(admin.get("/health").is_success for _ in range(3))
            admin.deliver(put_memory("Between."))
            server.kill()
            server.start()
            assert [memory["text"] for memory in admin.pull()["memories"]] == ["Before.", "Between."]


def test_a_restored_backup_serves_old_tokens_and_old_cursors(postgres, tmp_path):
    database, restored, dump = postgres.new_database(), postgres.new_database(), tmp_path / "dump"
    token = found(database)
    with TeamServer(database) as server, Person(server.url, token) as before:
        before.deliver(put_memory("In the backup.", kind="shared"))
        subprocess.run([programs() / "pg_dump", "-Fc", "-f", dump, database], check=True)
        before.deliver(put_memory("After the backup.", kind="shared"))
        before.pull()
    subprocess.run([programs() / "pg_restore", "--no-owner", "--no-privileges", "-d", restored, dump], check=True)
    with TeamServer(restored) as server, Person(server.url, token) as after:
        after.cursor = before.cursor
        after.deliver(put_memory("After the restore.", kind="shared"))
        assert [memory["text"] for memory in after.pull()["memories"]] == ["After the restore."]
        assert "In the backup." in after.ask("GET", "/v1/memories")["text"]
