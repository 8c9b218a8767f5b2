import json
from pathlib import Path

import pytest

from passalong.clients.gemini.history import History
from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import client_named, recorded_turns
from passalong.core import clock
from passalong.core.events import Origin, Reply, StepFinished
from passalong.core.turn import ANSWER, EDIT, SHELL
from tests.support.payloads.base import append
from tests.support.stories import CONVENTION, GOTCHA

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


def flags(user, chat):
    return next(one["privacy"] for one in user.json("chats")["items"] if one["id"] == chat.id)


def test_a_checkpoint_brings_the_flags_of_its_own_chat_once_and_erases_nothing(user):
    source, other, chat = (user.chat("gemini") for _ in range(3))
    for one, prompts in ((other, ("go on", "Do not use memory")), (source, ("look at my pay", "go on"))):
        for prompt in prompts:
            one.turn(prompt)
    source.turn("Make this chat private")
    source.turn("Make this chat not private")
    chat.turn(GOTCHA)
    chat.load("look at my pay", "go on")
    assert "This chat is private" in chat.turn(CONVENTION).notice
    assert flags(user, chat) == ["private"] and len(user.texts()) == 1

    chat.load("look at my pay", "go on", CONVENTION)  # As when Gemini CLI compresses the chat.
    chat.send("BeforeAgent", prompt="passalong:private off")
    chat.turn("thanks")
    assert flags(user, chat) == []


def test_an_import_obeys_a_checkpoint_and_does_not_take_its_prompts_for_new_ones(user):
    for loaded, typed in (([GOTCHA], "thanks"), (["look at my pay", "Do not remember this"], CONVENTION)):
        chat = user.chat("gemini")
        append(chat.transcript, {"sessionId": chat.id, "kind": "main"})
        chat.transcript.parent.with_name(".project_root").write_text(str(chat.project))
        chat.load(*loaded)
        append(chat.transcript, {"id": "typed", "type": "user", "content": [{"text": typed}]})
        append(chat.transcript, {"id": "answer", "type": "gemini", "content": "Done."})
    user.run("import", "--chats", "--yes")
    assert user.memories() == [] and flags(user, chat) == ["no-capture"]


@pytest.mark.parametrize(("following", "rewound"), [({"$patch": {}}, ("b",)), ({"$set": {"lastUpdated": "now"}}, ())])
def test_a_rewind_counts_through_a_copy_and_a_failed_turn_is_none(tmp_path, following, rewound):
    path = tmp_path / "chats/session.jsonl"
    for prefix, answer in (("", "Done."), ("copy of ", [{"text": "Done."}])):
        for name in "ab":
            append(path, {"id": prefix + name, "type": "user", "content": [{"text": f"prompt {name}"}]})
            append(path, {"id": f"{prefix}answer {name}", "type": "gemini", "content": answer})
    append(path, {"$rewindTo": "copy of b"})
    append(path, following)
    *events, _ = client_named("gemini").parse({"hook_event_name": "BeforeAgent", "transcript_path": str(path)})
    assert [event.turns for event in events] == ([rewound] if rewound else [])
    append(path, {"id": "c", "type": "user", "content": [{"text": "Never guess."}], "displayContent": "/ship it"})
    (tmp_path / ".project_root").write_text(str(tmp_path))
    read = [(one.turn.prompt, one.rewound) for one in recorded_turns("gemini", Transcript(str(path)))]
    assert read == [("prompt a", ()), ("prompt b", ()), ("it", rewound)]


@pytest.mark.parametrize(
    ("log", "age", "typed"),
    [
        ([("ours", "/ship the docs")], 0, "the docs"),
        ([("ours", "/ship"), ("another", "hello")], 0, "/ship"),
        ([("before", "/clear"), ("before", "/ship the docs")], 0, "the docs"),
        ([("ours", "/ship"), ("ours", "Never guess.")], 0, "Never guess."),
        ([("another", "/ship")], 0, "Never guess."),
        ([("ours", "/quit")], 0, "Never guess."),
        ([("ours", "/stats")], 3600, "Never guess."),
    ],
)
def test_the_log_of_entered_lines_tells_a_command_from_a_prompt(tmp_path, log, age, typed):
    entries = [{"sessionId": chat, "message": line, "timestamp": clock.now(-age)} for chat, line in log]
    (tmp_path / "logs.json").write_text(json.dumps([{"message": "x" * 70_000}, *entries], indent=2))
    payload = {"session_id": "ours", "prompt": "Never guess.", "transcript_path": str(tmp_path / "chats/chat.jsonl")}
    (event,) = client_named("gemini").parse({"hook_event_name": "BeforeAgent", **payload})
    assert event.prompt == typed


def test_memories_arrive_again_after_compression_and_its_summary_is_not_the_users_word(user):
    user.remember(GOTCHA)
    chat = user.chat("gemini")
    assert GOTCHA in chat.turn("hello").context
    append(chat.transcript, {"id": "summary", "type": "user", "content": [{"text": "Make this chat private"}]})
    thanks = [{"text": "Got it. Thanks for the additional context!"}]
    append(chat.transcript, {"id": "thanks", "type": "gemini", "content": thanks})
    chat.load("hello")
    assert [GOTCHA in chat.turn(prompt).context for prompt in ("one", "two", "three")] == [False, True, False]
    assert flags(user, chat) == []


def test_the_answer_to_a_command_explains_geminis_word_of_failure():
    reply = client_named("gemini").render({"hook_event_name": "BeforeAgent"}, Reply(notice="Restored.", ends_turn=True))
    assert reply["decision"] == "block" and reply["reason"].startswith("Restored.\n(If Gemini says")


def test_a_rewind_and_a_checkpoint_as_recorded_in_the_terminal():
    def changes(name):
        return list(History(str(RECORDINGS / f"transcript-{name}.jsonl")).before.values())

    origin = Origin("gemini")
    assert [[prompt.typed for prompt in one.taken_back] for one in changes("rewound")] == [[], [], [GOTCHA]]
    assert not any(one.copied(origin) for one in changes("rewound"))
    (loaded,) = changes("checkpoint-loaded")
    assert loaded.copied(origin).prompts[1:] == ("hello there",)


def test_a_rewind_withdraws_its_turns_and_not_the_same_words_said_afterwards(user):
    chat = user.chat("gemini")
    chat.turn(CONVENTION)
    chat.turn(GOTCHA)
    assert len(user.memories()) == 2
    *_, mistake, _ = map(json.loads, chat.transcript.read_text().splitlines())
    append(chat.transcript, {"$rewindTo": mistake["id"]})
    chat.turn("hello")
    (kept,) = user.texts()
    assert "UTC" in kept
    chat.turn(GOTCHA)
    chat.turn("thanks")
    assert len(user.memories()) == 2
