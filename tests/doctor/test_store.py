"""The store's health, our own files, and `doctor --recover`."""

import json
import os
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.core import clock, trace
from passalong.core.home import Home
from passalong.core.memory import Memory, new_id
from passalong.doctor.repair import repair
from passalong.memory.chats.caller import Store
from passalong.memory.saving import keeping
from passalong.memory.transfer import recovery
from passalong.store import memory_writes, pages
from tests.doctor.patient import said
from tests.support.stories import ASK_NORTH, DICTATE_NORTH, GOTCHA, NORTH
from tests.support.user import PASSALONG

PAGE = 4096
KEPT = ("memories", "history", "chats", "turns", "projects", "handed", "forgotten", "erased")


def fill(home, count):
    texts = [f"Правило {n}: bay{n} holds {'ящик ' * (n % 9 * 40)}crates." for n in range(count)]
    with Store(home) as store, store.transaction():
        keeping.add(store, [memory_writes.prepared(Memory(new_id(), t, "shop", clock.now(), "cli")) for t in texts])
    return texts


def overwrite(path, offset, content):
    with open(path, "r+b") as file:
        file.seek(offset)
        file.write(content)


def root_of(home, name):
    with Store(home) as store:
        return (store.value("SELECT rootpage FROM sqlite_master WHERE name = ?", name) - 1) * PAGE


def rows(user):
    with user.store() as store:
        return {table: sorted(map(tuple, store.rows(f"SELECT * FROM {table}"))) for table in KEPT}


def stored(home):
    with Store(home) as store:
        return store.column("SELECT text FROM memories ORDER BY key")


def test_recovery_keeps_memories_history_privacy_and_what_was_forgotten(patient, user):
    user.run("config", "history", "on")
    user.chat(project=user.project("north")).turn(DICTATE_NORTH)
    private = user.chat(project=user.project("north"))
    private.turn("Make this chat private.")
    user.run("forget", user.remember("Refunds go through Zanzibar.")["id"])
    user.run("sync")
    user.stop_worker()
    before, path = rows(user), user.state / "memory.db"
    assert all(before.values())
    overwrite(path, 0, b"\xff" * PAGE)
    damaged = path.read_bytes()
    assert "is damaged" in user.chat().ask("hello").notice
    assert "is damaged" in user.run("doctor", status=1).stdout
    assert path.read_bytes() == damaged

    shown = user.run("doctor", "--recover").stdout
    assert "memories 1, history excerpts 2, chats 2 (1 with privacy flags), forgotten statements 1" in shown
    assert "is deleted when you erase anything" in shown
    assert [copy.read_bytes() for copy in user.state.glob("damaged/*/memory.db")] == [damaged]
    assert rows(user) == before and path.stat().st_mode & 0o077 == 0
    assert not user.files_holding("Zanzibar")
    assert NORTH in user.chat("codex").ask(ASK_NORTH).context
    private.turn(GOTCHA)
    assert user.texts() == [NORTH]


def test_recovery_stops_the_worker_and_reads_the_log(patient, user):
    user.remember("Invoices are numbered per tenant.")
    user.chat().turn("hello")
    user.run("sync")
    assert user.json("status")["worker"]
    path = user.state / "memory.db"
    with closing(sqlite3.connect(path)) as reader:  # While it is open, the log is not written into the store.
        reader.execute("SELECT * FROM meta")
        user.remember("Refunds take a day.")
        log, content = (user.state / "memory.db-wal").read_bytes(), path.read_bytes()
    assert b"Refunds" not in content
    path.write_bytes(b"x" * 100 + content[100:])
    (user.state / "memory.db-wal").write_bytes(log)
    user.run("doctor", "--recover")
    assert not user.json("status")["worker"]
    assert stored(patient.home) == ["Invoices are numbered per tenant.", "Refunds take a day."]
    assert [copy.read_bytes() for copy in user.state.glob("damaged/*/memory.db-wal")] == [log]


@pytest.mark.parametrize("name", ["memories", "memories_by_digest", "memories_index_data", "chats"])
def test_a_damaged_tree_costs_no_memory(patient, name):
    texts = fill(patient.home, 200)
    overwrite(patient.home.file("memory.db"), root_of(patient.home, name), b"\xff" * PAGE)
    assert "doctor --recover" in said(patient.examine(), "problem")
    repair(patient.home)
    assert not said(patient.examine(), "problem")
    assert stored(patient.home) == texts


def test_examining_never_writes_the_log_over_the_damage(patient, user):
    fill(patient.home, 50)
    place, path = root_of(patient.home, "memories_by_digest"), user.state / "memory.db"
    user.chat().shell("ls", 0)  # A hook leaves its log behind.
    overwrite(path, place, b"\xff" * PAGE)
    files = (path, user.state / "memory.db-wal")
    before = [file.read_bytes() for file in files]
    assert all(before) and "is damaged" in said(patient.examine(), "problem")
    assert [file.read_bytes() for file in files] == before


def test_a_search_index_that_is_wrong_inside_sound_pages(patient, user):
    fill(patient.home, 20)
    with user.store() as store:
        store.run("DELETE FROM memories_index_data WHERE id > 10")
    assert "is damaged" in said(patient.examine(), "problem")
    repair(patient.home)
    assert "bay7 " in user.json("recall", "bay7")["items"][0]["text"]


def test_each_damaged_store_gets_a_folder_of_its_own_and_a_sound_one_is_left(patient, user):
    fill(patient.home, 1)
    assert "nothing was changed" in said(repair(patient.home), "ok")
    for content in (b"first", b"second"):
        (user.state / "memory.db").write_bytes(content)
        repair(patient.home)
    assert [copy.read_bytes() for copy in sorted(user.state.glob("damaged/*/memory.db"))] == [b"first", b"second"]


@settings(max_examples=15)
@given(st.floats(0, 1), st.binary(min_size=1, max_size=600), st.booleans())
def test_any_damage_leaves_a_sound_store_with_only_true_words(tmp_path_factory, place, junk, cut):
    home = Home(str(tmp_path_factory.mktemp("home")))
    texts, path = fill(home, 60), home.file("memory.db")
    offset = int(place * os.path.getsize(path))
    os.truncate(path, offset) if cut else overwrite(path, offset, junk)
    recovery.recover(home)
    recovery.check(home)
    assert set(stored(home)) <= set(texts)
    assert cut or len(stored(home)) > 45


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(-(2**63), 2**63 - 1), st.text(max_size=9), st.integers(0, 3_000)), max_size=40))
def test_pages_give_the_rows_that_sqlite_wrote(tmp_path_factory, values):
    path, written = str(tmp_path_factory.mktemp("pages") / "db"), {n: text * times for n, text, times in values}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA secure_delete = ON")
        for table, ending in (("keyed", ""), ("plain", "WITHOUT ROWID")):
            database.execute(f"CREATE TABLE {table} (n INT {'PRIMARY KEY' if ending else ''}, text TEXT) {ending}")
            database.executemany(f"INSERT INTO {table} VALUES (?, ?)", written.items())
            database.execute(f"DELETE FROM {table} WHERE n % 3 = 0")
    read = sorted((key is None, *row) for key, row in pages.rows(path, PAGE, tmp_path_factory.mktemp("pages") / "copy"))
    assert read == sorted((plain, n, text) for plain in (False, True) for n, text in written.items() if n % 3)


def test_a_missing_store(patient, user):
    fill(patient.home, 1)
    (user.state / "memory.db").unlink()
    assert "store is missing" in said(patient.examine(), "problem")
    assert not (user.state / "memory.db").exists()
    repair(patient.home)
    assert not said(patient.examine(), "problem")


def test_a_read_only_store_is_named_and_not_replaced(patient, user):
    fill(patient.home, 1)
    if os.geteuid():
        (user.state / "memory.db").chmod(0o400)
    else:  # No mode stops root. This byte of the header tells SQLite that the file is read-only.
        overwrite(user.state / "memory.db", 18, b"\x03")
    assert "read-only" in said(patient.examine(), "problem")
    assert "nothing was changed" in said(repair(patient.home), "ok")


@pytest.mark.parametrize("room", [2_000, 100_000])
def test_a_full_disk(patient, user, room):
    fill(patient.home, 1)
    done = subprocess.run(
        [PASSALONG, "doctor", "--json", "--recover"],
        cwd=patient.project,
        env=user.environment,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    (problem,) = [item for item in json.loads(done.stdout)["items"] if item["level"] == "problem"]
    assert (done.returncode, problem["fix"]) == (1, "Free some space.") and "disk is full" in problem["message"]
    assert not (user.state / "damaged").exists()


@pytest.mark.parametrize("name", ["config.json", "connections.json", "sign-in.json"])
def test_a_broken_file_of_ours_is_one_problem(patient, name):
    fill(patient.home, 1)
    path = patient.change(f"~/.passalong/{name}", '{"capture": fals')
    (problem,) = [finding for finding in patient.examine() if finding.level == "problem"]
    assert str(path) in problem.message


def test_the_choices_a_project_that_is_off_and_the_model(patient, user):
    fill(patient.home, 1)
    patient.change("~/.passalong/config.json", {"history": True, "disabled_projects": ["example.com/acme/shop"]})
    findings = patient.examine()
    assert "capture is on, history is on, share is off" in said(findings, "ok")
    assert "config enabled on" in said(findings, "warning") and "config model" in said(findings, "warning")
    patient.change("~/.passalong/config.json", {"model": "mine"})
    patient.change("~/.passalong/model.json", {"mine": str(user.home)})
    assert "with mine, meaning" in said(patient.examine(), "ok")
    trace.note_failure(patient.home, "model", "It cannot be loaded.")
    assert "cannot be loaded" in said(patient.examine(), "warning")
