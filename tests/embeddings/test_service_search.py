"""The service's vectors follow the store, and a search never depends on the service."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from passalong.core import lock
from passalong.core.home import Home
from tests.embeddings.helpers import COLOURS, COLOURS_ASKED, OTHERS, found, save, vectors, warm
from tests.support.user import eventually


def test_forgetting_takes_the_vectors_from_the_disk_and_the_worker(neural_user):
    user = neural_user
    user.run("config", "history", "on")
    user.chat().turn(f"Remember this: {COLOURS}")
    save(user, *OTHERS)
    warm(user)
    exported, doomed = user.run("export").stdout, [vectors(user)[0], vectors(user, "history")[0]]
    memory = user.json("recall", COLOURS_ASKED)["items"][0]
    assert memory["text"] == COLOURS

    user.run("forget", memory["id"])
    user.run("import", "-", input=exported)
    user.run("sync")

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
    with lock.holding(Home(str(user.state)), "vectors", 60):
        save(user, *(f"Shipment {number} left dock {number % 7}." for number in range(600)), COLOURS)
        with user.store() as importer, importer.transaction():
            answer = user.json("recall", COLOURS_ASKED)
            assert vectors(user) == []
    assert (answer["search"]["neural"], answer["items"][0]["text"]) == ("used, still indexing", COLOURS)
    user.run("sync")
    assert len(vectors(user)) == 601


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot pause a process")
def test_a_stalled_service_holds_up_neither_a_prompt_nor_a_search(neural_user):
    user = neural_user
    save(user, COLOURS, *OTHERS)
    warm(user)
    os.kill(process := user.start_service(), signal.SIGSTOP)
    try:
        assert OTHERS[2] in user.chat().without_preload().prompt("Which port does staging use?").context
        assert found(user, COLOURS_ASKED)[0] == COLOURS
    finally:
        os.kill(process, signal.SIGCONT)


def test_a_prompt_does_not_wait_for_a_cold_service_but_warms_it(neural_user):
    user = neural_user
    save(user, COLOURS, *OTHERS)
    user.run("sync")
    user.stop_worker()
    assert OTHERS[2] in user.chat().without_preload().prompt("Which port does staging use?").context
    eventually(lambda: user.json("status")["worker"])


def test_six_agents_are_served_at_once(neural_user):
    user = neural_user
    save(user, COLOURS, *OTHERS)
    warm(user)
    wanted = {
        COLOURS_ASKED: COLOURS,
        "Code signing for production binaries": OTHERS[0],
        "How is money represented?": OTHERS[1],
    }
    with ThreadPoolExecutor(6) as agents:
        assert list(agents.map(lambda query: found(user, query)[0], [*wanted] * 8)) == [*wanted.values()] * 8
