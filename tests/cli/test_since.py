"""`--since` takes times as people type them."""

import time
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.core.errors import BadInput
from passalong.memory.browse import since

WEDNESDAY = datetime(2026, 3, 18, 15, 30)
MEANINGS = {
    "2026-03-18 00:00": ["today", " Today ", "this morning", "wednesday", "2026-03-18", "2026/3/18", "20260318"],
    "2026-03-17 00:00": ["yesterday", "tue", "last Tuesday", "17 March", "Mar 17th", "17.3.2026", "3/17/26", "17/3"],
    "2026-03-17 16:00": ["yesterday 4pm", "yesterday at 16:00", "4pm", "2026-03-17T16:00", "March 17, 2026 4 PM"],
    "2026-03-18 12:00": ["noon", "today at noon", "12:00"],
    "2026-03-18 15:00": ["30min", "30 minutes ago"],
    "2026-03-18 14:30": ["1h", "an hour ago", "last hour"],
    "2026-03-15 15:30": ["3d", "3 days", "three days ago", "the last 3 days", "3.days.ago"],
    "2026-03-11 15:30": ["1w", "a week ago", "last week", "past week"],
    "2026-03-11 00:00": ["last wednesday"],
    "2026-03-16 00:00": ["this week", "Monday"],
    "2026-03-13 00:00": ["friday"],
    "2026-03-01 00:00": ["this month", "march", "March 2026", "2026-03", "1.3.2026", "1.3."],
    "2026-02-18 15:30": ["last month", "1mo"],
    "2025-12-05 00:00": ["Dec 5", "5 december", "5th of December"],
    "2025-01-01 00:00": ["2025"],
}


@pytest.mark.parametrize("meant", MEANINGS)
def test_a_time_is_read_as_it_was_meant(meant):
    read = {typed: datetime.fromisoformat(since.stamp(typed, WEDNESDAY)) for typed in MEANINGS[meant]}
    assert read == dict.fromkeys(read, datetime.fromisoformat(meant).astimezone())


@pytest.mark.parametrize("typed", ["", "soon", "5", "5m", "3/4/2026", "2026-02-30", "2031-01-01", "9" * 20 + "d"])
def test_what_is_unclear_or_yet_to_come_is_refused(typed):
    with pytest.raises(BadInput, match="2026-12-05"):
        since.stamp(typed, WEDNESDAY)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs TZ")
def test_a_day_begins_at_the_users_own_midnight(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "JST-9")
        time.tzset()
        read = [since.stamp(typed, WEDNESDAY) for typed in ("today", "2026-03-17T09:00:00Z")]
    time.tzset()
    assert read == ["2026-03-17T15:00:00.000Z", "2026-03-17T09:00:00.000Z"]


@given(st.lists(st.sampled_from([*"0159:/.- +dé", "last ", "may", "pm", "2026", "today "]), max_size=7).map("".join))
def test_any_text_gives_a_past_time_or_a_message(typed):
    try:
        assert datetime.fromisoformat(since.stamp(typed, WEDNESDAY)) <= WEDNESDAY.astimezone()
    except BadInput as error:
        assert "2026-12-05" in str(error)
