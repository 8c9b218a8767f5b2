import json
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
import zstandard

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import recorded_turns
from tests.support.payloads.base import new_id
from tests.support.stories import CONVENTION, FIX_PROMPT, FIX_REPLY, GOTCHA
from tests.support.user import PASSALONG, eventually

RECORDINGS = Path(__file__).parents[1] / "data/recordings"
LONG_AGO = "2025-11-03T10:00:00.000Z"


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows), encoding="utf-8"
    )
    return path


def old_claude_chat(user, *messages, extra=()):
    """Prompts and replies by turns, in rows that have neither `promptSource` nor `promptId`."""
    chat = new_id()
    common = {"sessionId": chat, "cwd": str(user.project()), "timestamp": LONG_AGO}
    rows = [
        {"type": role, "uuid": new_id(), "message": {"role": role, "content": text}, **common}
        for text, role in zip(messages, ("user", "assistant") * len(messages), strict=False)
    ]
    write(user.home / ".claude/projects/shop" / f"{chat}.jsonl", [*rows, *extra])
    return chat


def excerpts(user, query):
    return [item for item in user.json("recall", query)["items"] if item["type"] == "history"]


@pytest.fixture
def user(user):
    user.run("config", "history", "on")
    return user


def test_old_chats_give_outcomes_and_history_with_their_dates_and_nothing_the_second_time(user):
    chat = old_claude_chat(
        user, GOTCHA, "Good to know.", "why is Wombat slow?", "It rebuilds its index.", extra=["{oops"]
    )
    assert "Read 2 new turns in 1 chat files, and skipped 1" in user.run("import", "--chats").stdout
    (memory,) = user.memories()
    assert (memory["created"], memory["agent"], memory["chat"]) == (LONG_AGO, "claude", chat)
    found = excerpts(user, "Wombat")[0]
    assert (found["text"], found["created"], found["chat"]) == ("why is Wombat slow?", LONG_AGO, chat)
    before = user.json("status")
    assert "Read 0 new turns in 0 chat files" in user.run("import", "--chats").stdout
    with (user.home / ".claude/projects/shop" / f"{chat}.jsonl").open("a") as file:
        file.write("\n")
    assert "Read 0 new turns in 1 chat files" in user.run("import", "--chats").stdout
    assert [user.json("status")[name] for name in ("memories", "excerpts")] == [before["memories"], before["excerpts"]]


def test_privacy_commands_and_the_secret_filter_apply(user):
    old_claude_chat(user, GOTCHA, "Good to know.", "Make this chat private", "All right.", CONVENTION, "Yes.")
    old_claude_chat(user, "why is Wombat slow? the db password is Tr0ub4dor-x91", "I tried Tr0ub4dor-x91.")
    user.run("import", "--chats")
    assert user.memories() == []
    assert excerpts(user, "Wombat")
    assert not any(map(user.files_holding, ("Quillbank", "timestamps", "Tr0ub4dor")))


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_live_chats_choices_and_forgetting_survive_an_import(user, client):
    silent, spoken = user.chat(client), user.chat(client)
    silent.turn(CONVENTION)
    silent.turn("Make this chat private")
    silent.fork().turn("We always deploy from the Zanzibar runner, never from a laptop.")
    spoken.turn(GOTCHA)
    (memory,) = user.memories()
    user.run("forget", memory["id"])
    assert "Read 0 new turns" in user.run("import", "--chats").stdout
    assert user.memories() == []
    assert not any(map(user.files_holding, ("Quillbank", "timestamps", "Zanzibar")))


def test_switching_history_off_erases_it_and_an_import_can_fill_it_again(user):
    user.chat().turn("why is Wombat slow?", "It rebuilds its index.")
    assert excerpts(user, "Wombat")
    user.run("config", "history", "off")
    user.run("sync")
    assert not user.files_holding("Wombat")
    user.run("config", "history", "on")
    assert not excerpts(user, "Wombat")
    user.run("import", "--chats")
    assert excerpts(user, "Wombat")[0]["text"] == "why is Wombat slow?"


def _shell(command, code):
    arguments = {"command": ["bash", "-lc", command]}
    return (
        "shell",
        arguments,
        json.dumps({"output": "2 failed" if code else "2 passed", "metadata": {"exit_code": code}}),
    )


def _shell_command(command, code):
    return "shell_command", {"command": command}, f"Exit code: {code}\nWall time: 1 seconds\nOutput:\ndone"


def _exec_command(command, code):
    return "exec_command", {"cmd": command}, f"Chunk ID: a1\nProcess exited with code {code}\nOutput:\nExit code: 0\n"


@pytest.mark.parametrize("call", [_shell, _shell_command, _exec_command])
@pytest.mark.parametrize("has_events", [True, False])
def test_each_old_codex_format_gives_its_exit_codes_and_only_typed_text(user, call, has_events):
    def item(**payload):
        return {"timestamp": LONG_AGO, "type": "response_item", "payload": payload}

    def said(role, text):
        return item(type="message", role=role, content=[{"type": "input_text", "text": text}])

    def ran(code):
        name, arguments, output = call("pytest tests/test_thumbs.py", code)
        ids = {"call_id": new_id()}
        return [
            item(type="function_call", name=name, arguments=json.dumps(arguments), **ids),
            item(type="function_call_output", output=output, **ids),
        ]

    prompt = f"# Context from my IDE setup:\n\n## Active file: Narwhal.py\n\n## My request for Codex:\n{FIX_PROMPT}"
    event = {"timestamp": LONG_AGO, "type": "event_msg", "payload": {"type": "user_message", "message": prompt}}
    patch = [
        item(type="custom_tool_call", name="apply_patch", call_id="p", input="*** Update File: Dockerfile\n"),
        item(
            type="custom_tool_call_output", call_id="p", output='{"output": "Success.", "metadata": {"exit_code": 0}}'
        ),
    ]
    for chat, last in (("failing", 1), ("passing", 0)):
        header = {"timestamp": LONG_AGO, "type": "session_meta", "payload": {"id": chat, "cwd": str(user.project())}}
        opening = [header, said("user", "<user_instructions>Narwhal</user_instructions>"), said("user", prompt)]
        rows = [*opening, *[event] * has_events, *ran(1), *patch, *ran(last), said("assistant", FIX_REPLY)]
        write(user.home / f".codex/sessions/2025/11/03/rollout-{chat}.jsonl", rows)
    assert "Read 2 new turns in 2 chat files, and skipped 0" in user.run("import", "--chats").stdout
    rollouts = sorted(user.home.rglob("rollout-*"))
    steps = [next(recorded_turns("codex", Transcript(str(path)))).turn.steps for path in rollouts]
    assert [[step.exit for step in each] for each in steps] == [[1, None, 1], [1, None, 0]]
    assert FIX_PROMPT in [excerpt["text"] for excerpt in excerpts(user, "image tests")]
    assert not user.files_holding("Narwhal")


@pytest.mark.parametrize("recording, folder", [("claude-code", ".claude/projects/shop"), ("codex", ".codex/sessions")])
def test_recorded_transcripts_give_only_what_a_person_typed(user, recording, folder):
    (user.home / folder).mkdir(parents=True)
    for name in ("transcript.jsonl", "transcript-not-the-user.jsonl"):
        shutil.copy(RECORDINGS / recording / name, user.home / folder)
    user.run("import", "--chats")
    with user.store() as store:
        typed = set(store.column("SELECT text FROM history WHERE role = 'user'"))
    # "foo" was typed after a slash command.
    assert typed - {"foo"} == {"The calc test fails. Please fix it."}


def test_archived_and_compressed_codex_chats_are_read_and_a_damaged_one_is_named(user):
    def event(kind, **fields):
        return {"type": "event_msg", "timestamp": LONG_AGO, "payload": {"type": kind, **fields}}

    def turn(prompt):
        reply = event("task_complete", last_agent_message="It rebuilds its index.")
        return [event("task_started", turn_id=new_id()), event("user_message", message=prompt), reply]

    places = {"Wombat": "archived_sessions/{}", "Numbat": "archived_sessions/{}.zst", "Quokka": "sessions/1/2/3/{}.zst"}
    for animal, place in places.items():
        header = {"type": "session_meta", "payload": {"id": new_id(), "cwd": str(user.project())}}
        path = write(user.home / ".codex" / place.format("rollout-1.jsonl"), [header, *turn(f"why is {animal} slow?")])
        if path.suffix == ".zst":
            plain = path.read_bytes()
            path.write_bytes(zstandard.compress(plain))
            assert list(Transcript(str(path)).rows_backward()) == [json.loads(row) for row in plain.splitlines()][::-1]
    damaged = write(path.with_name("rollout-2.jsonl.zst"), ["not compressed"])
    done = user.run("import", "--chats")
    assert "Read 3 new turns" in done.stdout and f"Skipped {damaged}" in done.stderr
    for animal in places:
        assert excerpts(user, animal)[0]["text"] == f"why is {animal} slow?"


def test_a_killed_import_exposes_no_private_chat_and_is_resumed(user):
    filler = [text for n in range(1_500) for text in (f"look at Okapi {n}", "Done.")]
    old_claude_chat(user, "why is Wombat slow?", "It rebuilds its index.")
    old_claude_chat(user, *filler, "Make this chat private", "All right.")
    with user.store() as store, subprocess.Popen([PASSALONG, "import", "--chats"], env=user.environment) as importing:
        eventually(lambda: store.value("SELECT count(*) FROM turns") > 20)
        importing.send_signal(signal.SIGKILL)
    user.run("sync")
    assert not user.files_holding("Okapi")
    user.run("import", "--chats")
    assert user.json("status")["excerpts"] == 2
    assert not user.files_holding("Okapi")


def test_read_source_continues_a_shortened_excerpt(user):
    reply = "The Wombat index is rebuilt nightly. " + "Some more detail follows here. " * 60 + "It ends with Axolotl."
    user.chat("codex").turn("explain the index", reply)
    chat = user.chat()
    chat.ask("hello")
    found = chat.tool("recall", query="Wombat").text
    assert "Axolotl" not in found
    excerpt, offset = found.partition("read_source(id='")[2].partition(")")[0].split("', offset=")
    assert "It ends with Axolotl." in chat.tool("read_source", id=excerpt, offset=int(offset)).text
