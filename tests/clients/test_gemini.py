import json
from pathlib import Path

import pytest

from passalong.clients.registry import client_named
from passalong.core.events import StepFinished
from passalong.core.turn import ANSWER, EDIT, SHELL
from tests.support.payloads.base import append
from tests.support.stories import CONVENTION

RECORDINGS = Path(__file__).parents[1] / "data/recordings/gemini-cli"


def steps(*payloads):
    events = (event for payload in payloads for event in client_named("gemini").parse(payload))
    return [(e.step.kind, e.step.exit, e.step.output) for e in events if isinstance(e, StepFinished)]


def recorded(name):
    return [json.loads(line)["stdin"] for line in (RECORDINGS / f"{name}.jsonl").read_text().splitlines()]


def after(tool, result, **arguments):
    response = {"llmContent": result}
    return {"hook_event_name": "AfterTool", "tool_name": tool, "tool_input": arguments, "tool_response": response}


def test_recorded_steps():
    assert steps(*recorded("headless-session")) == [(SHELL, 3, "1 failed"), (SHELL, 0, "2 passed"), (EDIT, None, "")]
    # In the background, killed, printing "Exit Code: 1" itself, and timed out.
    assert [code for _, code, _ in steps(*recorded("shell-edge-cases"))] == [None, None, 0, None]


@pytest.mark.parametrize(
    ("result", "code"),
    [
        ("Output: x\nExit Code: 2\nBackground PIDs: 8, 9\nProcess Group PGID: 7", 2),
        ("Output: x\nExit Code: -1073741819\nProcess Group PGID: 7", None),
        ("Output: x\nProcess Group PGID: 1\nExit Code: 1\nProcess Group PGID: 7", 1),
        ("Command was cancelled by user. Output:\nOutput: x\nProcess Group PGID: 7", None),
    ],
)
def test_only_a_command_that_ended_well_counts_as_passed(result, code):
    assert steps(after("run_shell_command", result, command="make"))[0][1] == code


def test_an_answer_to_a_question_is_a_step():
    questions = [{"question": "Skipped?"}, {"question": "Which database?"}]
    assert steps(after("ask_user", '{"answers":{"1":"SQLite"}}', questions=questions)) == [(ANSWER, None, "SQLite")]


@pytest.mark.parametrize(
    ("rows", "reply"),
    [
        ([], "It may be DNS.\nIt was the proxy."),
        ([{"type": "gemini", "content": "It was the proxy."}, {"$set": {}}], "It was the proxy."),
        ([{"type": "gemini", "content": "It may be DNS.", "toolCalls": [{}]}], ""),
        ([{"type": "gemini", "content": "An earlier turn."}, {"type": "user", "content": []}], ""),
    ],
)
def test_the_reply_is_the_final_message_alone(tmp_path, rows, reply):
    for row in rows:
        append(tmp_path / "chat.jsonl", row)
    payload = {"prompt_response": "It may be DNS.\nIt was the proxy.", "transcript_path": str(tmp_path / "chat.jsonl")}
    assert client_named("gemini").parse({"hook_event_name": "AfterAgent", **payload})[0].reply == reply


def test_a_fork_of_a_file_that_is_gone_obeys_the_strictest_chat(user):
    chat = user.chat("gemini")
    chat.turn("Make this chat private")
    fork = chat.fork()
    chat.transcript.unlink()
    fork.turn(CONVENTION)
    assert user.memories() == []
