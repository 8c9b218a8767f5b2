"""The conditions under which SQLite's WAL-reset bug cannot happen, and who pays for a checkpoint."""

import struct
import sys
from pathlib import Path

import pytest

from passalong.core import lock
from passalong.core.home import Home
from passalong.store.database import Store

LONG = "x" * (5 << 20)


@pytest.fixture
def store(tmp_path):
    with Store(Home(str(tmp_path))) as store:
        yield store


def log_size(store):
    return Path(f"{store.path}-wal").stat().st_size


def test_a_hurried_writer_leaves_a_long_log_and_a_patient_one_empties_it(store):
    before = Path(store.path).stat().st_size
    with Store(store.home, wait=0.3) as hook, hook.transaction():
        hook.set_meta("long", LONG)
    assert Path(store.path).stat().st_size == before and log_size(store) > len(LONG)
    with store.transaction():
        store.set_meta("short", "x")
    assert log_size(store) == 0 and store.meta("long") == LONG
    assert store.value("PRAGMA busy_timeout") == 20_000


def test_checkpoints_take_turns(store):
    store.set_wait(0)
    with lock.holding(store.home, "checkpoint", 1):
        assert not store.empty_log() and log_size(store)
    assert store.empty_log() and not log_size(store)


@pytest.mark.skipif(sys.platform == "win32", reason="reads a file that SQLite has locked")
def test_no_checkpoint_begins_on_a_log_that_a_writer_could_restart(store):
    with open(f"{store.path}-shm", "rb", buffering=0) as index, Store(store.home, wait=0) as other:

        def pages_to_copy():
            index.seek(0)
            written, copied = struct.unpack("=16xI76xI", index.read(100))  # https://sqlite.org/walformat.html
            return written - copied

        seen = []
        store.run("PRAGMA wal_checkpoint(PASSIVE)")  # As a checkpoint leaves it that a reader has held up.
        assert log_size(store) and not pages_to_copy()
        store._db.set_trace_callback(lambda sql: "wal_checkpoint" in sql and seen.append(pages_to_copy()))
        with other.transaction():
            store.set_wait(0)
            assert not store.empty_log() and not seen
        assert store.empty_log() and len(seen) == 1 and seen[0] > 0
