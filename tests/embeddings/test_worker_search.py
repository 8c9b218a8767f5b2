"""The worker's vectors follow the store, and a search never depends on the worker."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from passalong.core.lock import FileLock
from passalong.memory.recall.search import Query
from passalong.service.background.ranking import ranker
from tests.embeddings.helpers import COLOURS, COLOURS_ASKED, OTHERS, ask_worker, found, save, vectors, warm
from tests.support.user import eventually


def test_forgetting_takes_the_vectors_from_the_disk_and_the_worker(neural_user):
    user = neural_user
    user.run("config", "history", "on")
    user.chat().turn(f"Remember this: {COLOURS}")
    save(user, *OTHERS)
    warm(user)
    exported, doomed = user.run("export").stdout, [vectors(user)[0], vectors(user, "history")[0]]
    memory, key = user.json("recall", COLOURS_ASKED)["items"][0], ask_worker(user, COLOURS_ASKED)["hits"][0][0]
    assert memory["text"] == COLOURS

    user.run("forget", memory["id"])
    user.run("import", "-", input=exported)
    user.run("sync")

    assert key not in [hit[0] for hit in ask_worker(user, COLOURS_ASKED)["hits"]]
    assert COLOURS not in " ".join(found(user, COLOURS_ASKED))
    user.stop_worker()
    assert user.files_holding("colourblind") == []
    assert not any(vector[:48] in file.read_bytes() for vector in doomed for file in user.state.glob("memory.db*"))


def test_what_may_be_seen_is_checked_on_every_search(neural_user):
    user = neural_user
    save(user, COLOURS, cwd=user.project("reports"))
    warm(user)
    assert found(user, COLOURS_ASKED) == [COLOURS]
    user.run("config", "enabled", "off", cwd=user.project("reports"))
    assert found(user, COLOURS_ASKED) == []


def test_search_answers_by_meaning_while_an_import_holds_the_store(neural_user):
    user = neural_user
    stalled = FileLock(str(user.state / "run/vectors.lock"))
    assert stalled.acquire(60)
    save(user, *(f"Shipment {number} left dock {number % 7}." for number in range(600)), COLOURS)
    with user.store() as importer, importer.transaction(), user.store() as store:
        ranking = ranker(60, waits_for_model=True)(store, Query(COLOURS_ASKED))
        assert vectors(user) == []
    stalled.release()
    assert (ranking.neural, ranking.hits[0].key) == ("used, still indexing", 601)
    user.run("sync")
    assert len(vectors(user)) == 601


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot pause a process")
def test_words_are_matched_when_the_worker_misses_the_deadline(neural_user):
    user = neural_user
    save(user, *OTHERS)
    warm(user)
    assert ask_worker(user, "staging port", seconds=0) == {"refused": "not ready in time"}
    process = user.json("status")["worker"]
    os.kill(process, signal.SIGSTOP)
    try:
        with user.store() as store:
            ranking = ranker(0.2)(store, Query("staging port"))
    finally:
        os.kill(process, signal.SIGCONT)
    assert ranking.neural == "not ready in time, so words alone were matched"
    assert [hit.key for hit in ranking.hits] == [3]


def test_a_prompt_does_not_wait_for_a_cold_worker_but_warms_it(neural_user):
    user = neural_user
    save(user, COLOURS, *OTHERS)
    user.run("sync")
    user.stop_worker()
    assert OTHERS[2] in user.chat().prompt("Which port does staging use?").context
    assert eventually(lambda: ask_worker(user, COLOURS_ASKED, waits=False).get("neural")) == "used"


def test_six_agents_are_served_at_once(neural_user):
    user = neural_user
    save(user, COLOURS, *OTHERS)
    warm(user)
    wanted = {COLOURS_ASKED: 1, "Code signing for production binaries": 2, "How is money represented?": 3}
    with ThreadPoolExecutor(6) as agents:
        replies = list(agents.map(lambda query: ask_worker(user, query), [*wanted] * 8))
    assert [(reply["neural"], reply["hits"][0][0]) for reply in replies] == [("used", n) for n in wanted.values()] * 8
