"""What passalong 0.1.0 wrote opens whole. The files come from tests/data/released/1/make.py."""

import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from passalong.server import commands
from tests.support.stories import CONVENTION, GOTCHA
from tests.support.team_server import Person, TeamServer, put_memory

RELEASED = Path(__file__).parents[1] / "data/released/1"
EXPORTED = [json.loads(line) for line in (RELEASED / "export.jsonl").read_text(encoding="utf-8").splitlines()]
SPOOLED = "backups run at 03:00."
FLAGS = {"no-capture": ["no-capture"], "no-recall": ["no-recall"], "private": ["private"], "spooled": ["no-recall"]}


def unpacked(name):
    return gzip.decompress((RELEASED / f"{name}.gz").read_bytes())


def assert_holds_every_memory(records, ignoring=()):
    by_id = {record["id"]: record for record in records}
    for old in EXPORTED:
        kept = {name: value for name, value in old.items() if name not in ignoring}
        assert {name: by_id[old["id"]][name] for name in kept} == kept


def exported(user):
    return [json.loads(line) for line in user.run("export").stdout.splitlines()]


def resumed(user, name):
    chat = user.chat()
    chat.id = name
    return chat


@pytest.fixture
def old_column(tmp_path):
    """Run a query in a copy of the store that nothing upgrades."""
    (tmp_path / "old.db").write_bytes(unpacked("memory.db"))
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        yield lambda query: [row[0] for row in database.execute(query)]


@pytest.fixture(params=["opened", "recovered"])
def upgraded(request, user):
    """A user whose home 0.1.0 left. A recovered store was damaged before this version ever opened it."""
    (user.state / "spool").mkdir(parents=True)
    shutil.copyfile(RELEASED / "config.json", user.state / "config.json")
    shutil.copyfile(RELEASED / "spool.json", user.state / "spool/1-1.json")
    store = unpacked("memory.db")
    if request.param == "opened":
        (user.state / "memory.db").write_bytes(store)
    else:
        (user.state / "memory.db").write_bytes(bytes(16) + store[16:])
        user.run("doctor", "--recover", status=None)
        shutil.rmtree(user.state / "damaged")  # The old file, which the user is told to delete.
    return user


def test_memories_history_and_settings_are_all_there(upgraded, old_column):
    user = upgraded
    assert_holds_every_memory(exported(user))
    assert SPOOLED in user.texts()
    assert json.loads((RELEASED / "config.json").read_text()).items() <= user.json("config").items()
    with user.store() as store:
        assert set(old_column("SELECT text FROM history")) <= set(store.column("SELECT text FROM history"))
        assert store.value("PRAGMA integrity_check") == "ok" and not store.rows("PRAGMA foreign_key_check")
    fix = user.json("recall", "libwebp-dev")["items"]
    assert {item["type"] for item in fix} == {"memory", "history"}
    assert [item["text"] for item in user.json("list")["items"] if len(item["sources"]) == 2] == [CONVENTION]

    block = user.chat().ask("hello").context
    handed = ("scripts/sign.sh", "RabbitMQ", "sqlite is enough", "thumbnail cache")
    assert sorted(handed, key=block.index) == list(handed)
    assert not any(words in block for words in ("libwebp", "9102", "We use Redis", "five years"))


def test_what_the_user_said_about_privacy_still_holds(upgraded, old_column):
    user = upgraded
    flags = {chat["id"]: chat["privacy"] for chat in user.json("chats")["items"]}
    assert flags == {chat: FLAGS.get(chat, []) for chat in old_column("SELECT id FROM chats")}
    assert "per tenant" not in resumed(user, "no-recall").ask("how are invoices numbered?").context
    resumed(user, "private").turn("we never deploy the pangolin service on Mondays")
    resumed(user, "password").turn("what did you type?", "I typed Tr0ub4dor-x91 there.")
    resumed(user, "private-text").turn("read it back", "It says QX-77413-b.")
    user.run("sync")
    assert not any(map(user.files_holding, ("pangolin", "Tr0ub4dor", "QX-77413")))
    forgotten = user.run("import", "-", input='{"text": "The quokka runner deploys on Fridays."}')
    assert "1 forgotten" in forgotten.stdout

    school = user.project("school")
    assert user.json("config", "enabled", cwd=school) == {"enabled": False}
    assert "five years" not in user.run("recall", "grades").stdout


def test_no_checksum_of_a_typed_secret_is_left_in_any_file(upgraded, old_column):
    checksums = old_column("SELECT secret_marks FROM chats WHERE secret_marks != ''")
    checksums += json.loads((RELEASED / "spool.json").read_text())["secret_marks"]
    upgraded.run("list")
    assert [upgraded.files_holding(checksum) for checksum in checksums] == [[], [], []]


def test_a_turn_that_was_open_is_finished(upgraded):
    resumed(upgraded, "open").turn("thanks")
    upgraded.run("sync")
    found = upgraded.json("recall", "Quillbank")["items"]
    assert GOTCHA in [item["text"] for item in found if item["type"] == "history"]


def test_an_export_is_imported_with_every_field(user):
    user.run("import", RELEASED / "export.jsonl")
    assert_holds_every_memory(exported(user))


def test_a_team_database_is_served_whole_and_takes_new_memories(postgres):
    database = postgres.new_database()
    with psycopg.connect(database) as connection:
        connection.execute(re.sub(r"(?m)^\\.*", "", unpacked("team.sql").decode()))  # Those lines are for psql.
    tokens = [commands.token(database, f"{name}@example.com", None, False).token for name in ("ann", "admin")]
    with TeamServer(database) as server, Person(server.url, tokens[0]) as ann, Person(server.url, tokens[1]) as admin:
        page = ann.pull()
        assert_holds_every_memory(page["memories"], ignoring=("state", "author", "kind"))
        assert CONVENTION in [excerpt["text"] for excerpt in page["excerpts"]]
        shared = {(memory["text"], memory["author"]) for memory in admin.pull()["memories"]}
        assert shared == {
            ("invoices are numbered per tenant.", "ann@example.com"),
            ("Deploy from main.", "admin@example.com"),
        }
        context = ann.ask("GET", "/v1/memories/context")
        assert context["items"][0]["pinned"] and "libwebp" not in context["text"]
        assert ann.deliver(put_memory(about="Signing of wombat builds")) == ["delivered"]
        for word in ("wombat", "libwebp"):
            assert len(ann.ask("GET", "/v1/memories", query=word)["items"]) == 1
        for memory in page["memories"]:
            found = ann.ask("GET", "/v1/memories/search", query=memory["text"])["items"]
            assert memory["replaced_by"] or (memory["repeats"] or memory["id"]) in [one["id"] for one in found]
