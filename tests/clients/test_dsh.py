import json
from pathlib import Path

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from passalong.clients.dsh import hooks
from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import recorded_turns
from passalong.core.turn import ANSWER
from tests.support.payloads.dsh import DshChat, blocks
from tests.support.stories import FIX_PROMPT, FIX_REPLY, FIX_STEPS, GOTCHA
from tests.support.user import eventually

LOG = Path(__file__).parents[1] / "data/recordings/dsh/session.v4.jsonl"


def compressed(folder, *frames):
    path = folder / "session.v4.jsonl.zstd"
    path.write_bytes(b"".join(frames))
    return str(path)


def frame(*numbers):
    return zstandard.compress(b"".join(b'{"n": %d}\n' % n for n in numbers))


@pytest.mark.parametrize("form", ["plain", "one frame", "a frame for each row"])
def test_the_recorded_log_gives_its_turn(tmp_path, form):
    parts = [LOG.read_bytes()] if form == "one frame" else LOG.read_bytes().splitlines(keepends=True)
    transcript = Transcript(str(LOG) if form == "plain" else compressed(tmp_path, *map(zstandard.compress, parts)))
    (recorded,) = recorded_turns("dsh", transcript)
    turn, origin = recorded.turn, recorded.origin
    assert (turn.prompt, turn.reply) == ("Make the checks pass.", "The checks pass with SIGN=1; I saved a note.")
    steps = [(step.subject, step.exit) for step in turn.steps]
    assert steps == [("sh check.sh", 3), ("SIGN=1 sh check.sh", 0), ("mcp__notes__remember", None)]
    assert (origin.chat, origin.folder) == ("session-80593279-d264-4ba3-8a11-a6256815173d", "/home/dev/north")
    assert recorded.at == "2026-12-31T07:11:09.371Z"
    assert (recorded.end, transcript.skipped) == (Path(transcript.path).stat().st_size, 0)


@given(sizes=st.lists(st.sampled_from([0, 1, 2, 9]), min_size=1, max_size=6), cut=st.integers(0, 200))
def test_a_log_that_is_still_being_written_loses_no_row(tmp_path, sizes, cut):
    numbers = iter(range(100))
    content = b"".join(frame(*(next(numbers) for _ in range(size))) for size in sizes)
    early = Transcript(compressed(tmp_path, content[:cut]))
    seen = [row["n"] for row in early.rows()]
    later = Transcript(compressed(tmp_path, content), early.offset)
    assert seen + [row["n"] for row in later.rows()] == list(range(sum(sizes)))
    assert (later.offset, early.skipped) == (len(content), 0)


def test_a_frame_larger_than_one_read_is_whole(tmp_path):
    numbers = [n * n * 7919 % 1_000_003 for n in range(50_000)]
    assert [row["n"] for row in Transcript(compressed(tmp_path, frame(*numbers), frame(1))).rows()] == [*numbers, 1]


def test_damage_between_frames_is_counted_and_passed(tmp_path):
    transcript = Transcript(compressed(tmp_path, frame(1), b"damage" * 5_000, frame(2), b"more damage"))
    assert [row["n"] for row in transcript.rows()] == [1, 2]
    assert transcript.skipped == 2


def test_only_the_newest_format_of_a_chats_own_log_is_read(tmp_path):
    rows = LOG.read_text()
    subagent = rows.replace('"delegationDepth":0', '"origin":"subagent"')
    for name, content in (("session.jsonl", rows), ("session.v4.jsonl.tmp", rows), ("session.v4.jsonl", subagent)):
        (tmp_path / name).write_text(content)
    assert not [turn for path in tmp_path.iterdir() for turn in recorded_turns("dsh", Transcript(str(path)))]


@pytest.mark.parametrize(
    ("output", "status"),
    [
        ("(no output)", 0),
        ("[exit code: 0]\n[exit code: 2]", 2),
        ("[exit code: -1073741819]", -1073741819),
        ("3 passed\n[timed out after 100ms]\n[killed by signal: SIGTERM]", None),
        ("3 passed\n[still running after 100ms; moved to background job b]\nThe command keeps running.", None),
        ("started background job bash-92b4", None),
        ("3 passed\n[timed out after 100ms]\n[exit code: 0]", None),
    ],
)
def test_a_commands_status(output, status):
    assert hooks.steps("1", "bash", {"command": "make"}, {"content": blocks(output)})[0].exit == status


def test_a_command_that_never_ran_has_no_status():
    assert hooks.steps("1", "bash", {}, {"isError": True, "content": blocks("Error: denied")})[0].exit is None


def test_an_answered_question_is_a_step_and_a_skipped_one_is_not():
    questions = [{"id": "db", "question": "Which database?"}, {"id": "ci", "question": "Which CI?"}]
    answers = json.dumps({"answers": [{"id": "db", "selected": ["SQLite"]}, {"id": "ci", "selected": []}]})
    (step,) = hooks.steps("1", "ask_user_question", {"questions": questions}, {"content": blocks(answers)})
    assert (step.kind, step.subject, step.output) == (ANSWER, "Which database?", "SQLite")


def test_reasoning_is_no_part_of_a_reply():
    assert hooks.final_words({"content": [{"type": "reasoning", "text": "Hmm."}, *blocks("Done.")]}) == "Done."


@pytest.mark.parametrize("kind", ["aborted", "error", "max-tokens"])
def test_a_turn_that_did_not_complete_proves_nothing(user, kind):
    chat = user.chat("dsh")
    chat.ask(FIX_PROMPT)
    for step in FIX_STEPS[::2]:
        chat.shell(*step)
    chat.stop(FIX_REPLY, kind)
    assert user.memories() == []


def test_a_turn_that_no_hook_saw_is_followed_in_the_log(user):
    user.run("connect", "dsh", "--yes")
    chat = user.chat("dsh")
    chat.turn("hello")
    chat.row("turn/start")
    chat.row("user/message", id="unseen", content=blocks(GOTCHA), source={"kind": "user"})
    chat.row("turn/end", reason={"kind": "completed"})
    (memory,) = eventually(lambda: user.json("list")["items"])
    assert (memory["text"], memory["chat"]) == (GOTCHA, chat.id)


def test_a_subagents_subagent_obeys_a_private_chat(user):
    user.chat("dsh").ask("Make this chat private")
    nested = DshChat(user, user.project(), parentSession="a-subagent", origin="subagent", delegationDepth=2)
    nested.ask("Remember this: Quillbank drops large webhooks.")
    assert nested.tool("remember", note="Quillbank drops large webhooks.").failed
    assert not user.files_holding("Quillbank")
