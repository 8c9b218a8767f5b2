"""Dates, neighbours and reports, which need no model."""

from datetime import date

import pytest

from passalong.core.memory import Excerpt, new_id
from passalong.memory import projects
from passalong.memory.recall import dates, retellings
from passalong.store import history
from tests.embeddings.helpers import found


@pytest.mark.parametrize(
    "query, closeness",
    [
        ("what broke on 8 May, 2026", 2),
        ("the outage of May 8th", 2),
        ("deploy on 2026-05-08", 2),
        ("что решили 8 мая", 2),
        ("5月8日的发布", 2),
        ("decided in May", 1),
        ("what did we do yesterday", 1),
        ("in May 2025", 0),
        ("this may fail on port 2026-0508", 0),
        ("in June", 0),
    ],
)
def test_a_query_names_a_time(query, closeness):
    assert dates.named_in(query, date(2026, 5, 9)).closeness("2026-05-08T10:00:00Z") == closeness


@pytest.mark.parametrize(
    "text, is_report",
    [
        ("According to passalong, we deploy on Tuesdays.", True),
        ("I retrieved the earlier decision: we deploy on Tuesdays.", True),
        ("Found it in the shared memory: Tuesdays.", True),
        ("Согласно памяти, релизы по вторникам.", True),
        ("根据记忆，每周二发布。", True),
        ("Sessions are kept in memory.", False),
        ("Frames are passed in shared memory between the two processes.", False),
        ("Prices are retrieved from the in-memory cache.", False),
        ("We retrieved the rows with one query.", False),
    ],
)
def test_a_report_of_retrieval_is_told_from_talk_of_memory(text, is_report):
    assert retellings.is_report(text) == is_report


def test_an_answer_is_found_by_its_question_and_a_chat_by_its_month(user):
    user.run("config", "history", "on")
    said = [
        ("a", "2026-03-02", "Why is the nightly export slow?"),
        ("a", "2026-03-02", "An index is missing."),
        ("b", "2026-04-02", "Lunch is at noon."),
        ("c", "2026-06-02", "Why is the nightly export slow again?"),
    ]
    with user.store() as store, store.transaction():
        projects.ensure(store, "everywhere")
        rows = [Excerpt(new_id(), text, "everywhere", day, "claude", chat, "", "user") for chat, day, text in said]
        history.add(store, rows)
    assert found(user, "slow nightly export") == [said[0][2], said[3][2], said[1][2]]
    assert found(user, "slow nightly export in June")[0] == said[3][2]
