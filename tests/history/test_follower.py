"""Turns that no hook reported."""

import os
import time

import pytest

from passalong.core import clock
from passalong.core.connections import Connection, save_connections
from passalong.core.home import Home
from tests.support.payloads.base import Answer
from tests.support.stories import CONVENTION, GOTCHA
from tests.support.user import eventually


def mark_connected(user, client):
    user.store().close()  # As `connect` does: a store follows chats from its own start.
    save_connections(Home(str(user.state)), {client: Connection(clock.now(), {"HOME": str(user.home)})})
    time.sleep(0.02)  # Times are kept to the millisecond, and a file's is coarser.


def without_hooks(chat):
    chat.send = lambda *_, **__: {}
    return chat


@pytest.fixture(params=["claude", "codex"])
def client(request):
    return request.param


def test_the_worker_takes_a_turn_whose_stop_hook_never_fired_and_takes_it_once(user, client):
    mark_connected(user, client)
    chat = user.chat(client)
    chat.ask(GOTCHA)
    assert without_hooks(chat).stop("Good to know.") == Answer()
    eventually(lambda: user.json("status")["memories"])
    del chat.send
    chat.stop("Good to know.")
    (memory,) = user.memories()
    assert len(memory["sources"]) == 1


def test_only_connected_clients_enabled_projects_and_turns_after_connect_are_read(user):
    early = without_hooks(user.chat("codex"))
    early.turn(CONVENTION)
    mark_connected(user, "codex")
    user.run("config", "enabled", "off", cwd=user.project("school"))
    without_hooks(user.chat("claude")).turn(CONVENTION)
    without_hooks(user.chat("codex", user.project("school"))).turn(CONVENTION)
    early.turn(GOTCHA)
    assert user.texts() == [GOTCHA]
    assert not user.files_holding("timestamps")


def test_a_command_from_before_connect_still_counts(user, client):
    chat = without_hooks(user.chat(client))
    chat.turn("Make this chat private")
    mark_connected(user, client)
    del chat.send
    chat.start("resume")
    chat.turn(GOTCHA)
    assert user.memories() == []
    assert not user.files_holding("Quillbank")


def test_only_the_new_bytes_of_a_transcript_are_read(user, client):
    chat = user.chat(client)
    chat.turn("hello " + "x" * 2_000)
    chat.turn("go on")
    user.run("sync")
    # Were the old rows read again, this would make the chat private.
    old = chat.transcript.read_bytes()
    command = b"Make this chat private".ljust(2_006)
    chat.transcript.write_bytes(old.replace(b"hello " + b"x" * 2_000, command))
    assert os.path.getsize(chat.transcript) == len(old)
    chat.turn(GOTCHA)
    assert user.texts() == [GOTCHA]
    with user.store() as store:
        assert store.value("SELECT offset FROM chats") > len(old)


@pytest.mark.parametrize("enabled_again", [False, True])
def test_nothing_is_kept_of_a_chat_while_the_plugin_is_disabled(user, enabled_again):
    mark_connected(user, "claude")
    settings = user.home / ".claude/settings.json"
    settings.parent.mkdir()
    settings.write_text('{"enabledPlugins": {"passalong@passalong": false}}')
    without_hooks(user.chat("claude")).turn(f"{CONVENTION} Remember this: we ship on Mondays.")
    if enabled_again:
        time.sleep(0.02)
        settings.write_text('{"enabledPlugins": {"passalong@passalong": true}}')
    assert user.memories() == []
    user.run("import", "--chats")
    assert user.memories() == []


@pytest.mark.parametrize("disabled, kept", [(".claude", []), ("work", [GOTCHA])])
def test_a_chat_is_followed_in_an_earlier_profile_and_obeys_the_switch_of_its_own(user, disabled, kept):
    (user.home / disabled).mkdir()
    (user.home / disabled / "settings.json").write_text('{"enabledPlugins": {"passalong@passalong": false}}')
    latest, earlier = ({"CLAUDE_CONFIG_DIR": str(user.home / name)} for name in ("work", ".claude"))
    user.store().close()
    save_connections(Home(str(user.state)), {"claude": Connection(clock.now(), latest, [earlier])})
    time.sleep(0.02)
    without_hooks(user.chat("claude")).turn(GOTCHA)
    assert user.texts() == kept
