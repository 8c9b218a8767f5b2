"""Every adapter reads any JSON without raising: the recordings, with values swapped for others."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import NAMES, client_named, recorded_turns
from passalong.core.events import Reply

ROWS = [
    json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "data/recordings").glob("*/*.jsonl"))
    for line in path.read_text(encoding="utf-8-sig").split("\n")
    if line.strip()
]
ODD = st.sampled_from([None, True, -1, 1e99, "", "\0", "\ud800", "../..", [], [None], {}, {"type": []}, "9" * 5_000])


@st.composite
def damaged(draw, value):
    if isinstance(value, dict) and value and draw(st.integers(0, 9)):
        key = draw(st.sampled_from(sorted(value)))
        return {**value, key: draw(damaged(value[key]))}
    if isinstance(value, list) and value and draw(st.integers(0, 9)):
        return [draw(damaged(value[0])), *value[1:]]
    return draw(ODD)


DAMAGED_ROWS = st.lists(st.sampled_from(ROWS).flatmap(damaged), min_size=8, max_size=8)


@given(DAMAGED_ROWS)
def test_payloads(payloads):
    for client in map(client_named, NAMES):
        for payload in (one for one in payloads if isinstance(one, dict)):
            assert all(event.origin.agent == client.name for event in client.parse(payload))
            assert json.dumps(client.render(payload, Reply("context", "notice", True)))


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("transcripts") / "chat.jsonl"


@given(DAMAGED_ROWS, st.integers(0, len(ROWS)), st.binary(max_size=20))
def test_transcripts(file, rows, start, noise):
    lines = [json.dumps(row).encode() for row in (*ROWS[start : start + 30], *rows)]
    file.write_bytes(b"\n".join([*lines, noise, *lines]))
    for name in sorted(set(NAMES) - {"opencode"}):  # It keeps its chats in a database.
        for turn in recorded_turns(name, Transcript(str(file))):
            assert 0 <= turn.start <= turn.end <= file.stat().st_size
