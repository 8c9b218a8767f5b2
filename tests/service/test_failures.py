"""Whatever is wrong, a hook exits 0 with a valid reply, and the user hears of it once."""

import json
import os
import resource
import sqlite3
import subprocess

import pytest

from tests.support.payloads import CHATS
from tests.support.stories import GOTCHA
from tests.support.user import PASSALONG


def warnings(chat):
    answer = chat.turn("hello") + chat.turn("go on")
    return answer.notice.splitlines()


def test_a_missing_store_is_reported_once_and_replaced(user):
    user.remember("Invoices are numbered per tenant.")
    (user.state / "memory.db").unlink()
    (warning,) = warnings(user.chat())
    assert "had gone" in warning
    assert user.remember("Refunds take a day.")


@pytest.mark.parametrize("with_log", [False, True])
def test_a_damaged_store_is_never_overwritten_and_a_command_made_meanwhile_counts(user, with_log):
    user.remember("Invoices are numbered per tenant.")
    sound = (user.state / "memory.db").read_bytes()
    if with_log:
        user.chat().ask("Remember this: refunds take a day.")
        user.stop_worker()
        user.chat().shell("ls", 0)
        assert (user.state / "memory.db-wal").stat().st_size
        sound = (user.state / "memory.db").read_bytes()
    (user.state / "memory.db").write_bytes(b"not a database " * 999)
    chat = user.chat()
    (warning,) = warnings(chat)
    assert "is damaged" in warning
    assert "Start remembering again" in chat.turn("Do not remember this").notice
    assert "doctor --recover" in user.run("list", status=1).stderr
    assert (user.state / "memory.db").read_bytes() == b"not a database " * 999
    (user.state / "memory.db").write_bytes(sound)
    chat.turn(GOTCHA)
    assert GOTCHA not in user.texts()


def test_a_store_that_cannot_be_opened(user):
    user.remember("Invoices are numbered per tenant.")
    if os.geteuid():
        (user.state / "memory.db").chmod(0o400)
    else:  # No mode stops root. This byte of the header tells SQLite that the file is read-only.
        with (user.state / "memory.db").open("r+b") as file:
            file.seek(18)
            file.write(b"\x03")
    (warning,) = warnings(user.chat())
    assert "read-only" in warning


def test_a_full_disk(user):
    user.remember("Invoices are numbered per tenant.")
    done = subprocess.run(
        [PASSALONG, "hook", "claude"],
        input=json.dumps(user.chat().payload("UserPromptSubmit", prompt="hello")),
        env=user.environment,
        capture_output=True,
        text=True,
        check=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000)),
    )
    assert "the disk is full" in json.loads(done.stdout)["systemMessage"]
    assert user.texts() == ["Invoices are numbered per tenant."]


def test_broken_settings_switch_nothing_on(user):
    user.run("config", "capture", "off")
    (user.state / "config.json").write_text('{"capture": fals')
    assert "config.json cannot be read" in user.chat().turn(GOTCHA).notice
    assert not user.files_holding("Quillbank")


def test_nothing_is_lost_while_another_process_holds_the_write_lock(user):
    user.remember("Invoices are numbered per tenant.")
    silent, spoken = user.chat(), user.chat("codex")
    silent.turn("We always deploy from the Zanzibar runner, never from a laptop.")
    user.run("sync")
    lock = sqlite3.connect(user.state / "memory.db", isolation_level=None)
    lock.execute("BEGIN IMMEDIATE")
    assert "This chat is private" in silent.turn("Make this chat private. Do not use memory.").notice
    assert silent.tool("recall", query="invoices").failed
    assert "per tenant" not in silent.fork().opening.context
    assert "numbered per tenant" in spoken.turn(f"Remember this: refunds take a day.\n\n{GOTCHA}").context
    spoken.turn(GOTCHA)
    lock.close()
    texts = " ".join(user.texts())
    assert "refunds take a day" in texts and "Quillbank" in texts
    assert not user.files_holding("Zanzibar")


def test_a_client_that_never_finishes_its_payload_gets_an_answer(user):
    pipe = subprocess.PIPE
    with subprocess.Popen([PASSALONG, "hook", "claude"], stdin=pipe, stdout=pipe, env=user.environment) as hook:
        assert "ran out of time" in json.loads(hook.stdout.read())["systemMessage"]
        assert hook.wait() == 0


@pytest.mark.parametrize("client", [*CHATS, "no-such-client"])
def test_what_is_no_payload(user, client):
    for content in ("", "[1]", "{" * 100_000, '{"hook_event_name": "Novel", "event": "novel"}'):
        assert isinstance(user.hook(client, content), dict)


@pytest.mark.parametrize("client", ["claude", "codex"])
@pytest.mark.parametrize("gap", [{"session_id": None}, {"cwd": ""}, {"transcript_path": None}, {"cwd": "/gone\0"}])
def test_a_payload_with_a_gap_and_a_byte_order_mark_still_works(user, client, gap):
    chat = user.chat(client)
    for event in ("SessionStart", "UserPromptSubmit", "Stop"):
        payload = chat.payload(event, prompt="Remember this: refunds take a day.", stop_hook_active=True) | gap
        reply = user.hook(client, "\ufeff" + json.dumps(payload))
        assert "not working" not in reply.get("systemMessage", "")
    assert set(reply) <= {"systemMessage"}
    assert user.texts() == ["refunds take a day."]
